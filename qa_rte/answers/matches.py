"""Where each question's words are in its sentence."""

import numpy as np

from qa_rte.alignment.matrices import STRENGTH, Matrices
from qa_rte.arrays import Array
from qa_rte.lexicon.pos import Pos

_SAME = STRENGTH["sound"] - 0.01
_ALIKE = 0.6
_REACH = 10
_FADING = 0.8 ** np.abs(np.arange(-_REACH, _REACH + 1))


class Matches:
    """Marks on the batch's first tokens: matrix `i` is of sentence `i`, and the questions come after."""

    def __init__(self, matrices: Matrices, row_is_focus: Array) -> None:
        self._sentences, self._grid = sentences, grid = matrices.sentences, matrices.grid
        self._count = sentences.token_offsets[len(grid)]
        same = matrices.lexical >= _SAME
        alike = same | matrices.lexical_levels["root"] | (matrices.vector > _ALIKE)
        is_focus = grid.across(row_is_focus)
        is_verb = grid.across(sentences.pos[grid.row_word] == Pos.VERB.value)
        is_first = grid.across(grid.row_place == 0)
        is_last = grid.across(grid.row_place == grid.heights[grid.row_matrix] - 1)
        # A name that merely sounds like one in the question may still be the answer.
        self.repeated, self.matched = self._any(matrices.same_word), self._any(same)
        self.focus, self.verb = self._any(alike & is_focus), self._any(alike & is_verb)
        others = map(self._any, (alike, same & is_first, same & is_last))
        likeness = (self._by_token(grid.column_max(matrices.vector * rows)) for rows in (True, is_focus))
        self.marks = np.array([self.matched, self.focus, self.verb, *others, *likeness], np.float32)
        self._shares = np.maximum(same, _ALIKE * alike) / grid.across(grid.heights[grid.row_matrix])

    def context(self, is_break: Array, fits: Array) -> Array:
        """How much of the question stands before each token, after it, in its clause and around it."""
        grid, sentences = self._grid, self._sentences
        offsets, sentence = sentences.token_offsets[: len(grid) + 1], sentences.token_sentence[: self._count]
        token, is_match = sentences.token_of[grid.cell_word], self._shares > 0
        found = grid.row_max(self._shares)
        earliest = -grid.row_max(np.where(is_match, -token, 1 - self._count))
        latest = grid.row_max(token * is_match)
        opening, closing = (np.bincount(at, found, self._count) for at in (earliest, latest))
        before = sentences.running(opening)
        after = grid.over_rows(np.add, found)[sentence] - sentences.running(closing) + closing

        by_token = np.bincount(token, self._shares, self._count)
        clause = np.cumsum(is_break) + sentence
        in_clause = np.minimum(np.bincount(clause, by_token), 1)[clause]
        # Spacing the sentences out keeps a match in one from being around a token of the next.
        spaced = np.arange(self._count) + _REACH * sentence
        around = np.convolve(np.bincount(spaced, by_token), _FADING)[spaced + _REACH]
        fitting = around * fits
        fitting /= np.maximum.reduceat(fitting, offsets[:-1])[sentence] + 1e-6
        return np.array([before, after, in_clause, around, fitting])

    def _any(self, cells: Array) -> Array:
        marks = np.zeros(self._count, bool)
        marks[self._sentences.token_of[self._grid.cell_word[cells]]] = True
        return marks

    def _by_token(self, by_column: Array) -> Array:
        values = np.zeros(self._count, by_column.dtype)
        values[self._sentences.token_of[self._grid.column_word]] = by_column
        return values
