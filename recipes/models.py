"""Fit the shipped `fast` and `paper` models, and print their cross-validated figures."""

from pathlib import Path

import numpy as np

from benchmarks.common import data_parser, print_table
from qa_rte.alignment.language import load_language
from qa_rte.arrays import Array
from qa_rte.features.extractor import AlignmentExtractor, Extractor
from qa_rte.features.paper import PaperExtractor
from qa_rte.models.file import save_model, shipped_path
from qa_rte.models.model import Card, Head, Model, veto
from recipes.training.dataset import Dataset, balanced_weights, extract, question_examples, statement_examples
from recipes.training.designs import FAST, PAPER, Plan
from recipes.training.examples import CREDITS
from recipes.training.fitting import Design, calibrated, calibration
from recipes.training.validation import figures

EXAMPLES = {"question": question_examples, "statement": statement_examples}


def cross_validate(dataset: Dataset, plan: Plan, design: Design) -> tuple[Array, float, float]:
    """Each row's calibrated out-of-fold odds, then the scale and shift of that calibration."""
    right = dataset.column("label") == "entailment"
    odds = design.out_of_fold(dataset.table, right, balanced_weights(dataset, plan.shares), dataset.folds)
    counted = {source: (plan.calibration.get(source, 0),) * 2 for source in plan.shares}
    weights = balanced_weights(dataset, counted, hard_only=True)
    for name in plan.vetoes:
        weights *= dataset.table[name] == 0
    scale, shift = calibration(odds[weights > 0], right[weights > 0], weights[weights > 0])
    return veto(scale * odds + shift, dataset.table, plan.vetoes), scale, shift


def fit_head(dataset: Dataset, plan: Plan) -> tuple[Head, Array]:
    """The head, and its out-of-fold odds."""
    design = plan.entails(dataset.names)
    odds, scale, shift = cross_validate(dataset, plan, design)
    found = figures(dataset, odds, is_ranking=plan.kind == "question")
    print_table([plan.kind, *found], [["cross-validated", *found.values()]])

    label, weights = dataset.column("label"), balanced_weights(dataset, plan.shares)
    entails = calibrated(design.fit(dataset.table, label == "entailment", weights), scale, shift)
    # ArEntail's unentailed headlines are about other events, which is neutral far more often than not.
    other_event = (dataset.column("source") == "arentail") & (label != "entailment")
    is_known = np.isin(label, ("neutral", "contradiction")) | other_event
    contradicts = plan.contradicts(dataset.names).fit(
        dataset.table, label == "contradiction", weights * is_known
    )
    return Head(entails, contradicts, plan.vetoes), odds


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--only", choices=("fast", "paper"), help="fit this model alone")
    parser.add_argument(
        "--odds", type=Path, help="a folder for the out-of-fold odds that `best` is fitted on"
    )
    arguments = parser.parse_args()
    language = load_language()
    examples = {kind: make(arguments.data, language) for kind, make in EXAMPLES.items()}
    for name, plans in (("fast", FAST), ("paper", PAPER)):
        if arguments.only not in (None, name):
            continue
        is_fast, heads = name == "fast", {}
        extractor: Extractor = AlignmentExtractor(language) if is_fast else PaperExtractor(language)
        for plan in plans:
            chosen = [e for e in examples[plan.kind] if e.source in plan.shares and (is_fast or e.hard)]
            dataset = extract(extractor, chosen, plan.kind)
            heads[plan.kind], odds = fit_head(dataset, plan)
            if is_fast and arguments.odds:
                dataset.save_odds(arguments.odds / f"{plan.kind}.jsonl", odds)
        card = Card(name, feature_set="alignment" if is_fast else "paper", trained_on=CREDITS)
        save_model(Model(card, heads), shipped_path(name))


if __name__ == "__main__":
    main()
