"""What the word blend weighs. It uses the widened senses, so it knows far more words than Arabic WordNet."""

from functools import cached_property

import numpy as np

from qa_rte.arrays import Array, Ragged
from qa_rte.lexicon.closest import Best, best_pairs, select
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.relations import Relation
from qa_rte.measures.formulas import Synsets, lin
from qa_rte.measures.terms import Term
from qa_rte.measures.word_pairs import WordPairs

# Without vowels a word has several readings. The closest two count, less these handicaps on their cosine.
_UNLIKELY_READING = 0.05
_MIXED_PARTS_OF_SPEECH = 0.15
# Each next word of a phrase, from the rarest down, counts this much of the one before.
_NEXT_WORD = 0.6
# People's ratings rise fastest over the first part of the cosine's range.
_FAINT_COSINE = 0.25


class WordEvidence:
    """`a` and `b` are the entries that each pair's words are taken for."""

    def __init__(self, words: WordPairs) -> None:
        self.words, self.lexicon = words, words.lexicon
        readings = words.lists(_readings)
        entries = readings.values
        handicaps = np.full(len(entries), _UNLIKELY_READING)
        handicaps[readings.offsets[:-1]] = 0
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
            return cosine(a, b) - (handicaps[a] + handicaps[b]) - _MIXED_PARTS_OF_SPEECH * mixed

        a, b, _ = best_pairs(*words.sides(Ragged(np.arange(len(entries)), readings.offsets)), fit)
        self.a, self.b, self._cosine = entries[a], entries[b], cosine(a, b).clip(0)
        meant = (norms > 0) | (self.lexicon.first_senses[entries] >= 0)
        self.known = np.stack([meant[a], meant[b]], axis=1)
        self._senses = select(self.lexicon.senses, self.a), select(self.lexicon.senses, self.b)

    @cached_property
    def closest_senses(self) -> Best:
        return best_pairs(*self._senses, lambda a, b: lin(Synsets(self.words.taxonomy, a, b)))

    def columns(self) -> dict[str, Array]:
        lexicon = self.lexicon
        pairs = zip(self.a.tolist(), self.b.tolist(), strict=True)
        relations = lexicon.relations(self.a, self.b) | lexicon.relations(self.b, self.a)
        return {
            "vector": self._cosine,
            "faint_vector": self._cosine.clip(max=_FAINT_COSINE),
            "lin": np.nan_to_num(self.closest_senses.score),
            "shared_translation": np.array(
                [not set(lexicon.glosses(a)).isdisjoint(lexicon.glosses(b)) for a, b in pairs]
            ),
            "opposites": relations & Relation.ANTONYM > 0,
        }


def _readings(term: Term) -> list[int]:
    """The entries that a term may be, the likeliest first. An unlisted phrase takes its rarest word's."""
    entries = (term.as_written or term.as_read) if term.is_phrase else term.as_read + term.as_written
    known = list(filter(None, dict.fromkeys(entries))) or [0]
    return known[:1] if term.is_phrase and not term.as_written else known
