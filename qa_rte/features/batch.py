"""Analyse the texts and hypotheses of many pairs together, each distinct one once."""

from collections.abc import Iterator, Sequence

import numpy as np

from qa_rte.alignment.grid import Grid
from qa_rte.alignment.sentences import Language, Sentences
from qa_rte.arrays import Array, offsets_of
from qa_rte.questions.rewrite import Rewrite
from qa_rte.text.pieces import Piece

# Bounds on the memory of one step: tokens analysed together, and matrix cells filled together.
_BATCH_TOKENS = 16_000
_BATCH_CELLS = 200_000

Pair = tuple[list[Piece], Rewrite]


class Batch:
    """Pair `i` is sentence `hypotheses[i]` against sentences `first[i]:last[i]`.

    Pairs share a text or a hypothesis by holding the same object.
    """

    def __init__(self, language: Language, pairs: Sequence[Pair]) -> None:
        self.rewrites = [rewrite for _, rewrite in pairs]
        self.pieces: list[Piece] = []
        starts: dict[int, int] = {}
        for pieces, _ in pairs:
            if id(pieces) not in starts:
                starts[id(pieces)] = len(self.pieces)
                self.pieces += pieces
        hypotheses: dict[tuple[str, ...], int] = {}
        places = [hypotheses.setdefault(rewrite.terms, len(hypotheses)) for rewrite in self.rewrites]
        self.sentences = Sentences(language, [*(piece.tokens for piece in self.pieces), *hypotheses])
        self.hypotheses = np.array(places) + len(self.pieces)
        self.first = np.array([starts[id(pieces)] for pieces, _ in pairs])
        self.last = self.first + [len(pieces) for pieces, _ in pairs]

    def grid(self, pairs: Array, first: Array, last: Array) -> Grid:
        return Grid(self.sentences.word_offsets, self.hypotheses[pairs], first, last)

    def spans(self, grid: Grid) -> Array:
        """Where the text of each matrix starts and ends in its cleaned text."""
        ends = zip(grid.first.tolist(), grid.last.tolist(), strict=True)
        return np.array([(self.pieces[first].start, self.pieces[last - 1].end) for first, last in ends])

    def runs(self, pairs: Array, first: Array, last: Array) -> list[Array]:
        """The places of these matrices, in runs that fit in memory together."""
        offsets, hypotheses = self.sentences.word_offsets, self.hypotheses[pairs]
        cells = (offsets[hypotheses + 1] - offsets[hypotheses]) * (offsets[last] - offsets[first])
        run = offsets_of(cells)[:-1] // _BATCH_CELLS
        return np.split(np.arange(len(cells)), np.flatnonzero(np.diff(run)) + 1)

    def groups(self) -> list[Array]:
        """The pairs' numbers, in groups of one kind whose matrices fit in memory together."""
        runs = self.runs(np.arange(len(self.first)), self.first, self.last)
        is_question = np.array([rewrite.is_question for rewrite in self.rewrites])
        return [
            group
            for pairs in runs
            for kind in (True, False)
            if len(group := pairs[is_question[pairs] == kind])
        ]


def batches(language: Language, pairs: Sequence[Pair]) -> Iterator[tuple[int, Batch]]:
    """Each run of pairs that is analysed together, after the number of its first pair."""
    start = size = 0
    seen: set[int] = set()
    for index, (pieces, rewrite) in enumerate(pairs):
        if id(pieces) not in seen:
            if size > _BATCH_TOKENS:
                yield start, Batch(language, pairs[start:index])
                start, size, seen = index, 0, set()
            seen.add(id(pieces))
            size += sum(len(piece.tokens) for piece in pieces)
        size += len(rewrite.terms)
    if pairs:
        yield start, Batch(language, pairs[start:])
