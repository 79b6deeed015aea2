"""Many small hypothesis-by-text matrices laid end to end, so that one NumPy call fills them all."""

from collections.abc import Iterator

import numpy as np

from qa_rte.arrays import Array, offsets_of, owners, ranges
from qa_rte.lazy import lazy


class Grid:
    """Matrix `i` compares the words of sentence `hypotheses[i]` with those of sentences `first[i]:last[i]`.

    Rows (hypothesis words), columns (text words) and cells are each numbered through all matrices.
    """

    def __init__(self, word_offsets: Array, hypotheses: Array, first: Array, last: Array) -> None:
        self.hypotheses, self.first, self.last = hypotheses, first, last
        self.heights = word_offsets[hypotheses + 1] - word_offsets[hypotheses]
        self.widths = word_offsets[last] - word_offsets[first]
        self.row_offsets = offsets_of(self.heights)
        self.column_offsets = offsets_of(self.widths)
        self.row_matrix = owners(self.heights)
        self.column_matrix = owners(self.widths)
        self.row_word = ranges(word_offsets[hypotheses], self.heights)
        self.column_word = ranges(word_offsets[first], self.widths)
        self.row_widths = self.widths[self.row_matrix]
        self.row_cells = offsets_of(self.row_widths)
        self.cell_column = ranges(self.column_offsets[self.row_matrix], self.row_widths)
        self.cell_word = self.column_word[self.cell_column]

    def __len__(self) -> int:
        return len(self.heights)

    @lazy
    def row_place(self) -> Array:
        """Each row's number within its matrix."""
        return np.arange(len(self.row_word)) - self.row_offsets[self.row_matrix]

    @lazy
    def column_place(self) -> Array:
        return np.arange(len(self.column_word)) - self.column_offsets[self.column_matrix]

    def across(self, by_row: Array) -> Array:
        """Give each cell the value of its row."""
        return np.repeat(by_row, self.row_widths)

    def sides(self, by_word: Array) -> tuple[Array, Array]:
        """For each cell, the values of its hypothesis word and of its text word."""
        return self.across(by_word[self.row_word]), by_word[self.cell_word]

    def row_max(self, cells: Array) -> Array:
        return np.maximum.reduceat(cells, self.row_cells[:-1], axis=-1)

    def column_max(self, cells: Array) -> Array:
        """The largest value in each column, and at least zero."""
        best = np.zeros(len(self.column_word), cells.dtype)
        np.maximum.at(best, self.cell_column, cells)
        return best

    def over_rows(self, reduction: np.ufunc, by_row: Array) -> Array:
        """Reduce the last axis to one value a matrix."""
        return reduction.reduceat(by_row, self.row_offsets[:-1], axis=-1)

    def over_columns(self, reduction: np.ufunc, by_column: Array) -> Array:
        return reduction.reduceat(by_column, self.column_offsets[:-1], axis=-1)

    def matrices(self, cells: Array) -> Iterator[Array]:
        """Each matrix as a two-dimensional view of `cells`."""
        bounds = self.row_cells[self.row_offsets].tolist()
        for start, end, height in zip(bounds, bounds[1:], self.heights.tolist(), strict=False):
            yield cells[start:end].reshape(height, -1)
