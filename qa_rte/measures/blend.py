"""The default measures: a weighted sum of evidence, with weights that `recipes.blend` fits.

They read no added resource, so adding one never changes their scores.
"""

from collections.abc import Mapping
from itertools import compress

import numpy as np

from qa_rte.arrays import Array
from qa_rte.measures.scored import Scored, Working
from qa_rte.measures.sentence_evidence import SentenceEvidence
from qa_rte.measures.text_pairs import TextPairs
from qa_rte.measures.word_evidence import WordEvidence
from qa_rte.measures.word_pairs import WordPairs
from qa_rte.measures.words import show_synsets
from qa_rte.store.shipped import word_lists


def word_blend(words: WordPairs) -> Scored:
    evidence = WordEvidence(words)
    parts = weighted(word_lists("blend")["words"], evidence.columns())
    scores = total(parts)
    if len(unknown := np.flatnonzero(~evidence.known.all(axis=1))):
        # Names and misspellings have no meaning to compare, but may be written or said alike.
        written = SentenceEvidence(
            TextPairs(words.knowledge, [words.pairs[pair] for pair in unknown.tolist()])
        )
        scores[unknown] = written.covered(written.across.lexical).mean(axis=1)

    def working(pair: int) -> Working:
        if words.same[pair]:
            return {"parts": {"same_word": 1.0}}
        if missing := list(compress(words.pairs[pair], ~evidence.known[pair])):
            return {"parts": {"spelling": scores.item(pair)}, "unknown": missing}
        a, b = evidence.closest_senses.a[pair], evidence.closest_senses.b[pair]
        return _show(parts, pair) | (show_synsets(words.taxonomy, a, b) if a >= 0 else {})

    return Scored(np.where(words.same, 1, scores), working)


def sentence_blend(texts: TextPairs) -> Scored:
    evidence = SentenceEvidence(texts)
    parts = weighted(
        word_lists("blend")["encoded" if texts.knowledge.encoder else "sentences"], evidence.columns()
    )

    def working(pair: int) -> Working:
        across = evidence.across
        shown = {"parts": {"same_words": 1.0}} if texts.same[pair] else _show(parts, pair)
        return shown | {
            "matches": texts.links(across.links, texts.sentences.token_of, across.support, 2 * pair)
        }

    return Scored(np.where(texts.same, 1, total(parts)), working)


def weighted(weights: Mapping[str, float], columns: Mapping[str, Array]) -> dict[str, Array]:
    """What each column adds to the score."""
    return {name: weight * columns[name].astype(np.float64) for name, weight in weights.items()}


def total(parts: Mapping[str, Array]) -> Array:
    return np.clip(sum(parts.values()), 0, 1)


def _show(parts: Mapping[str, Array], pair: int) -> Working:
    return {"parts": {name: part.item(pair) + 0 for name, part in parts.items()}}
