"""`qa-rte rank`."""

import pickle
import sys
import tempfile
from array import array
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import click

from qa_rte.cli.files import emit, input_file, text_argument, worked_rows
from qa_rte.cli.options import Setup, file_layout_options, setup_options
from qa_rte.cli.output import print_json, print_table
from qa_rte.corpora.columns import QUESTIONS, ReadOptions

if TYPE_CHECKING:
    from qa_rte.corpora.reader import Row
    from qa_rte.engine import Engine
    from qa_rte.results import Answer

_COLUMNS = ("rank", "score", "entails", "evidence", "answer")


@click.command()
@click.argument("question", required=False)
@click.argument("candidates", nargs=-1)
@click.option("--top-k", type=click.IntRange(min=1), metavar="N", help="Keep the N best for each question.")
@setup_options
@file_layout_options("question", "candidate")
def rank(
    question: str | None, candidates: tuple[str, ...], top_k: int | None, setup: Setup, reading: ReadOptions
) -> None:
    """Rank candidate answers to a question, best first.

    With a QUESTION alone, each line of standard input is a candidate. Without arguments, rows of
    questions and candidates come from --file or standard input, and keep their order.
    """
    file = input_file(setup.file, setup.out, (question,), "QUESTION and CANDIDATES")
    if file is None:
        if candidates in ((), ("-",)):
            lines = "" if not candidates and sys.stdin.isatty() else text_argument("-")
            candidates = tuple(lines.splitlines())
        if not candidates:
            raise click.UsageError("give candidates as arguments, or one a line on standard input")
        _print_ranking(setup.engine().rank(question or "", candidates, top_k), setup.as_json)
        return

    from qa_rte.corpora.reader import Corpus

    corpus = Corpus(file, [QUESTIONS], reading)
    ranked = _with_ranks(worked_rows(setup, corpus, _score))
    kept = (result for result in ranked if top_k is None or result[1][0] <= top_k)
    emit(corpus, _COLUMNS, kept, setup.out, setup.as_json)


def _print_ranking(answers: list["Answer"], as_json: bool) -> None:
    if as_json:
        print_json([answer.to_dict() for answer in answers])
        return
    rows: list[tuple[object, ...]] = []
    for place, answer in enumerate(answers, 1):
        rows.append((place, answer.index, answer.score, answer.entails, answer.text))
        if answer.entails and answer.evidence and answer.evidence.text != answer.text.strip():
            rows.append(("", "", "", "evidence", answer.evidence.text))
        if answer.answer:
            rows.append(("", "", "", "answer", answer.answer))
    print_table(rows, ("rank", "index", "score", "entails", "candidate"))


def _score(engine: "Engine", rows: list[Any]) -> list[tuple[Any, ...]]:
    decisions = engine.entail_many([row[::-1] for row in rows], "question")
    return [(one.score, one.entails, one.evidence and one.evidence.text, one.answer) for one in decisions]


def _with_ranks(results: Iterable[tuple["Row", Any]]) -> Iterator[tuple["Row", tuple[Any, ...]]]:
    """Put each row's rank before its results. A question's rows may lie anywhere, so all wait on disk."""
    import numpy as np

    from qa_rte.arrays import ranges
    from qa_rte.text.normalize import clean, key

    questions, scores = array("Q"), array("d")
    with tempfile.TemporaryFile() as waiting:
        for row, values in results:
            questions.append(key(" ".join(clean(row.values[0]).split())))
            scores.append(-values[0])
            pickle.dump((row, values), waiting)
        sizes = np.unique(questions, return_counts=True)[1]
        ranks = np.empty(len(scores), int)
        ranks[np.lexsort((scores, questions))] = ranges(np.ones_like(sizes), sizes)
        waiting.seek(0)
        for place in map(int, ranks):
            row, values = pickle.load(waiting)
            yield row, (place, *values)
