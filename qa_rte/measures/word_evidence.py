"""What the word blend weighs. It uses the widened senses, so it knows far more words than Arabic WordNet."""

from functools import partial

import numpy as np

from qa_rte.arrays import Array, Ragged
from qa_rte.lazy import lazy
from qa_rte.lexicon import Lexicon
from qa_rte.lexicon.closest import Best, best_pairs, select
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.relations import Relation
from qa_rte.measures.formulas import Synsets, lin
from qa_rte.measures.terms import Term
from qa_rte.measures.word_pairs import WordPairs
from qa_rte.senses.kalta import NOUNS, shortest_route

# Without vowels a word has several readings. The closest two count, less this for a verb and a noun.
_MIXED_PARTS_OF_SPEECH = 0.4
# Each next word of a phrase, from the rarest down, counts this much of the one before.
_NEXT_WORD = 0.6
# People's ratings rise fastest over the first part of the cosine's range.
_FAINT_COSINE = 0.25


class WordEvidence:
    """`a` and `b` are the entries that each pair's words are taken for."""

    def __init__(self, words: WordPairs) -> None:
        self.words, self.lexicon = words, words.lexicon
        readings = words.lists(partial(_readings, self.lexicon))
        entries = readings.values
        vectors = self.lexicon.vectors[entries].astype(np.float64)
        for first, term in zip(readings.offsets.tolist(), words.terms, strict=False):
            if term.is_phrase and not term.as_written:
                parts = self.lexicon.vectors[list(term.as_read)]
                vectors[first] = _NEXT_WORD ** np.arange(len(parts)) @ parts
        norms = np.linalg.norm(vectors, axis=1)
        is_verb = self.lexicon.pos[entries] == Pos.VERB

        def cosine(a: Array, b: Array) -> Array:
            return np.einsum("ij,ij->i", vectors[a], vectors[b]) / (norms[a] * norms[b]).clip(1e-9)

        def fit(a: Array, b: Array) -> Array:
            mixed = is_verb[a] != is_verb[b]
            return cosine(a, b) - _MIXED_PARTS_OF_SPEECH * mixed

        a, b, _ = best_pairs(*words.sides(Ragged(np.arange(len(entries)), readings.offsets)), fit)
        self.a, self.b, self._cosine = entries[a], entries[b], cosine(a, b).clip(0)
        self.known = np.stack([self.a > 0, self.b > 0], axis=1)
        self._senses = select(self.lexicon.senses, self.a), select(self.lexicon.senses, self.b)

    @lazy
    def closest_senses(self) -> Best:
        return best_pairs(*self._senses, lambda a, b: lin(Synsets(self.words.taxonomy, a, b)))

    def columns(self) -> dict[str, Array]:
        lexicon = self.lexicon
        strict = (select(lexicon.strict_senses, side) for side in (self.a, self.b))
        route = shortest_route(self.words.taxonomy, *strict)
        pairs = zip(self.a.tolist(), self.b.tolist(), strict=True)
        relations = lexicon.relations(self.a, self.b) | lexicon.relations(self.b, self.a)
        return {
            "vector": self._cosine,
            "faint_vector": self._cosine.clip(max=_FAINT_COSINE),
            "lin": np.nan_to_num(self.closest_senses.score),
            "awss": NOUNS(route.length, route.depth),
            "shared_translation": np.array(
                [not set(lexicon.glosses(a)).isdisjoint(lexicon.glosses(b)) for a, b in pairs]
            ),
            "opposites": relations & Relation.ANTONYM > 0,
        }


def _readings(lexicon: Lexicon, term: Term) -> list[int]:
    """The entries with a meaning that a term may be. An unlisted phrase has one: its rarest word's."""

    def meant(entries: tuple[int, ...]) -> list[int]:
        return [entry for entry in entries if len(lexicon.senses[entry]) or lexicon.vectors[entry].any()]

    if term.is_phrase:
        return meant(term.as_written) or meant(term.as_read)[:1] or [0]
    found = meant(term.entries)
    # A name must not hide an ordinary word: نمور is the tigers before it is the Tamil Tigers.
    if all(lexicon.pos[entry] == Pos.NAME for entry in found):
        found += meant(term.otherwise)
    return list(dict.fromkeys(found)) or [0]
