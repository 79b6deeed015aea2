"""How two words are related, looked up for many pairs at once."""

from enum import IntEnum

import numpy as np

from qa_rte.arrays import Array


class Relation(IntEnum):
    """Bits of `Lexicon.relations(a, b)`."""

    SYNONYM = 1 << 0
    DERIVED = 1 << 1  # one idea in two shapes: فاز and فوز, مصر and مصري
    ANTONYM = 1 << 2
    HYPERNYM = 1 << 3  # a is more general than b, or follows from it: حيوان and قط, مات and قتل
    HYPONYM = 1 << 4  # b is more general than a, or follows from it
    SIBLING = 1 << 5  # a thing cannot be both: two colours, two countries
    CONVERSE = 1 << 6  # one event seen from its two sides: اشترى and باع


_SLOT_BITS = 22
_SCATTER = np.uint64(0x9E3779B97F4A7C15)


def pair_keys(a: Array, b: Array) -> Array:
    return np.asarray(a).astype(np.uint64) << np.uint64(32) | np.asarray(b).astype(np.uint64)


class RelationTable:
    """Listed pairs, and sibling groups for the rest: in one group, and not of one `identity`."""

    def __init__(self, pairs: Array, bits: Array, groups: Array, identities: Array) -> None:
        self._pairs, self._bits, self._groups, self._identities = pairs, bits, groups, identities
        # Most pairs are unrelated, and one look at this table settles them without a search.
        self._taken = np.zeros(1 << _SLOT_BITS, bool)
        self._taken[_slots(pairs)] = True

    def __call__(self, a: Array, b: Array) -> Array:
        a, b = np.asarray(a), np.asarray(b)
        found = np.zeros(len(a), np.uint8)
        groups = self._groups.take(a)
        grouped = np.flatnonzero((groups == self._groups.take(b)) & (groups > 0))
        found[grouped[self._identities[a[grouped]] != self._identities[b[grouped]]]] = Relation.SIBLING

        keys = pair_keys(a, b)
        maybe = np.flatnonzero(self._taken.take(_slots(keys)))
        places = np.searchsorted(self._pairs, keys[maybe])
        listed = self._pairs.take(places, mode="clip") == keys[maybe]
        found[maybe[listed]] = self._bits[places[listed]]
        return found


def _slots(keys: Array) -> Array:
    return (keys * _SCATTER >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
