"""Small helpers for sparse matrices."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from qa_rte.arrays import Ragged, offsets_of


def weight_matrix(rows: Sequence[Mapping[int, float]], width: int) -> csr_array:
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    weights = np.fromiter(chain.from_iterable(row.values() for row in rows), np.float32)
    return csr_array((weights, columns, offsets_of([len(row) for row in rows])), (len(rows), width))


def set_matrix(rows: Iterable[Collection[int]], width: int) -> csr_array:
    return weight_matrix([dict.fromkeys(row, 1.0) for row in rows], width)


def link_matrix(links: Ragged, width: int) -> csr_array:
    ones = np.ones(len(links.values), np.float32)
    return csr_array((ones, links.values, links.offsets), (len(links), width), copy=True)


def pair_matrix(pairs: Iterable[tuple[int, int]], size: int) -> csr_array:
    a, b = np.array(list(pairs), np.int32).reshape(-1, 2).T
    return csr_array((np.ones(len(a), np.float32), (a, b)), (size, size))


def at_least(matrix: csr_array, floor: float) -> csr_array:
    """1 where the matrix reaches `floor`, which is above zero."""
    return csr_array(matrix >= floor, dtype=np.float32)


def without(matrix: csr_array, other: csr_array) -> csr_array:
    """The matrix less its cells that are set in `other`."""
    kept = csr_array(matrix - matrix.multiply(other.astype(bool)))
    kept.eliminate_zeros()
    return kept
