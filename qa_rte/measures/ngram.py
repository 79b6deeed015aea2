"""N-grams with synonyms (Al-Mahmoud and Sharieh 2022)."""

from collections.abc import Callable
from functools import partial

import numpy as np

from qa_rte.alignment.hungarian import Matching
from qa_rte.arrays import Array
from qa_rte.lexicon.pos import Pos
from qa_rte.measures.scored import Scored, Working
from qa_rte.measures.text_pairs import TextPairs
from qa_rte.morphology.reading import Trait
from qa_rte.text.normalize import fold

# Arabic grammar counts adjectives and names among the nouns.
_KEPT = (Pos.NOUN, Pos.VERB, Pos.ADJ, Pos.NAME)
_DROPPED = Trait.STOP | Trait.NEGATOR | Trait.LATIN


def similarity_value(unigrams: Array, bigrams: Array, length: Array) -> Array:
    """The paper's SSV from the matches and the larger number of distinct roots."""
    length = length.clip(1)
    return 0.75 * (bigrams / (length / 2)).clip(max=1) + 0.25 * (unigrams / length).clip(max=1)


def ngram(texts: TextPairs, synonym_weight: float = 1) -> Scored:
    sentences = texts.sentences
    tokens = np.flatnonzero(np.isin(sentences.token_pos, _KEPT) & (sentences.token_traits & _DROPPED == 0))
    roots = sentences.readings["root"]
    are_synonyms = _synonym_test(texts, tokens) if synonym_weight else lambda a, b: 0

    def match(a: Array, b: Array) -> Array:
        return np.maximum(roots[a] == roots[b], synonym_weight * are_synonyms(a, b))

    following = np.zeros(len(roots), np.int64)
    following[tokens[:-1]] = tokens[1:]
    starts = tokens[:-1][np.diff(sentences.token_sentence[tokens]) == 0]
    distinct = texts.firsts(tokens, roots)
    unigrams, unigram_matches = _matched(texts, distinct, match)
    bigrams, _ = _matched(
        texts,
        texts.firsts(starts, roots, roots[following]),
        lambda a, b: np.minimum(match(a, b), match(following[a], following[b])),
    )
    lengths = texts.counts(distinct).max(axis=0)

    def working(pair: int) -> Working:
        parts = {"unigrams": unigrams.item(pair), "bigrams": bigrams.item(pair), "length": lengths.item(pair)}
        return {"parts": parts, "matches": unigram_matches(pair)}

    return Scored(np.where(lengths > 0, similarity_value(unigrams, bigrams, lengths), np.nan), working)


def _matched(
    texts: TextPairs, tokens: Array, match: Callable[[Array, Array], Array]
) -> tuple[Array, Callable[[int], list[Working]]]:
    """For each pair, the most n-grams that can be matched, each at most once. They start at `tokens`."""
    grid, pairs = texts.grid(tokens)
    totals = np.zeros(len(texts.pairs))
    if not len(pairs):
        return totals, lambda pair: []
    cells = match(*grid.sides(tokens)).astype(np.float64)
    matching = Matching(grid, cells)
    totals[pairs] = matching.total(cells[matching.cells])
    links = partial(texts.links, matching, tokens, cells)
    return totals, lambda pair: links(int(np.searchsorted(pairs, pair))) if pair in pairs else []


def _synonym_test(texts: TextPairs, tokens: Array) -> Callable[[Array, Array], Array]:
    """Whether two tokens are listed together, by their lemmas or as written."""
    sentences, synonyms = texts.sentences, texts.knowledge.synonyms()
    kinds: dict[tuple[str, str], int] = {}
    kind = np.zeros(len(sentences.tokens), np.int64)
    readings = sentences.readings[tokens]
    entries = sentences.language.lexicon.entries(readings["lemma"], readings["pos"])
    for token, entry in zip(tokens.tolist(), entries.tolist(), strict=True):
        # Words that the lexicon lacks, such as a field's own terms, may still be in the user's list.
        lemma = sentences.language.lexicon.lemma(entry) or texts.knowledge.term(sentences.tokens[token]).lemma
        kind[token] = kinds.setdefault((sentences.folded[token], fold(lemma)), len(kinds))
    spelled: dict[str, list[int]] = {}
    for spellings, number in kinds.items():
        for spelling in spellings:
            spelled.setdefault(spelling, []).append(number)
    listed = [
        a << 32 | b
        for spelling, numbers in spelled.items()
        for synonym in synonyms(spelling)
        for b in spelled.get(fold(synonym), ())
        for a in numbers
    ]
    return lambda a, b: np.isin(kind[a] << 32 | kind[b], listed)
