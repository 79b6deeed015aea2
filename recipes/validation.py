"""Fit the classifiers of `qa_rte.checking`: that of a claim's ties, and the one that tells an answer from the
other things that its passage mentions.

The second reads the odds of `fast` and the answer finder's scores, so it is fitted after both.
"""

import random
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import GroupKFold

from benchmarks.common import data_parser, print_table
from benchmarks.rivals import Case, read_cases
from qa_rte.answers.model import SpanModel
from qa_rte.arrays import Array
from qa_rte.checking.fitted import MODEL_FILE
from qa_rte.checking.signs import Trial, find_trials, sign_table
from qa_rte.checking.sources import Sources
from qa_rte.features.aligned import Table
from qa_rte.models.classifiers import Scorer, feature_matrix
from qa_rte.models.export import export_scorer
from qa_rte.models.file import load_model, save_model
from qa_rte.models.model import Card, Head, Model
from qa_rte.models.pipeline import Pipeline
from recipes import answer_spans
from recipes.training.ties import fit_ties, fold_of

# Each set's weight, and the most questions taken from it. TyDi's are closest to real use.
SETS = {"tydi": (3.0, 400), "arcd": (1.0, 350), "xquad": (1.0, 400), "mlqa": (1.0, 240)}
# Each kind of option's weight. The wrong kinds together weigh as much as the right one.
ROLES = {"answer": 1.0, "neighbour": 0.3, "stray": 0.35, "unanswered": 0.35}
# Signs that may only speak for an answer, or only against it, so that they keep their sense under any model.
DIRECTIONS = dict.fromkeys(
    (
        *("sentence_answers", "sentence_falls_short", "statement_holds", "cover_short", "head_in_clause"),
        *("span_chance", "span_chance_short", "inner_short", "in_best_span", "statement_tied"),
    ),
    1,
) | dict.fromkeys(("statement_contradicted", "outside_clause", "head_outside_clause"), -1)
SPAN_FOLDS = 2
PLAIN = "plain"


class Dataset(NamedTuple):
    """A row for each trial. `option` numbers the options; the other arrays have a value for each option."""

    table: Table
    option: Array
    question: Array
    source: Array
    role: Array


def read_dataset(
    cases: dict[str, list[Case]], pipeline: Pipeline, span_models: dict[str, SpanModel], ties: list[Scorer]
) -> Dataset:
    """`ties` has a scorer for each fold, which has not seen that fold."""
    folds: list[list[tuple[str, Case]]] = [[] for _ in ties]
    for source, (_, most) in SETS.items():
        some = [case for case in cases[source] if case.question in span_models]
        some = some[:: -(-len(some) // most)]
        for case in [*some, *(_plain_cases(pipeline, some) if source in answer_spans.TERSE else ())]:
            folds[fold_of(case.answer)].append((source if case.source != PLAIN else PLAIN, case))
    tables = []
    numbers: list[int] = []
    options: list[tuple[str, str, str]] = []
    for scorer, fold in zip(ties, folds, strict=True):
        trials: list[Trial] = []
        for source, case in fold:
            for role, found in _trials(pipeline, span_models[case.question], case).items():
                trials += found
                numbers += [len(options)] * len(found)
                options.append((case.question, source, role))
        tables.append(sign_table(pipeline, scorer, trials))
    table = {name: np.concatenate([one[name] for one in tables]) for name in tables[0]}
    return Dataset(table, np.array(numbers), *map(np.array, zip(*options, strict=True)))


def _plain_cases(pipeline: Pipeline, cases: list[Case]) -> Iterator[Case]:
    """Passages as short as people type: the completed statement, and one that says something else.

    That one has another question's opening word and answer: توفي فلان عام 2006, beside ولد فلان عام 1911.
    """
    chance = random.Random(0)
    for case, other in pairwise(sorted(cases, key=lambda case: case.kind)):
        rewrites = [pipeline.rewriter.rewrite(one.question, "question") for one in (case, other)]
        head, other_head = (rewrite.statement.split()[0] for rewrite in rewrites)
        if (
            case.kind != other.kind
            or case.answer == other.answer
            or head == other_head
            or "<" in head + other_head
        ):
            continue
        right, wrong = (rewrites[0].fill(one.answer) for one in (case, other))
        wrong = wrong.replace(head, other_head, 1)
        is_compound = chance.random() < 0.5
        first, second = chance.sample([right, wrong], 2)
        yield case._replace(
            source=PLAIN,
            passage=f"{first}، و{_without_repeats(second, first)}" if is_compound else f"{first}. {second}",
            neighbour=other.answer if is_compound else None,
            stray=None if is_compound else other.answer,
            # Alone, the other statement may be read as a paraphrase.
            elsewhere="",
        )


def _without_repeats(clause: str, earlier: str) -> str:
    """A second clause leaves out the subject that the first one gave."""
    head, *rest = clause.split()
    return " ".join([head, *(word for word in rest if word not in earlier.split() or len(word) < 3)])


def _trials(pipeline: Pipeline, spans: SpanModel, case: Case) -> dict[str, list[Trial]]:
    by_role: dict[str, list[Trial]] = {}
    for passage, proposed in (
        (case.passage, {"answer": case.answer, "neighbour": case.neighbour, "stray": case.stray}),
        (case.elsewhere, {"unanswered": case.stray}),
    ):
        options = {role: option for role, option in proposed.items() if option}
        if options and passage:
            sources = Sources(pipeline.language, [passage])
            found = find_trials(pipeline, spans, case.question, list(options.values()), sources)
            by_role |= {role: [one for one in found if one.option == at] for at, role in enumerate(options)}
    return by_role


def best_rows(dataset: Dataset, odds: Array) -> Array:
    order = np.lexsort((-odds, dataset.option))
    return order[np.flatnonzero(np.diff(dataset.option[order], prepend=-1))]


def fit(dataset: Dataset, kept: Array) -> Scorer:
    """Fit on each option's likeliest mention: first as two plain signs say, then as the fit itself does."""
    names = sorted(dataset.table)
    values = feature_matrix(dataset.table, names)
    weights = np.array([SETS.get(source, (1.0,))[0] for source in dataset.source])
    for role, weight in ROLES.items():
        weights[dataset.role == role] *= weight * len(weights) / weights[dataset.role == role].sum() / 2
    odds = dataset.table["sentence_answers"] + dataset.table["span_chance"]
    for _ in range(2):
        rows = values[best_rows(dataset, odds)[kept]]
        classifier = HistGradientBoostingClassifier(
            max_iter=120,
            learning_rate=0.05,
            max_depth=4,
            min_samples_leaf=30,
            max_bins=32,
            l2_regularization=5,
            monotonic_cst=[DIRECTIONS.get(name, 0) for name in names],
            early_stopping=False,
        ).fit(rows, dataset.role[kept] == "answer", sample_weight=weights[kept])
        scorer = export_scorer([classifier], names, rows)
        odds = scorer.log_odds(dataset.table)
    return scorer


def cross_validate(dataset: Dataset) -> None:
    odds = np.zeros(len(dataset.role))
    for train, test in GroupKFold(4).split(odds, groups=dataset.question):
        found = fit(dataset, train).log_odds(dataset.table)
        odds[test] = found[best_rows(dataset, found)[test]]
    rows = []
    for source in (*SETS, PLAIN):
        groups = (odds[(dataset.source == source) & (dataset.role == role)] for role in ROLES)
        rows.append([source, *(f"{100 * (group >= 0).mean():.1f}" if len(group) else "" for group in groups)])
    print_table(["Accepted", *ROLES], rows)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--cross-validate", action="store_true", help="also report on held-out folds")
    arguments = parser.parse_args()
    data, pipeline = arguments.data, Pipeline(load_model("fast"))
    cases = {source: read_cases(data, f"rank-train-{source}") for source in SETS}
    ties, held_out = fit_ties(pipeline, data, [case for found in cases.values() for case in found])
    # The shipped answer finder is too sure of the questions that it was fitted on.
    span_models = answer_spans.held_out_models(answer_spans.read_examples(data), SPAN_FOLDS)
    dataset = read_dataset(cases, pipeline, span_models, held_out)
    if arguments.cross_validate:
        cross_validate(dataset)
    sets = [f"rank-train-{source}" for source in SETS]
    card = Card("validation", trained_on=[*sets, "entail-train-ans", "model-labelled statements"])
    heads = {"question": Head(fit(dataset, np.arange(len(dataset.role)))), "statement": Head(ties)}
    save_model(Model(card, heads), MODEL_FILE)


if __name__ == "__main__":
    main()
