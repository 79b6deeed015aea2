"""Ranking and entailment accuracy of qa-rte's models beside BM25 and the transformer peers."""

from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.common import bench_rows, data_parser, print_table
from benchmarks.pair_cache import cached_encoders
from benchmarks.peers import ENTAIL_SETS, RANK_SETS, Bm25, NliEncoder, Reranker, entail_pairs, rank_pairs
from qa_rte import Engine
from qa_rte.arrays import Array
from qa_rte.corpora.metrics import paired_bootstrap
from qa_rte.models.classifiers import probability

SHORT_WORDS = 7


class Ours:
    def __init__(self, model: str, kind: str | None) -> None:
        self._pipeline, self._kind = Engine(model).pipeline, kind

    def scores(self, pairs: list[tuple[str, str]]) -> Array:
        return probability(self._pipeline.read(pairs, [self._kind] * len(pairs)).odds.entails)


def top_is_right(rows: list[dict[str, Any]], scores: list[Array]) -> Array:
    return np.array([row["labels"][found.argmax()] for row, found in zip(rows, scores, strict=True)])


def validation(rows: list[dict[str, Any]], scores: list[Array], threshold: float | None) -> float:
    """Accuracy on each first right candidate and hard negative. With no threshold, at the best one."""
    both = [
        (found[row["labels"].index(1)], found[row["hard_negative"]])
        for row, found in zip(rows, scores, strict=True)
    ]
    right, wrong = np.array(both).T
    thresholds = right if threshold is None else [threshold]
    return max(((right >= cut).mean() + (wrong < cut).mean()) / 2 for cut in thresholds)


def ranking(data: Path, models: list[str], peers: dict[str, Any]) -> None:
    sets = {name: bench_rows(data, name) for name in RANK_SETS}
    sentence_sets = RANK_SETS[:2]
    table, tops = [], {}
    for name, system in (peers | {model: Ours(model, "question") for model in models}).items():
        scores = {}
        for set_name, rows in sets.items():
            ends = np.cumsum([len(row["candidates"]) for row in rows])
            scores[set_name] = np.split(system.scores(rank_pairs(rows)), ends[:-1])
        tops[name] = [top_is_right(rows, scores[set_name]) for set_name, rows in sets.items()]
        validations = [validation(sets[s], scores[s], 0.5 if name in models else None) for s in sentence_sets]
        table.append([name, *map(percent, [*(top.mean() for top in tops[name]), *validations])])
    print_table(["System", *(f"P@1 {s}" for s in sets), *(f"Validation {s}" for s in sentence_sets)], table)
    gaps = [
        [
            f"{model} less {peer}",
            gap(np.concatenate(tops[model][:2]), np.concatenate(tops[peer][:2])),
            gap(tops[model][2], tops[peer][2]),
        ]
        for model in models
        for peer in peers
    ]
    print_table(["P@1 (95% interval, paired bootstrap)", "Both sentence sets", "Paragraphs"], gaps)


def entailment(data: Path, models: list[str], peers: dict[str, Any]) -> None:
    sets = [bench_rows(data, name) for name in ENTAIL_SETS]
    truths = [np.array([row["label"] == "entailment" for row in rows]) for rows in sets]
    is_short = np.array([len(row["hypothesis"].split()) <= SHORT_WORDS for rows in sets for row in rows])
    is_true = np.concatenate(truths)
    table, correct = [], {}
    for name, system in (peers | {model: Ours(model, None) for model in models}).items():
        accepted = [system.scores(entail_pairs(rows)) >= 0.5 for rows in sets]
        correct[name] = [verdicts == truth for verdicts, truth in zip(accepted, truths, strict=True)]
        by_length = [
            np.concatenate(accepted)[is_true & (is_short == short)].mean() for short in (True, False)
        ]
        errors = sum(int((~found).sum()) for found in correct[name])
        table.append(
            [name, *(percent(found.mean()) for found in correct[name]), errors, *map(percent, by_length)]
        )
    lengths = [f"True, {SHORT_WORDS} words or fewer: accepted", "True, longer: accepted"]
    print_table(["System", *ENTAIL_SETS, "Errors", *lengths], table)
    gaps = [
        [f"{model} less {peer}", *map(gap, correct[model], correct[peer])]
        for model in models
        for peer in peers
    ]
    print_table(["Accuracy (95% interval, paired bootstrap)", *ENTAIL_SETS], gaps)


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def gap(ours: Array, theirs: Array) -> str:
    found = paired_bootstrap(ours, theirs)
    return f"{100 * found.value:+.1f} ({100 * found.low:+.1f} to {100 * found.high:+.1f})"


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--models", nargs="+", default=["paper", "fast", "best"])
    parser.add_argument("--cache", type=Path, help="a folder that keeps every encoder's outputs between runs")
    parser.add_argument("--no-transformers", action="store_true", help="leave the transformer peers out")
    arguments = parser.parse_args()
    with_peers = not arguments.no_transformers
    rankers = {"BM25": Bm25()} | ({"reranker": Reranker(arguments.cache)} if with_peers else {})
    judges = {"NLI encoder": NliEncoder(arguments.cache)} if with_peers else {}
    with cached_encoders(arguments.cache):
        ranking(arguments.data, arguments.models, rankers)
        entailment(arguments.data, arguments.models, judges)


if __name__ == "__main__":
    main()
