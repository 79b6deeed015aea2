"""The measures between two synsets, each from 0 to 1. Without a common ancestor every one gives 0."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from qa_rte.arrays import Array, Ragged
from qa_rte.lexicon.closest import distinct, follow
from qa_rte.lexicon.hierarchy import Meeting
from qa_rte.lexicon.taxonomy import Taxonomy
from qa_rte.senses.kalta import Decay

# Of Arabic WordNet's noun trees, as the published formulas have it.
GREATEST_DEPTH = 15
_LI = Decay(0.2, 0.6)


@dataclass(frozen=True)
class Synsets:
    """Pairs of synsets. `depth` is that of their lowest common ancestor, and `length` counts edges."""

    taxonomy: Taxonomy
    a: Array
    b: Array

    @cached_property
    def meeting(self) -> Meeting:
        return self.taxonomy.meet(self.a, self.b)

    @property
    def depth(self) -> Array:
        return self.meeting.depth.clip(1)

    @property
    def length(self) -> Array:
        return self.meeting.length.clip(0)

    @property
    def information(self) -> tuple[Array, Array]:
        """The information content of the ancestor, and the sum of the two synsets' own."""
        content = information_content(self.taxonomy)
        return content[self.meeting.lcs], content[self.a] + content[self.b]

    def bounded(self, scores: Array) -> Array:
        return scores.clip(0, 1) * (self.meeting.depth > 0)


def wup(pairs: Synsets) -> Array:
    return pairs.bounded(2 * pairs.depth / (2 * pairs.depth + pairs.length))


def path(pairs: Synsets) -> Array:
    return pairs.bounded(1 / pairs.length.clip(1))


def path_plus_one(pairs: Synsets) -> Array:
    return pairs.bounded(1 / (pairs.length + 1))


def lch(pairs: Synsets) -> Array:
    return pairs.bounded(1 - np.log(pairs.length.clip(1)) / np.log(2 * GREATEST_DEPTH))


def li(pairs: Synsets) -> Array:
    return pairs.bounded(_LI(pairs.length, pairs.depth))


def res_meng(pairs: Synsets) -> Array:
    return pairs.bounded(np.log(pairs.depth) / np.log(GREATEST_DEPTH))


def zhou(pairs: Synsets, k: float = 1) -> Array:
    """`k` is the weight of the path; the rest goes to information content."""
    distance = k * np.log(pairs.length + 1) / np.log(2 * (GREATEST_DEPTH - 1))
    if k < 1:
        shared, own = pairs.information
        distance += (1 - k) * (own - 2 * shared) / 2
    return pairs.bounded(1 - distance)


def aldiery(pairs: Synsets) -> Array:
    return np.tanh(wup(pairs) + 0.5 * (path(pairs) + res_meng(pairs)))


def resnik(pairs: Synsets) -> Array:
    return pairs.bounded(pairs.information[0])


def lin(pairs: Synsets) -> Array:
    shared, own = pairs.information
    return pairs.bounded(2 * shared / own)


def jcn(pairs: Synsets) -> Array:
    """`1 / (1 + distance)` with the distance in nats, since `1 / distance` has no upper bound."""
    shared, own = pairs.information
    return pairs.bounded(1 / (1 + (own - 2 * shared).clip(0) * np.log(_uses(pairs.taxonomy))))


@lru_cache(maxsize=2)
def information_content(taxonomy: Taxonomy) -> Array:
    """`-log p`, scaled to 0..1. A synset's count is WordNet's tagged count plus one, with all below it."""
    nodes = np.arange(len(taxonomy))
    above = Ragged(nodes, np.arange(len(taxonomy) + 1))
    # Each (synset, ancestor) as one number, so that an ancestor reached by two routes counts once.
    links = []
    while len(above.values):
        links.append(np.repeat(nodes, np.diff(above.offsets)) << 32 | above.values)
        above = follow(above, taxonomy.parents)
    found = distinct(np.concatenate(links))
    counts = np.bincount(found & 0xFFFFFFFF, taxonomy.tagged_counts[found >> 32] + 1)
    return 1 - np.log(counts) / np.log(_uses(taxonomy))


def _uses(taxonomy: Taxonomy) -> int:
    return int(taxonomy.tagged_counts.sum()) + len(taxonomy)
