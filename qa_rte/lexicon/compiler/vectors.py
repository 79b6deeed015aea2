"""Give each entry a vector: a blend of the vectors of its English glosses and of its senses."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

import numpy as np

from qa_rte.arrays import Array
from qa_rte.lexicon.compiler.entries import Entry
from qa_rte.lexicon.compiler.glosses import English, note, plain
from qa_rte.lexicon.compiler.sparse import weight_matrix
from qa_rte.lexicon.lexicon import VECTORS_FILE
from qa_rte.lexicon.pos import Pos
from qa_rte.store.bundle import load_bundle, unpack_strings

Blend = list[tuple[dict[int, float], float]]  # weighted sets of weighted rows of the English vectors

_NEXT_MEMBER = 0.7
_MEMBERS = 5
_PHRASE_WEIGHT = 0.7  # of a gloss that has to be taken word by word


class Vectors:
    def __init__(self, english: English) -> None:
        shipped = load_bundle(VECTORS_FILE)
        self._english = english
        self._words = unit_rows(shipped["vectors"].astype(np.float32))
        self._rows = {word: row for row, word in enumerate(unpack_strings(shipped["words"]))}
        self._phrase = cache(self._phrase_rows)
        self._synset = cache(self._synset_rows)

    def of(self, entries: list[Entry]) -> Array:
        """Rows of length 1, or zero. A name without a sense gets none: two people do not mean the same."""
        vectors = self._sums(
            [(self._phrase(gloss, entry.pos == Pos.VERB), weight) for gloss, weight in entry.glosses.items()]
            for entry in entries
        )
        vectors += self._sums([(self._synset(s), share) for s, share in e.senses.items()] for e in entries)
        vectors[[entry.pos == Pos.NAME and not entry.senses for entry in entries]] = 0
        return unit_rows(vectors)

    def _synset_rows(self, synset: int) -> dict[int, float]:
        taxonomy = self._english.taxonomy
        is_verb = taxonomy.pos.item(synset) == Pos.VERB
        members = enumerate(taxonomy.words(synset)[:_MEMBERS])
        rows = _weights([(self._phrase(word, is_verb), _NEXT_MEMBER**at) for at, word in members])
        return rows or self._word_rows(taxonomy.gloss(synset), is_verb)

    def _phrase_rows(self, gloss: str, is_verb: bool) -> dict[int, float]:
        if (row := self._row(plain(gloss).lower(), is_verb)) is not None:
            return {row: 1}
        return self._word_rows(plain(gloss), is_verb) or self._word_rows(note(gloss), is_verb)

    def _word_rows(self, text: str, is_verb: bool) -> dict[int, float]:
        words = enumerate(re.findall("[a-z]+", text.lower()))
        skipped = self._english.function_words
        rows = [self._row(word, is_verb and not at) for at, word in words if word not in skipped]
        return {row: _PHRASE_WEIGHT / len(rows) ** 0.5 for row in rows if row is not None}

    def _row(self, phrase: str, is_verb: bool) -> int | None:
        forms = (f"to {phrase}", phrase) if is_verb else (phrase, f"to {phrase}")
        found = self._english.base_form(forms[0], self._rows) or self._english.base_form(forms[1], self._rows)
        return self._rows[found] if found else None

    def _sums(self, blends: Iterable[Blend]) -> Array:
        return unit_rows(weight_matrix(list(map(_weights, blends)), len(self._words)) @ self._words)


def unit_rows(matrix: Array) -> Array:
    """Scale each row to length 1, in place. Zero rows stay zero."""
    matrix /= np.maximum(np.sqrt(np.einsum("ij,ij->i", matrix, matrix)), 1e-9)[:, None]
    return matrix


def _weights(parts: Blend) -> dict[int, float]:
    blend: dict[int, float] = defaultdict(float)
    for part, weight in parts:
        for row, share in part.items():
            blend[row] += weight * share
    return blend
