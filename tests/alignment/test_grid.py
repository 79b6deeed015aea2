from itertools import permutations

import numpy as np
import pytest

from qa_rte.alignment.grid import Grid
from qa_rte.alignment.hungarian import Matching

# Sentences of 2, 3, 1 and 4 words; the last matrix spans two of them.
GRID = Grid(np.array([0, 2, 5, 6, 10]), np.array([0, 3, 1]), np.array([1, 2, 2]), np.array([2, 3, 4]))


def heaviest(matrix):
    matrix = matrix if matrix.shape[0] <= matrix.shape[1] else matrix.T
    height, width = matrix.shape
    return max(matrix[range(height), columns].sum() for columns in permutations(range(width), height))


def test_cells_pair_each_hypothesis_word_with_each_text_word():
    h, t = GRID.sides(np.arange(10))
    found = [matrix.tolist() for matrix in GRID.matrices(10 * h + t)]
    assert found[:2] == [[[2, 3, 4], [12, 13, 14]], [[65], [75], [85], [95]]]
    assert found[2][2] == [45, 46, 47, 48, 49]


@pytest.mark.parametrize("seed", range(5))
def test_matching_is_the_heaviest_and_gives_the_papers_score(seed):
    cells = np.random.default_rng(seed).random(len(GRID.cell_word)).round(1)
    expected = [2 * heaviest(matrix) / sum(matrix.shape) for matrix in GRID.matrices(cells)]
    assert Matching(GRID, cells).similarity(cells) == pytest.approx(expected)
