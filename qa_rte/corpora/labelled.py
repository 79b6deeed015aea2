"""Labelled files as streams of examples."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from qa_rte.corpora.columns import QUESTIONS
from qa_rte.corpora.labels import ENTAILMENT, Labels, number_in
from qa_rte.corpora.reader import Corpus
from qa_rte.errors import InputError
from qa_rte.questions import Kind


class Example(NamedTuple):
    """`label` is a meaning from `corpora.labels`. `kind` is "question" in a file of questions."""

    text: str
    hypothesis: str
    label: str
    kind: Kind | None = None
    place: str = ""


def examples(corpus: Corpus, labels: Labels) -> Iterator[Example]:
    column = corpus.column("label")
    if column is None:
        raise InputError(
            f"{corpus.name} has no label column (found {', '.join(corpus.columns)}); "
            "name it with --label-column"
        )
    file = Path(corpus.name).name
    asks = corpus.layout == QUESTIONS
    for row in corpus:
        text, hypothesis = corpus.pair(row)
        try:
            if row.shares_label:
                raise InputError("a list of candidates needs a list of labels, one for each")
            label = labels.meaning(row.cells.get(column))
            # A retriever may return a blank candidate, but never a right one.
            if not text and (label == ENTAILMENT or not asks):
                raise InputError(f"the {'candidate' if asks else 'text'} is empty")
        except InputError as error:
            raise corpus.fault(row.number, error) from error
        yield Example(text, hypothesis, label, "question" if asks else None, f"{file}, row {row.number}")


def rated_pairs(corpus: Corpus, column: str) -> Iterator[tuple[str, str, float]]:
    """The pairs of a similarity file, each with its rating."""
    for row in corpus:
        rating = number_in(row.cells.get(column))
        if rating is None:
            raise corpus.fault(row.number, InputError(f"the score {row.cells.get(column)!r} is not a number"))
        if not row.values[0]:
            raise corpus.fault(row.number, InputError("the first text is empty"))
        yield *corpus.pair(row), rating
