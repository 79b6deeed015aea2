"""NasTa (Al-Marsoomi 2015): the cosine of weighted word matches over a joint word set, and word order."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from qa_rte.alignment.grid import Grid
from qa_rte.arrays import Array, offsets_of
from qa_rte.lexicon.closest import keep, select
from qa_rte.lexicon.pos import Pos
from qa_rte.measures.scored import Scored, Working
from qa_rte.measures.text_pairs import TextPairs
from qa_rte.senses.awsad import SIMILARITY_FLOOR, Awsad
from qa_rte.senses.kalta import Kalta

_CORPUS_SIZE = 1e9


def word_weight(zipf: Array) -> Array:
    """`1 - log(n + 1) / log(N + 1)`, from ten times the logarithm of the count in a billion words."""
    return 1 - np.log1p(10 ** (zipf / 10) * (zipf > 0)) / np.log1p(_CORPUS_SIZE)


def semantic_similarity(s1: Array, s2: Array, pairs: Array) -> Array:
    """The cosine of two vectors. Those of many pairs are joined, and `pairs` says whose each entry is."""
    return np.bincount(pairs, s1 * s2) / (_norms(s1, pairs) * _norms(s2, pairs)).clip(1e-12)


def order_similarity(r1: Array, r2: Array, pairs: Array) -> Array:
    return 1 - _norms(r1 - r2, pairs) / _norms(r1 + r2, pairs)


class _Nearest(NamedTuple):
    """Words of one text, each with its best match in the other."""

    word: Array
    match: Array
    score: Array
    is_shared: Array


@dataclass(frozen=True)
class Nasta:
    """NasTa-A without a `window`; NasTa-F, which minds parts of speech and chooses senses, with one."""

    delta: float = 1  # the weight of meaning; word order has the rest
    order_threshold: float = 0
    window: int | None = None
    traditional: bool = False  # adjectives and adverbs count as nouns

    def __call__(self, texts: TextPairs) -> Scored:
        sentences = texts.sentences
        tokens, pos = np.flatnonzero(texts.is_word), self.parts_of_speech(sentences.token_pos)
        place = np.cumsum(texts.is_word)
        place -= offsets_of(texts.is_word)[sentences.token_offsets[sentences.token_sentence]]
        words = texts.firsts(tokens, texts.forms, pos)
        grid, _ = texts.grid(words)
        a, b = grid.sides(words)

        comparable = pos[a] == pos[b]
        same_word = comparable & (texts.forms[a] == texts.forms[b])
        lemmas = sentences.readings["lemma"]
        scores = np.zeros(len(a))
        scores[comparable] = self.likeness(texts, pos, a[comparable], b[comparable])
        scores[scores <= SIMILARITY_FLOOR] = 0
        scores[same_word | comparable & (lemmas[a] == lemmas[b])] = 1

        rows, columns = _nearest(grid, a, b, scores, same_word)
        # The joint set: the first text's words, then those of the second that are new.
        columns = _Nearest(*(field[~columns.is_shared] for field in columns))
        word, match, score, _ = (np.concatenate(fields) for fields in zip(rows, columns, strict=True))
        pairs, in_second = np.divmod(sentences.token_sentence[word], 2)
        weight = word_weight(sentences.readings["zipf"].astype(np.float64))

        def by_text(own: Array, matched: Array) -> tuple[Array, Array]:
            return np.where(in_second, matched, own), np.where(in_second, own, matched)

        meaning = semantic_similarity(
            *by_text(weight[word] ** 2, score * weight[word] * weight[match]), pairs
        )
        order = order_similarity(*by_text(place[word], place[match] * (score > self.order_threshold)), pairs)

        def working(pair: int) -> Working:
            shown = (pairs == pair) & (score > 0)
            matches = texts.matches(*(side[shown] for side in (*by_text(word, match), score)))
            parts = {"meaning": meaning.item(pair)} | ({"order": order.item(pair)} if self.delta < 1 else {})
            return {"parts": parts, "matches": list({(m["a"], m["b"]): m for m in matches}.values())}

        return Scored(self.delta * meaning + (1 - self.delta) * order, working)

    def parts_of_speech(self, pos: Array) -> Array:
        if self.window is None:
            return np.full_like(pos, Pos.NOUN)
        return np.where(
            np.isin(pos, (Pos.NAME, Pos.ADJ, Pos.ADV) if self.traditional else Pos.NAME), Pos.NOUN, pos
        )

    def likeness(self, texts: TextPairs, pos: Array, a: Array, b: Array) -> Array:
        """The word similarity of each two tokens."""
        sentences, kalta = texts.sentences, texts.knowledge.kalta()
        lexicon = sentences.language.lexicon
        entries = lexicon.entries(sentences.readings["lemma"], pos) * np.isin(pos, (Pos.NOUN, Pos.VERB))
        if self.window is None:
            return _closest_nouns(kalta, texts, entries[a], entries[b])
        senses = Awsad(lexicon, kalta, self.window).choose(entries, sentences.token_offsets)
        known = (senses[a] >= 0) & (senses[b] >= 0)
        scores = np.zeros(len(a))
        scores[known] = kalta.between_senses(senses[a[known]], senses[b[known]])
        return scores


def _closest_nouns(kalta: Kalta, texts: TextPairs, a: Array, b: Array) -> Array:
    senses = texts.knowledge.language.lexicon.strict_senses
    nouns = keep(senses, kalta.taxonomy.pos[senses.values] == Pos.NOUN)
    distinct, places = np.unique(a.astype(np.int64) << 32 | b, return_inverse=True)
    route = kalta.nouns(select(nouns, distinct >> 32), select(nouns, distinct & 0xFFFFFFFF))
    return kalta.noun_decay(route.length, route.depth)[places]


def _nearest(grid: Grid, a: Array, b: Array, scores: Array, same_word: Array) -> list[_Nearest]:
    """The best cell of each row and of each column: the word itself, else the first of the likest."""
    found = []
    for lines, word, match in ((grid.across(np.arange(len(grid.row_word))), a, b), (grid.cell_column, b, a)):
        order = np.lexsort((-scores - same_word, lines))
        cells = order[offsets_of(np.bincount(lines))[:-1]]
        found.append(_Nearest(word[cells], match[cells], scores[cells], same_word[cells]))
    return found


def _norms(values: Array, pairs: Array) -> Array:
    return np.sqrt(np.bincount(pairs, values**2))
