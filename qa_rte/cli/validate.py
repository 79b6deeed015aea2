"""`qa-rte validate`."""

from typing import TYPE_CHECKING, Any

import click

from qa_rte.cli.decisions import COLUMNS, decision_cells, print_decision
from qa_rte.cli.files import emit, input_file, text_argument, worked_rows
from qa_rte.cli.options import Setup, file_layout_options, setup_options
from qa_rte.corpora.columns import VALIDATIONS, ReadOptions

if TYPE_CHECKING:
    from qa_rte.engine import Engine


@click.command()
@click.argument("question", required=False)
@click.argument("answers", nargs=-1)
@click.argument("passage", required=False)
@setup_options
@file_layout_options(*VALIDATIONS)
def validate(
    question: str | None, answers: tuple[str, ...], passage: str | None, setup: Setup, reading: ReadOptions
) -> None:
    """Check a short answer against a passage.

    Of several ANSWERS, the best supported is chosen. A PASSAGE of - is read from standard input.
    Without arguments, rows come from --file or standard input.
    """
    arguments = question, answers or None, passage
    file = input_file(setup.file, setup.out, arguments, "QUESTION, ANSWER and PASSAGE")
    if file is None:
        options = answers[0] if len(answers) == 1 else list(answers)
        print_decision(
            setup.engine().validate(question or "", options, text_argument(passage)), setup.as_json
        )
        return

    from qa_rte.corpora.reader import Corpus

    corpus = Corpus(file, [VALIDATIONS], reading)
    emit(corpus, COLUMNS, worked_rows(setup, corpus, _validate), setup.out, setup.as_json)


def _validate(engine: "Engine", rows: list[Any]) -> list[tuple[Any, ...]]:
    return [decision_cells(engine.validate(*row)) for row in rows]
