"""Gloss overlap (Banerjee and Pedersen): the summed squared lengths of the phrases that glosses share."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from qa_rte.arrays import Array, Ragged, owners, ranges
from qa_rte.lexicon.closest import best_pairs
from qa_rte.lexicon.taxonomy import Taxonomy
from qa_rte.measures.scored import Scored, Working
from qa_rte.measures.word_pairs import WordPairs
from qa_rte.measures.words import show_synset
from qa_rte.morphology.reading import Trait
from qa_rte.store.shipped import word_lists
from qa_rte.text.tokens import split_tokens

Gloss = Callable[[int], Sequence[str]]


def gloss_overlap(words: WordPairs) -> Scored:
    """Arabic glosses are compared where an added wordnet has them for both senses, else the English ones."""
    wordnet, english = words.knowledge.wordnet(), english_gloss(words.taxonomy)

    def arabic(synset: int) -> list[str]:
        tokens = split_tokens(" ".join(wordnet.glosses(synset))) if wordnet else []
        read = words.knowledge.language.analyzer.describe(tokens) if tokens else []
        return [word.lemma for word in read if not word.traits & Trait.STOP]

    def score(a: Array, b: Array) -> Array:
        in_arabic = overlaps(arabic, a, b) if wordnet else np.nan
        return np.where(np.isnan(in_arabic), overlaps(english, a, b), in_arabic)

    best = best_pairs(*words.sides(words.senses), score)

    def working(pair: int) -> Working:
        senses = best.a.item(pair), best.b.item(pair)
        if senses[0] < 0:
            return words.unknown(words.senses, pair)
        first, second = map(arabic if all(map(arabic, senses)) else english, senses)
        return {
            "senses": [show_synset(words.taxonomy, sense) for sense in senses],
            "matches": [
                {"a": word, "b": word, "score": 1.0} for word in dict.fromkeys(first) if word in second
            ],
        }

    return Scored(best.score, working)


@lru_cache(maxsize=2)
def english_gloss(taxonomy: Taxonomy) -> Gloss:
    """The content words of a synset's members, its definition and its parents' members."""
    skipped = frozenset(word_lists("lexicon_classes")["english"]["function_words"].split())

    @lru_cache(maxsize=1 << 14)
    def gloss(synset: int) -> list[str]:
        above = [word for parent in taxonomy.parents[synset] for word in taxonomy.words(parent)]
        found = re.findall(
            "[a-z0-9]+", " ".join([*taxonomy.words(synset), taxonomy.gloss(synset), *above]).lower()
        )
        return [word.removesuffix("s") for word in found if word not in skipped] or found

    return gloss


def overlaps(gloss: Gloss, a: Array, b: Array) -> Array:
    """The root of the overlap over the product of the glosses' lengths; NaN where a gloss is empty.

    A word counts where it first occurs, so it is in one shared phrase at most.
    """
    synsets, places = np.unique(np.concatenate([a, b]), return_inverse=True)
    numbers: dict[str, int] = {}
    glosses = Ragged.of(
        [
            [numbers.setdefault(word, len(numbers)) for word in dict.fromkeys(gloss(s))]
            for s in synsets.tolist()
        ]
    )
    listed = owners(np.diff(glosses.offsets)) << 32 | glosses.values
    order = np.argsort(listed)
    rows_a, rows_b = np.split(places, 2)
    lengths = glosses.lengths(rows_a)
    pair = owners(lengths)
    sought = rows_b[pair] << 32 | glosses.values[ranges(glosses.offsets[rows_a], lengths)]
    in_b = order.take(np.searchsorted(listed[order], sought), mode="clip")
    shared = np.flatnonzero(listed[in_b] == sought)
    goes_on = (np.diff(shared) == 1) & (np.diff(in_b[shared]) == 1) & (np.diff(pair[shared]) == 0)
    starts = np.flatnonzero(np.append(True, ~goes_on)[: len(shared)])
    squares = np.bincount(pair[shared[starts]], np.diff(starts, append=len(shared)) ** 2, len(a))
    products = lengths * glosses.lengths(rows_b)
    return np.sqrt(np.divide(squares, products, out=np.full(len(a), np.nan), where=products > 0))
