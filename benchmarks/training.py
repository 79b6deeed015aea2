"""What training adds: cross-validation on ArbTEDS, and learning curves on sets the base never saw."""

from pathlib import Path

import numpy as np

from benchmarks.common import bench_rows, data_parser, print_table
from qa_rte.arrays import Array
from qa_rte.corpora.evaluation import Evaluation
from qa_rte.corpora.labelled import Example
from qa_rte.models.file import load_model
from qa_rte.models.scoring import base_odds
from qa_rte.models.training import Trainer, TrainingSet

SETS = (
    "entail-train-arnli",
    "entail-arbteds",
    "entail-dev-xnli",
    "entail-dev-arentail",
    "entail-dev-ans",
    "rank-dev-kaif",
)
SIZES = (50, 200, 1000)
FEWEST_TEST_PAIRS = 200


def examples(data: Path, name: str) -> list[Example]:
    """A set's pairs. Each question gives its first right candidate and a hard wrong one."""
    rows = bench_rows(data, name)
    if name.startswith("entail"):
        return [Example(row["text"], row["hypothesis"], row["label"]) for row in rows]
    return [
        Example(row["candidates"][place], row["question"], label, "question")
        for row in rows
        for place, label in ((row["labels"].index(1), "entailment"), (row["hard_negative"], "not_entailment"))
    ]


def gains(data: TrainingSet, trainer: Trainer, size: int, draws: int) -> Array:
    """For each draw of `size` training pairs, the change in accuracy on the pairs of all other groups."""
    changes = []
    for seed in range(draws):
        lot = np.random.default_rng(seed).random(data.groups.max() + 1)
        drawn = np.argsort(lot[data.groups], kind="stable")[:size]
        test = data.take(~np.isin(data.groups, data.groups[drawn]))
        before = base_odds(test.table)
        after = trainer.train(data.take(drawn), {}).refine(test.table, before)
        changes.append([np.mean((odds.entails >= 0) == test.pairs.truth) for odds in (before, after)])
    return 100 * np.diff(changes)[:, 0]


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--base", default="fast")
    parser.add_argument("--classifier", default="blend")
    parser.add_argument("--draws", type=int, default=10)
    options = parser.parse_args()
    base, trainer = load_model(options.base), Trainer(options.classifier)
    sets = {name: TrainingSet.read(base, examples(options.data, name)) for name in SETS}

    found = Evaluation(trainer.cross_validate(sets["entail-arbteds"], 10)).metrics["accuracy"]
    print(f"ArbTEDS, 10-fold: {100 * found.value:.1f} ({100 * found.low:.1f} to {100 * found.high:.1f})\n")

    rows = []
    for name, data in sets.items():
        row = [f"`{name}`", f"{100 * np.mean((data.pairs.scores >= 0.5) == data.pairs.truth):.1f}"]
        for size in SIZES:
            if len(data.groups) - size < FEWEST_TEST_PAIRS:
                row.append("")
                continue
            changes = gains(data, trainer, size, options.draws)
            row.append(f"{changes.mean():+.1f} ({changes.min():+.1f})")
        rows.append(row)
    print(f"Change in accuracy: the mean of {options.draws} draws, and the worst draw in brackets.\n")
    print_table(("Set", "Base", *(f"{size:,} pairs" for size in SIZES)), rows)


if __name__ == "__main__":
    main()
