"""Compare lists of synsets, every member with every member, for many pairs of lists at once."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from qa_rte.arrays import Array, Ragged, offsets_of, owners, ranges

_CELLS_AT_ONCE = 1 << 18


class Best(NamedTuple):
    """For each pair of lists, the two members that score highest. With an empty list: -1, -1 and NaN."""

    a: Array
    b: Array
    score: Array


def distinct(values: Array) -> Array:
    """`np.unique` by sorting. NumPy 2.3 and later hash instead, which is many times slower for integers."""
    values = np.sort(values)
    return np.append(values[:1], values[1:][values[1:] != values[:-1]])


def select(lists: Ragged, rows: Array) -> Ragged:
    values, lengths = lists.take(rows)
    return Ragged(values, offsets_of(lengths))


def keep(lists: Ragged, wanted: Array) -> Ragged:
    """The lists less the members where `wanted`, a flag for each value, is false."""
    return Ragged(lists.values[wanted], offsets_of(wanted)[lists.offsets])


def follow(lists: Ragged, links: Ragged) -> Ragged:
    """For each list, the distinct targets of its members' links, in ascending order."""
    targets, lengths = links.take(lists.values)
    found = distinct(np.repeat(owners(np.diff(lists.offsets)), lengths) << 32 | targets)
    return Ragged(found & 0xFFFFFFFF, np.searchsorted(found >> 32, np.arange(len(lists) + 1)))


def singles(items: Array) -> Ragged:
    """Each item as a list of its own, and -1 as an empty one."""
    return Ragged(items[items >= 0], offsets_of(items >= 0))


def crossings(a: Ragged, b: Ragged) -> Iterator[tuple[Array, Array, Array, Array]]:
    """In bounded runs: the pairs that have members, how many crossings each has, and where those lie."""
    widths = np.diff(b.offsets)
    sizes = np.diff(a.offsets) * widths
    filled = np.flatnonzero(sizes)
    runs = np.cumsum(sizes[filled]) // _CELLS_AT_ONCE
    for pairs in np.split(filled, np.flatnonzero(np.diff(runs)) + 1) if len(filled) else ():
        heights = a.lengths(pairs)
        row_pairs = np.repeat(pairs, heights)
        in_a = np.repeat(ranges(a.offsets[pairs], heights), widths[row_pairs])
        yield pairs, sizes[pairs], in_a, ranges(b.offsets[row_pairs], widths[row_pairs])


def best_pairs(a: Ragged, b: Ragged, score: Callable[[Array, Array], Array]) -> Best:
    """The best of `score` over the members of `a[i]` and `b[i]`; on a tie, the first."""
    best = Best(np.full(len(a), -1), np.full(len(a), -1), np.full(len(a), np.nan))
    for pairs, sizes, in_a, in_b in crossings(a, b):
        first, second = a.values[in_a], b.values[in_b]
        scores, starts = score(first, second), offsets_of(sizes)[:-1]
        best.score[pairs] = highest = np.maximum.reduceat(scores, starts)
        tops = np.flatnonzero(scores == np.repeat(highest, sizes))
        tops = tops[np.searchsorted(tops, starts)]
        best.a[pairs], best.b[pairs] = first[tops], second[tops]
    return best
