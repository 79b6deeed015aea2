"""Al-Marsoomi's (2015) KalTa measures between lists of senses. AWSAD chooses senses by them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from qa_rte.arrays import Array, Ragged, offsets_of
from qa_rte.lexicon import Lexicon
from qa_rte.lexicon.closest import best_pairs, follow, keep, select, singles
from qa_rte.lexicon.hierarchy import Hierarchy
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.taxonomy import Link
from qa_rte.resources.sumo import Sumo

# The links from the two senses to their SUMO concepts, which the thesis's example counts.
_SUMO_LINKS = 2


class Decay(NamedTuple):
    """`exp(-alpha * length) * tanh(beta * depth)`: Li's formula, which each measure tunes anew."""

    alpha: float
    beta: float

    def __call__(self, length: Array, depth: Array) -> Array:
        return np.exp(-self.alpha * length) * np.tanh(self.beta * depth)


NOUNS = Decay(0.162, 0.234)
NOUNS_WITH_SUMO = Decay(0.12, 0.21)
VERBS = Decay(0.2, 0.459)
VERBS_WITHOUT_ROOTS = Decay(0.35, 0.96)


class Route(NamedTuple):
    """For each pair of lists, its closest two members. `depth` is 0 if they never meet."""

    a: Array
    b: Array
    length: Array
    depth: Array
    in_sumo: Array  # whether `a` and `b` are SUMO's concepts rather than synsets


def shortest_route(hierarchy: Hierarchy, a: Ragged, b: Ragged) -> Route:
    """The shortest path between any two members; of equal paths, the one with the deeper ancestor."""

    def nearness(first: Array, second: Array) -> Array:
        _, depth, length = hierarchy.meet(first, second)
        return np.where(depth > 0, depth / 100 - length, -np.inf)

    first, second, _ = best_pairs(a, b, nearness)
    _, depth, length = hierarchy.meet(first, second)
    return Route(first, second, length, depth, np.zeros(len(a), bool))


class Kalta:
    """With `sumo`, nouns that share no tree are measured there, and the parameters tuned for that apply."""

    def __init__(self, lexicon: Lexicon, sumo: Sumo | None = None) -> None:
        self.taxonomy = lexicon.shallow_taxonomy
        self.sumo = sumo
        self.noun_decay = NOUNS_WITH_SUMO if sumo else NOUNS
        self._lexicon = lexicon

    def nouns(self, a: Ragged, b: Ragged) -> Route:
        route = shortest_route(self.taxonomy, a, b)
        if self.sumo:
            apart = np.flatnonzero(route.depth == 0)
            concepts = (follow(select(side, apart), self.sumo.concepts) for side in (a, b))
            found = shortest_route(self.sumo.hierarchy, *concepts)
            met = found.depth > 0
            for field, values in zip(
                route, found._replace(length=found.length + _SUMO_LINKS, in_sumo=met), strict=True
            ):
                field[apart[met]] = values[met]
        return route

    def as_nouns(self, senses: Ragged) -> Ragged:
        """The senses, with each verb replaced by the nouns derived from it."""
        return follow(senses, _stand_ins(self._lexicon))

    def between_senses(self, a: Array, b: Array) -> Array:
        """KalTa-A for two nouns, KalTa-F without root expansion for two verbs, else KalTa-AF."""
        distinct, places = np.unique(a.astype(np.int64) << 32 | b, return_inverse=True)
        a, b = distinct >> 32, distinct & 0xFFFFFFFF
        route = self.nouns(self.as_nouns(singles(a)), self.as_nouns(singles(b)))
        both_verbs = (self.taxonomy.pos[a] == Pos.VERB) & (self.taxonomy.pos[b] == Pos.VERB)
        as_verbs = VERBS(route.length, route.depth) * ~route.in_sumo
        return np.where(both_verbs, as_verbs, self.noun_decay(route.length, route.depth))[places]


@lru_cache(maxsize=1)
def _stand_ins(lexicon: Lexicon) -> Ragged:
    """For each synset: itself if it is a noun, its derived nouns if it is a verb."""
    taxonomy = lexicon.shallow_taxonomy
    is_noun, is_verb = taxonomy.pos == Pos.NOUN, taxonomy.pos == Pos.VERB
    derived = taxonomy.links(Link.DERIVATION)
    derived = keep(derived, np.repeat(is_verb, np.diff(derived.offsets)) & is_noun[derived.values])
    lengths = np.diff(derived.offsets) + is_noun
    synsets = np.repeat(np.arange(len(taxonomy)), lengths)
    synsets[is_verb[synsets]] = derived.values
    return Ragged(synsets, offsets_of(lengths))
