"""`qa-rte evaluate`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from qa_rte.cli.files import check_outputs, worked_rows
from qa_rte.cli.labelled import (
    ROLES,
    LabelledFiles,
    labels_option,
    print_evaluation,
    print_metrics,
    report_option,
    save_report,
)
from qa_rte.cli.options import (
    Setup,
    analyzer_option,
    file_layout_options,
    jobs_option,
    json_option,
    model_option,
    scheduler_option,
    threshold_option,
)
from qa_rte.cli.output import print_json, print_line, progress
from qa_rte.corpora.columns import PAIRS, ReadOptions
from qa_rte.corpora.labels import Labels
from qa_rte.errors import InputError

if TYPE_CHECKING:
    from qa_rte.corpora.reader import Corpus
    from qa_rte.engine import Engine
    from qa_rte.measures.registry import Level

_LEVEL_SAMPLE = 200


@click.command()
@click.argument("path", metavar="FILE")
@model_option
@threshold_option
@click.option("--measure", metavar="NAME", help="For a file of similarity scores.  [default: blend]")
@report_option
@json_option
@analyzer_option
@jobs_option
@scheduler_option
@labels_option
@file_layout_options(*ROLES, "score")
def evaluate(
    path: str,
    model: str,
    threshold: float,
    measure: str | None,
    report: Path | None,
    as_json: bool,
    analyzer: str | None,
    jobs: int,
    scheduler: str | None,
    labels: Labels,
    reading: ReadOptions,
) -> None:
    """Measure a model on a labelled file.

    FILE holds labelled pairs, questions with labelled candidates, or pairs with similarity scores.
    """
    check_outputs([report], [path, model])

    from qa_rte.corpora.evaluation import Evaluation
    from qa_rte.corpora.reader import Corpus
    from qa_rte.models.parallel import workers
    from qa_rte.models.scoring import predict

    corpus = Corpus(path, options=reading)
    setup = Setup(model, analyzer, threshold, as_json, path, None, jobs, scheduler)
    if column := _score_column(corpus, bool(measure) or "score" in reading.columns):
        _evaluate_similarity(corpus, column, setup, measure or "blend", report)
        return

    engine = setup.engine()
    files = LabelledFiles([corpus], labels)
    with workers(jobs, scheduler):
        predictions = predict(engine.model, progress(files, len(files.truth)), analyzer, threshold)
    evaluation = Evaluation(predictions, threshold, engine.model.card.prior)
    title = f"{Path(model).name} on {Path(path).name}"
    if as_json:
        print_json(evaluation.to_dict())
    else:
        print_evaluation(title, evaluation)
    if report:
        save_report(report, title, evaluation, files, engine)


def _score_column(corpus: "Corpus", asked_for: bool) -> str | None:
    """The column of similarity scores, if they are what the file is to be measured on."""
    if not asked_for:
        return corpus.column("score") if corpus.layout == PAIRS and not corpus.column("label") else None
    if column := corpus.column("score") or corpus.column("label"):
        return column
    raise InputError(f"{corpus.name} has no column of similarity scores; name it with --score-column")


def _evaluate_similarity(
    corpus: "Corpus", column: str, setup: Setup, measure: str, report: Path | None
) -> None:
    from statistics import mode

    import numpy as np

    from qa_rte.corpora.evaluation import plain_metrics
    from qa_rte.corpora.labelled import rated_pairs
    from qa_rte.corpora.metrics import correlation_metrics
    from qa_rte.corpora.report import write_similarity_report

    rated = list(rated_pairs(corpus, column))
    # One level for the whole file, so that its scores are on one scale.
    measures = setup.engine().measures
    sample = rated[:: 1 + len(rated) // _LEVEL_SAMPLE]
    level = mode(measures.level(a, b, measure) for a, b, _ in sample)
    similarities = np.array(
        [value for _, value in worked_rows(setup, corpus, partial(_measure, measure, level))]
    )
    metrics = correlation_metrics(np.array([pair[2] for pair in rated]), similarities)
    if not metrics:
        raise InputError(
            f"{corpus.name}: no correlation can be had, since the scores or the similarities are all equal"
        )
    title = f"{measure} on {Path(corpus.name).name}"
    if setup.as_json:
        print_json({**plain_metrics(metrics), "pairs": len(rated), "measure": measure})
    else:
        print_line(f"{title}: {len(rated):,} pairs")
        print_metrics(metrics)
    if report:
        pairs = [(*pair, value) for pair, value in zip(rated, similarities.tolist(), strict=True)]
        write_similarity_report(report, title, metrics, pairs)
        print_line(f"Wrote {report}", err=True)


def _measure(measure: str, level: "Level", engine: "Engine", rows: list[Any]) -> list[float]:
    return engine.measures.table(rows, level, [measure])[measure]
