import numpy as np
from scipy.optimize import linear_sum_assignment

from qa_rte.alignment.grid import Grid
from qa_rte.alignment.hungarian import Matching
from qa_rte.arrays import offsets_of


def test_ties_fall_as_in_scipy_so_that_every_platform_aligns_alike():
    chance = np.random.default_rng(0)
    hypotheses = np.arange(0, 4000, 2)
    grid = Grid(offsets_of(chance.integers(1, 14, 4000)), hypotheses, hypotheses + 1, hypotheses + 2)
    weights = chance.choice(np.float32([0, 0, 0.3, 0.95]), len(grid.cell_word))
    expected = [
        (number, row, column)
        for number, matrix in enumerate(grid.matrices(weights))
        for row, column in zip(*linear_sum_assignment(matrix, maximize=True), strict=True)
        if matrix[row, column]
    ]
    found = Matching(grid, weights)
    places = found.matrix, grid.row_place[found.rows], grid.column_place[found.columns]
    assert list(zip(*places, strict=True)) == expected
