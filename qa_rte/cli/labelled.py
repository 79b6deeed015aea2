"""What `train` and `evaluate` share: their labelled files, and showing an evaluation."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from qa_rte.cli.output import print_line, print_table
from qa_rte.corpora.labels import ENTAILMENT, Labels

if TYPE_CHECKING:
    from qa_rte.corpora.evaluation import Evaluation
    from qa_rte.corpora.labelled import Example
    from qa_rte.corpora.metrics import Metric
    from qa_rte.corpora.reader import Corpus
    from qa_rte.engine import Engine

ROLES = ("text", "hypothesis", "question", "candidate", "label")


def _read_labels(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> Labels:
    items = [item.rpartition("=") for value in values for item in value.replace("،", ",").split(",")]
    if not all(label and meaning for label, _, meaning in items):
        raise click.BadParameter("write LABEL=MEANING, as in 0=neutral,1=entailment,2=contradiction")
    return Labels({label: meaning for label, _, meaning in items})


labels_option = click.option(
    "--labels",
    multiple=True,
    callback=_read_labels,
    metavar="LABEL=MEANING,...",
    help="What unusual labels mean: entailment, not_entailment, neutral or contradiction.",
)
report_option = click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="PATH",
    help="Write an HTML page of plots and the worst errors.",
)


class LabelledFiles:
    """The examples of some files. Every row is checked here, before any long work."""

    def __init__(self, corpora: Sequence["Corpus"], labels: Labels) -> None:
        self._corpora, self._labels = corpora, labels
        self.truth = [example.label == ENTAILMENT for example in self]
        self.names = labels.names

    def __iter__(self) -> Iterator["Example"]:
        from qa_rte.corpora.labelled import examples

        for corpus in self._corpora:
            yield from examples(corpus, self._labels)


def print_metrics(metrics: Mapping[str, "Metric"], base: Mapping[str, "Metric"] | None = None) -> None:
    from qa_rte.corpora.evaluation import TITLES

    header = ["", "value", "95% interval", "trivial baseline"]
    rows = [
        [TITLES[name], one.value, f"{one.low:.3f} to {one.high:.3f}", one.baseline]
        for name, one in metrics.items()
    ]
    if base:
        header.append("base model")
        for row, name in zip(rows, metrics, strict=True):
            row.append(base[name].value if name in base else "-")
    print_table(rows, header)


def print_evaluation(title: str, evaluation: "Evaluation", base: "Evaluation | None" = None) -> None:
    counts = evaluation.counts
    print_line(f"{title}: {counts['pairs']:,} pairs, {counts['entailments']:,} of them entailments")
    if "questions" in counts:
        ranked = f"{counts['ranked_questions']:,} of {counts['questions']:,}"
        print_line(f"Rankings cover the {ranked} questions that have a right and a wrong candidate")
    print_metrics(evaluation.metrics, base.metrics if base else None)


def save_report(
    path: Path, title: str, evaluation: "Evaluation", files: LabelledFiles, engine: "Engine"
) -> None:
    from qa_rte.corpora.report import Subject, write_report

    subject = Subject(
        files,
        files.names,
        lambda example: engine.explain(
            example.text, example.hypothesis, "question" if example.kind else None
        ),
        lambda question: engine.rewrite(question, "question").answer_type,
    )
    write_report(path, title, evaluation, subject)
    print_line(f"Wrote {path}", err=True)
