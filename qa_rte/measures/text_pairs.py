"""A batch of text pairs, analysed once for all the sentence measures."""

from collections.abc import Sequence

import numpy as np

from qa_rte.alignment.grid import Grid
from qa_rte.alignment.hungarian import Matching
from qa_rte.alignment.sentences import Sentences
from qa_rte.arrays import Array, offsets_of
from qa_rte.lazy import lazy
from qa_rte.measures.knowledge import Knowledge
from qa_rte.measures.scored import Working
from qa_rte.text.normalize import clean, fold
from qa_rte.text.tokens import is_word, split_tokens


class TextPairs:
    """The texts of pair `i` are sentences `2 * i` and `2 * i + 1`. Each must hold a word."""

    def __init__(self, knowledge: Knowledge, pairs: Sequence[tuple[str, str]]) -> None:
        self.knowledge = knowledge
        self.pairs = pairs
        self.tokens = [split_tokens(clean(text)) for pair in pairs for text in pair]

    @lazy
    def sentences(self) -> Sentences:
        return Sentences(self.knowledge.language, self.tokens)

    @lazy
    def is_word(self) -> Array:
        return np.fromiter(map(is_word, self.sentences.tokens), bool)

    @lazy
    def forms(self) -> Array:
        """For each token, a number for its folded spelling."""
        numbers: dict[str, int] = {}
        return np.array([numbers.setdefault(form, len(numbers)) for form in self.sentences.folded])

    @lazy
    def same(self) -> Array:
        """Whether the two texts have the same words in the same order."""
        words = [fold(" ".join(filter(is_word, tokens))) for tokens in self.tokens]
        return np.array([a == b for a, b in zip(words[::2], words[1::2], strict=True)])

    def firsts(self, tokens: Array, *identity: Array) -> Array:
        """Those of `tokens` that are the first in their text to have their values of `identity`."""
        columns = [self.sentences.token_sentence[tokens], *(values[tokens] for values in identity)]
        order = np.lexsort(columns)
        repeated = np.logical_and.reduce([column[order][1:] == column[order][:-1] for column in columns])
        return np.delete(tokens, order[1:][repeated])

    def counts(self, tokens: Array) -> Array:
        """How many of `tokens` each pair's two texts have, as two rows."""
        return np.bincount(self.sentences.token_sentence[tokens], minlength=len(self.tokens)).reshape(-1, 2).T

    def grid(self, tokens: Array) -> tuple[Grid, Array]:
        """A matrix of `tokens` for each pair that has some in both texts, and the numbers of those pairs."""
        counts = self.counts(tokens)
        pairs = np.flatnonzero(counts.all(axis=0))
        return Grid(offsets_of(counts.T.ravel()), 2 * pairs, 2 * pairs + 1, 2 * pairs + 2), pairs

    def matches(self, first: Array, second: Array, scores: Array) -> list[Working]:
        tokens = self.sentences.tokens
        return [
            {"a": tokens[a], "b": tokens[b], "score": score}
            for a, b, score in zip(first.tolist(), second.tolist(), scores.tolist(), strict=True)
        ]

    def links(self, matching: Matching, tokens: Array, cells: Array, matrix: int) -> list[Working]:
        """The matches in one matrix of a grid over `tokens`."""
        grid, chosen = matching.grid, matching.matrix == matrix
        rows, columns = grid.row_word[matching.rows[chosen]], grid.column_word[matching.columns[chosen]]
        return self.matches(tokens[rows], tokens[columns], cells[matching.cells[chosen]])
