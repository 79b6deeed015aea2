"""Cut a text into sentences of bounded length, each with its tokens."""

from collections.abc import Iterator
from typing import NamedTuple

from qa_rte.text.sentences import sentence_spans
from qa_rte.text.tokens import is_word, split_tokens


class Piece(NamedTuple):
    """A sentence, or part of a very long one. `start` and `end` point into the cleaned text."""

    start: int
    end: int
    tokens: list[str]


def split_pieces(cleaned: str, longest: int) -> list[Piece]:
    """The sentences that hold a word. One over `longest` characters is cut at commas, or else at spaces."""
    pieces = []
    for sentence in sentence_spans(cleaned):
        for start, end in _cut(cleaned, *sentence, longest):
            tokens = split_tokens(cleaned[start:end])
            if any(map(is_word, tokens)):
                pieces.append(Piece(start, end, tokens))
    return pieces


def _cut(cleaned: str, start: int, end: int, longest: int) -> Iterator[tuple[int, int]]:
    while end - start > longest:
        low, high = start + longest // 2, start + longest
        cut = cleaned.rfind("،", low, high) + 1 or cleaned.rfind(" ", low, high) + 1 or high
        yield start, cut
        start = cut
    yield start, end
