"""`qa-rte explain`."""

from functools import partial
from typing import TYPE_CHECKING, Any

import click

from qa_rte.cli.decisions import decision_lines
from qa_rte.cli.files import emit, input_file, text_argument, worked_rows
from qa_rte.cli.options import Setup, file_layout_options, kind_option, setup_options
from qa_rte.cli.output import print_json, print_line, print_table
from qa_rte.corpora.columns import QUESTIONS, ReadOptions

if TYPE_CHECKING:
    from qa_rte.engine import Engine
    from qa_rte.questions import Kind
    from qa_rte.results import Explanation

_FEATURES_SHOWN = 8


@click.command()
@click.argument("text", required=False)
@click.argument("hypothesis", required=False)
@click.option("--matrix", is_flag=True, help="Also print the Wu-Palmer matrix and its Hungarian matching.")
@kind_option
@setup_options
@file_layout_options("text", "hypothesis")
def explain(
    text: str | None,
    hypothesis: str | None,
    matrix: bool,
    kind: "Kind | None",
    setup: Setup,
    reading: ReadOptions,
) -> None:
    """Show the aligned words and features behind a decision.

    A TEXT of - is read from standard input. Without arguments, rows of pairs come from --file or
    standard input.
    """
    file = input_file(setup.file, setup.out, (text, hypothesis), "TEXT and HYPOTHESIS")
    if file is None:
        found = setup.engine().explain(text_argument(text), text_argument(hypothesis), kind)
        if setup.as_json:
            print_json(found.to_dict())
        else:
            _print_explanation(found, matrix)
        return

    from qa_rte.corpora.reader import Corpus

    corpus = Corpus(file, options=reading)
    results = worked_rows(setup, corpus, partial(_explain, corpus.layout == QUESTIONS, kind))
    if setup.out or setup.as_json:
        cells = ((row, (found.decision.score, found.to_dict())) for row, found in results)
        emit(corpus, ("score", "explanation"), cells, setup.out, setup.as_json)
        return
    for row, found in results:
        print_line(f"== row {row.number}")
        _print_explanation(found, matrix)
        print_line()


def _explain(asks: bool, kind: "Kind | None", engine: "Engine", rows: list[Any]) -> list["Explanation"]:
    if asks:
        rows, kind = [row[::-1] for row in rows], kind or "question"
    return [engine.explain(text, hypothesis, kind) for text, hypothesis in rows]


def _print_explanation(found: "Explanation", matrix: bool) -> None:
    lines = [
        *decision_lines(found.decision),
        ("statement", found.statement),
        ("answer type", found.answer_type),
        ("completed", found.completed),
        ("Wu-Palmer score", found.similarity),
        *(("clash", clash) for clash in found.clashes),
    ]
    print_table(line for line in lines if line[1] is not None)

    links = {link.hypothesis: link for link in found.aligned}
    rows = [
        (link.strength, link.relation, word.sense, word.text, found.text_words[link.text].text)
        if (link := links.get(place))
        else (None, "unmatched", word.sense, word.text, "")
        for place, word in enumerate(found.hypothesis_words)
    ]
    print_line()
    print_table(rows, ("strength", "match", "sense", "hypothesis", "text"))
    print_line()
    effects = ((f"{one.effect:+.2f}", one.value, one.name) for one in found.features[:_FEATURES_SHOWN])
    print_table(effects, ("effect", "value", "feature"))
    if matrix:
        _print_matrix(found)


def _print_matrix(found: "Explanation") -> None:
    """Columns are numbered: a terminal would reverse a row of Arabic headings, but not the figures below."""
    matched = set(found.matching)
    rows = [
        [
            *(
                f"[{value:.2f}]" if (row, at) in matched else f" {value:.2f}"
                for at, value in enumerate(values)
            ),
            word.text,
        ]
        for row, (word, values) in enumerate(zip(found.hypothesis_words, found.matrix, strict=True))
    ]
    print_line()
    print_table(rows, [*(f" t{place}" for place in range(len(found.text_words))), "hypothesis"])
    print_table((f" t{place}", word.sense, word.text) for place, word in enumerate(found.text_words))
