"""`qa-rte entail`."""

from functools import partial
from typing import TYPE_CHECKING, Any

import click

from qa_rte.cli.decisions import COLUMNS, decision_cells, print_decision
from qa_rte.cli.files import emit, input_file, text_argument, worked_rows
from qa_rte.cli.options import Setup, file_layout_options, kind_option, setup_options
from qa_rte.corpora.columns import QUESTIONS, ReadOptions

if TYPE_CHECKING:
    from qa_rte.engine import Engine
    from qa_rte.questions import Kind


@click.command()
@click.argument("text", required=False)
@click.argument("hypothesis", required=False)
@kind_option
@setup_options
@file_layout_options("text", "hypothesis")
def entail(
    text: str | None, hypothesis: str | None, kind: "Kind | None", setup: Setup, reading: ReadOptions
) -> None:
    """Decide whether a text entails a hypothesis.

    A HYPOTHESIS that is a question asks whether TEXT answers it. A TEXT of - is read from standard input.
    Without arguments, rows of pairs come from --file or standard input.
    """
    file = input_file(setup.file, setup.out, (text, hypothesis), "TEXT and HYPOTHESIS")
    if file is None:
        print_decision(
            setup.engine().entail(text_argument(text), text_argument(hypothesis), kind), setup.as_json
        )
        return

    from qa_rte.corpora.reader import Corpus

    corpus = Corpus(file, options=reading)
    results = worked_rows(setup, corpus, partial(_decide, corpus.layout == QUESTIONS, kind))
    emit(corpus, COLUMNS, results, setup.out, setup.as_json)


def _decide(asks: bool, kind: "Kind | None", engine: "Engine", rows: list[Any]) -> list[tuple[Any, ...]]:
    if asks:
        rows, kind = [row[::-1] for row in rows], kind or "question"
    return list(map(decision_cells, engine.entail_many(rows, kind)))
