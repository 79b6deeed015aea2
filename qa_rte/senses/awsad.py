"""AWSAD (Al-Marsoomi 2015): choose the sense that is most like the senses of the neighbouring words."""

import numpy as np

from qa_rte.arrays import Array, offsets_of, owners
from qa_rte.lexicon import Lexicon
from qa_rte.lexicon.closest import best_pairs, keep, select, singles
from qa_rte.lexicon.pos import Pos
from qa_rte.senses.kalta import Kalta

# Likeness at or below this counts for nothing, here and in the NasTa measures.
SIMILARITY_FLOOR = 0.2


class Awsad:
    """The window holds the target and as many known nouns and verbs on each side. Ties go to the first sense.

    With `strict`, senses are Arabic WordNet's, as published; otherwise they are the widened ones.
    """

    def __init__(
        self, lexicon: Lexicon, kalta: Kalta | None = None, window: int = 3, strict: bool = True
    ) -> None:
        self._kalta = kalta or Kalta(lexicon)
        self._reach = window // 2
        self._senses = lexicon.strict_senses if strict else lexicon.senses
        self._pos = lexicon.taxonomy.pos

    def choose(self, entries: Array, offsets: Array) -> Array:
        """A synset for each entry, or -1. Sentence `i` is `entries[offsets[i]:offsets[i + 1]]`."""
        senses = select(self._senses, entries)
        chosen = np.where(np.diff(senses.offsets) > 0, np.append(senses.values, -1)[senses.offsets[:-1]], -1)
        senses = keep(senses, np.isin(self._pos[senses.values], (Pos.NOUN, Pos.VERB)))
        known = np.flatnonzero(np.diff(senses.offsets))
        senses, sentences = select(senses, known), owners(np.diff(offsets))[known]
        counts = np.diff(senses.offsets)
        words = owners(counts)

        scores = np.zeros(len(words))
        for step in (*range(-self._reach, 0), *range(1, self._reach + 1)):
            neighbours = (words + step).clip(0, len(known) - 1)
            inside = (neighbours == words + step) & (sentences[neighbours] == sentences[words])
            asked = np.flatnonzero(inside & (counts[words] > 1))
            around = select(senses, neighbours[asked])
            likeness = best_pairs(singles(senses.values[asked]), around, self._kalta.between_senses).score
            scores[asked] += likeness * (likeness > SIMILARITY_FLOOR)
        chosen[known] = senses.values[np.lexsort((-scores, words))[offsets_of(counts)[:-1]]]
        return chosen
