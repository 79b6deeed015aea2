"""Fit the shipped `fast` and `paper` models, and print their cross-validated figures."""

from pathlib import Path

import numpy as np

from benchmarks.common import data_parser, print_table
from qa_rte.alignment.language import load_language
from qa_rte.arrays import Array
from qa_rte.features.extractor import AlignmentExtractor
from qa_rte.features.paper import PaperExtractor
from qa_rte.models.file import save_model, shipped_path
from qa_rte.models.model import Card, Head, Model, veto
from recipes.training import designs
from recipes.training.dataset import Dataset, balanced_weights, extract, question_examples, statement_examples
from recipes.training.examples import CREDITS, ENTAIL_SETS, RANK_SETS
from recipes.training.fitting import Design, calibrated, calibration
from recipes.training.validation import figures

KINDS = {
    "question": (question_examples, designs.QUESTION_SHARES, designs.QUESTION_CALIBRATION),
    "statement": (statement_examples, designs.STATEMENT_SHARES, designs.STATEMENT_CALIBRATION),
}
DESIGNS = {
    "question": (designs.question_design, designs.question_contradiction_design),
    "statement": (designs.statement_design, designs.statement_contradiction_design),
}


def cross_validate(
    dataset: Dataset, kind: str, design: Design, vetoes: tuple[str, ...]
) -> tuple[Array, float, float]:
    """Each row's calibrated out-of-fold odds, then the scale and shift of that calibration."""
    _, shares, counted = KINDS[kind]
    right = dataset.column("label") == "entailment"
    odds = design.out_of_fold(dataset.table, right, balanced_weights(dataset, shares), dataset.folds)
    weights = balanced_weights(
        dataset, {name: (counted.get(name, 0),) * 2 for name in shares}, hard_only=True
    )
    for name in vetoes:
        weights *= dataset.table[name] == 0
    scale, shift = calibration(odds[weights > 0], right[weights > 0], weights[weights > 0])
    return veto(scale * odds + shift, dataset.table, vetoes), scale, shift


def fit_head(
    dataset: Dataset, kind: str, entails: Design, contradicts: Design, vetoes: tuple[str, ...]
) -> tuple[Head, Array]:
    odds, scale, shift = cross_validate(dataset, kind, entails, vetoes)
    found = figures(dataset, odds, is_ranking=kind == "question")
    print_table([kind, *found], [["cross-validated", *found.values()]])

    label, weights = dataset.column("label"), balanced_weights(dataset, KINDS[kind][1])
    scorer = calibrated(entails.fit(dataset.table, label == "entailment", weights), scale, shift)
    # ArEntail's unentailed headlines are about other events, which is neutral far more often than not.
    is_known = np.isin(label, ("neutral", "contradiction")) | (dataset.column("source") == "arentail") & (
        label != "entailment"
    )
    return Head(
        scorer, contradicts.fit(dataset.table, label == "contradiction", weights * is_known), vetoes
    ), odds


def fit_fast(data: Path, odds_folder: Path | None) -> Model:
    extractor = AlignmentExtractor(load_language("embedded"))
    heads = {}
    for kind, (examples, _, _) in KINDS.items():
        dataset = extract(extractor, examples(data, extractor.language), kind)
        entails, contradicts = (design(dataset.names) for design in DESIGNS[kind])
        vetoes = tuple(name for name in designs.VETOES if name in dataset.table)
        heads[kind], odds = fit_head(dataset, kind, entails, contradicts, vetoes)
        if odds_folder:
            dataset.save_odds(odds_folder / f"{kind}.jsonl", odds)
    return Model(Card("fast", trained_on=CREDITS), heads)


def fit_paper(data: Path) -> Model:
    """One threshold for each kind of pair, learned from the public pairs alone."""
    extractor, design, heads = PaperExtractor(load_language("embedded")), Design(["paper_score"]), {}
    for kind, (examples, _, _) in KINDS.items():
        wanted = (*RANK_SETS, *ENTAIL_SETS, "spoiled")
        chosen = [e for e in examples(data, load_language("embedded")) if e.hard and e.source in wanted]
        heads[kind], _ = fit_head(extract(extractor, chosen, kind), kind, design, design, ())
    return Model(Card("paper", feature_set="paper", trained_on=CREDITS), heads)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--only", choices=("fast", "paper"), help="fit this model alone")
    parser.add_argument(
        "--odds", type=Path, help="a folder for the out-of-fold odds of `fast`, which `best` is fitted on"
    )
    arguments = parser.parse_args()
    if arguments.only != "paper":
        save_model(fit_fast(arguments.data, arguments.odds), shipped_path("fast"))
    if arguments.only != "fast":
        save_model(fit_paper(arguments.data), shipped_path("paper"))


if __name__ == "__main__":
    main()
