"""Lists of lists as the arrays of a bundle, and lookup by word key."""

from collections.abc import Iterable

import numpy as np

from qa_rte.arrays import Array, Ragged, offsets_of
from qa_rte.store.bundle import Bundle, pack_strings, unpack_strings


def pack_ragged(name: str, ragged: Ragged) -> Bundle:
    lengths = np.diff(ragged.offsets)
    return {
        name: ragged.values,
        f"{name}_lengths": lengths.astype(np.min_scalar_type(lengths.max(initial=0))),
    }


def unpack_ragged(bundle: Bundle, name: str) -> Ragged:
    offsets = offsets_of(bundle[f"{name}_lengths"])
    offsets.flags.writeable = False
    return Ragged(bundle[name], offsets)


def pack_rows(rows: Iterable[Iterable[str]]) -> Array:
    """Lists of strings that hold no tab or line feed."""
    return pack_strings("\t".join(row) for row in rows)


def unpack_rows(array: Array) -> list[list[str]]:
    return [line.split("\t") if line else [] for line in unpack_strings(array)]


class Lines:
    """Packed strings, decoded one at a time."""

    def __init__(self, packed: Array) -> None:
        self._bytes = Ragged(packed, np.append(0, np.flatnonzero(packed == ord("\n")) + 1))

    def __getitem__(self, line: int) -> str:
        return self._bytes[line][:-1].tobytes().decode()

    def row(self, line: int) -> list[str]:
        return text.split("\t") if (text := self[line]) else []


class KeyIndex:
    """Finds word keys among sorted ones."""

    def __init__(self, sorted_keys: Array) -> None:
        # Keys are hashes, so their top bits name the place of most and only the rest are searched for.
        bits = len(sorted_keys).bit_length() + 2
        self._keys, self._shift = sorted_keys, np.uint64(64 - bits)
        self._likely = np.zeros(1 << bits, np.int32)
        self._likely[self._slots(sorted_keys)] = np.arange(len(sorted_keys))

    def find(self, keys: Array) -> Array:
        """One more than each key's place, or 0 where it is absent."""
        places = self._likely.take(self._slots(keys))
        elsewhere = self._keys.take(places) != keys
        places[elsewhere] = self._keys.searchsorted(keys[elsewhere])
        return (places + 1) * (self._keys.take(places, mode="clip") == keys)

    def _slots(self, keys: Array) -> Array:
        return (keys >> self._shift).view(np.int64)
