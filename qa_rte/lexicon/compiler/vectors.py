"""Give each entry a vector: a blend of the vectors of its English glosses and of its senses' words."""

import re
from collections import defaultdict
from functools import cache

import numpy as np

from qa_rte.arrays import Array
from qa_rte.lexicon.compiler.entries import Entry
from qa_rte.lexicon.compiler.glosses import English, plain
from qa_rte.lexicon.compiler.sparse import weight_matrix
from qa_rte.lexicon.lexicon import VECTORS_FILE
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.tables import unpack_rows
from qa_rte.store.bundle import load_bundle, unpack_strings

_SENSE_WEIGHT = 0.5  # against 1 for the glosses
_PHRASE_WEIGHT = 0.7  # of a gloss that has to be taken word by word


def entry_vectors(entries: list[Entry], english: English) -> Array:
    """Rows of length 1, or zero. Names without a sense get none: two names are never alike in meaning."""
    shipped = load_bundle(VECTORS_FILE)
    rows = {word: row for row, word in enumerate(unpack_strings(shipped["words"]))}
    members = unpack_rows(english.taxonomy.wordnet.english["words"])

    def row_of(phrase: str, is_verb: bool) -> int | None:
        forms = (f"to {phrase}", phrase) if is_verb else (phrase, f"to {phrase}")
        found = english.base_form(forms[0], rows) or english.base_form(forms[1], rows)
        return rows[found] if found else None

    @cache
    def phrase_rows(gloss: str, is_verb: bool) -> dict[int, float]:
        phrase = plain(gloss).lower()
        if (row := row_of(phrase, is_verb)) is not None:
            return {row: 1}
        words = [
            (at, word)
            for at, word in enumerate(re.findall("[a-z]+", phrase))
            if word not in english.function_words
        ]
        found = [row for at, word in words if (row := row_of(word, is_verb and at == 0)) is not None]
        return dict.fromkeys(found, _PHRASE_WEIGHT / max(len(words), 1) ** 0.5)

    @cache
    def synset_rows(synset: int) -> dict[int, float]:
        is_verb = bool(english.taxonomy.pos[synset] == Pos.VERB)
        return _blend(
            [(phrase_rows(word, is_verb), 0.7**rank) for rank, word in enumerate(members[synset][:5])]
        )

    from_glosses, from_senses = [], []
    for entry in entries:
        glosses = entry.glosses if entry.pos != Pos.NAME or entry.senses else {}
        from_glosses.append(
            _blend([(phrase_rows(g, entry.pos == Pos.VERB), weight) for g, weight in glosses.items()])
        )
        from_senses.append(_blend([(synset_rows(synset), share) for synset, share in entry.senses.items()]))
    words = unit_rows(shipped["vectors"].astype(np.float32))
    of_glosses, of_senses = (
        unit_rows(weight_matrix(part, len(words)) @ words) for part in (from_glosses, from_senses)
    )
    of_glosses += _SENSE_WEIGHT * of_senses
    return unit_rows(of_glosses)


def unit_rows(matrix: Array) -> Array:
    """Scale each row to length 1, in place. Zero rows stay zero."""
    matrix /= np.maximum(np.sqrt(np.einsum("ij,ij->i", matrix, matrix)), 1e-9)[:, None]
    return matrix


def _blend(parts: list[tuple[dict[int, float], float]]) -> dict[int, float]:
    blend: dict[int, float] = defaultdict(float)
    for part, weight in parts:
        for row, share in part.items():
            blend[row] += weight * share
    return blend
