"""Flat arrays that stand for many short lists, so that a whole batch is handled in one NumPy call."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]

FAR = 1000


def offsets_of(lengths: Array | Sequence[int]) -> Array:
    """Where each list starts in the flat array, followed by where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def owners(lengths: Array | Sequence[int]) -> Array:
    """For each flat item, the number of its list."""
    return np.repeat(np.arange(len(lengths)), lengths)


def ranges(starts: Array, lengths: Array) -> Array:
    """The runs `start, start + 1, ...` of the given lengths, joined."""
    offsets = offsets_of(lengths)
    return np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], lengths)


def distances_to(marks: Array, owner: Array) -> tuple[Array, Array]:
    """For each item, how far behind and how far ahead the nearest mark of its list is; else `FAR` or more."""
    position = np.arange(len(owner)) + FAR * (owner + 1)
    behind = position - np.maximum.accumulate(position * marks, axis=-1)
    later = np.where(marks, position, position[-1] + FAR)[..., ::-1]
    return behind, np.minimum.accumulate(later, axis=-1)[..., ::-1] - position


@dataclass(frozen=True)
class Ragged:
    """Lists of numbers: list `i` is `values[offsets[i]:offsets[i + 1]]`."""

    values: Array
    offsets: Array

    @classmethod
    def of(cls, lists: Sequence[Sequence[int]], dtype: DTypeLike = np.int32) -> Self:
        return cls(np.fromiter(chain.from_iterable(lists), dtype), offsets_of([len(x) for x in lists]))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> Array:
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    def lengths(self, rows: Array) -> Array:
        return self.offsets[rows + 1] - self.offsets[rows]

    def take(self, rows: Array) -> tuple[Array, Array]:
        """The values of `rows`, joined, and how many each row gave."""
        lengths = self.lengths(rows)
        return self.values[ranges(self.offsets[rows], lengths)], lengths
