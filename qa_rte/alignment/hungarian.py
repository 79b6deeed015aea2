"""The heaviest one-to-one matching in each matrix of a grid."""

import numpy as np

from qa_rte.alignment.grid import Grid
from qa_rte.arrays import Array

try:
    # SciPy's own solver in a package by itself: importing `scipy.optimize` would double the start-up.
    from nanolsap import linear_sum_assignment
except ImportError:  # it has no wheels for Linux and Windows on ARM
    from scipy.optimize import linear_sum_assignment  # type: ignore[no-redef]


class Matching:
    """The pairs of words that the Hungarian algorithm joins, less those of weight zero."""

    def __init__(self, grid: Grid, weights: Array) -> None:
        self.grid = grid
        costs = -weights.astype(np.float64)
        places = list(map(linear_sum_assignment, grid.matrices(costs)))
        matrix = np.repeat(np.arange(len(grid)), np.minimum(grid.heights, grid.widths))
        rows = np.concatenate([rows for rows, _ in places]) + grid.row_offsets[matrix]
        cells = grid.row_cells[rows] + np.concatenate([columns for _, columns in places])
        kept = weights[cells] > 0
        self.matrix, self.rows, self.cells = matrix[kept], rows[kept], cells[kept]
        self.columns = grid.cell_column[self.cells]

    def total(self, by_link: Array) -> Array:
        """Sum a value of each link over its matrix."""
        return np.bincount(self.matrix, by_link, len(self.grid))

    def by_row(self, cells: Array) -> Array:
        """Each row's value of `cells` at its link, or zero."""
        values = np.zeros(len(self.grid.row_word), cells.dtype)
        values[self.rows] = cells[self.cells]
        return values

    def similarity(self, cells: Array) -> Array:
        """The score of Ben-Sghaier et al.: twice the matching's weight over the number of words."""
        return 2 * self.total(cells[self.cells]) / (self.grid.heights + self.grid.widths)
