"""Compile the signatures of senses, and what each word brings to its neighbours' context.

A term is an Arabic entry or an English word. A context word brings its English translations too, so it
meets a sense's English gloss where the dictionary has no Arabic definition.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from qa_rte.arrays import Array, owners
from qa_rte.lexicon.compiler.glosses import English, plain
from qa_rte.lexicon.compiler.sparse import at_least, link_matrix, set_matrix
from qa_rte.lexicon.lexicon import Lexicon
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Analyzer, Trait
from qa_rte.senses.extra import ExtraDefinitions
from qa_rte.senses.overlap import compile_overlaps
from qa_rte.store.bundle import Bundle
from qa_rte.text.normalize import clean

# In the widened view a shared term is worth its rarity, in tenths of a nat, beyond that of a commonplace.
_COMMONPLACE = 3.5
_FULL_WORTH_TERMS = 12  # in longer signatures, which meet more words by chance, each term is worth less
# What a later sense has to make up: a fixed margin, and its odds against the first.
_MARGIN = 15
_PER_NAT_OF_ODDS = 20
_LONGEST_ODDS = 6.0
_TRANSLATIONS = 2
_TEXTS_AT_ONCE = 2000


def content_entries(texts: Sequence[str], lexicon: Lexicon, analyzer: Analyzer) -> list[list[int]]:
    """The known content words of each text."""
    found: list[list[int]] = []
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        sentences = [re.findall("[ء-ي]{2,}", clean(text)) for text in texts[start : start + _TEXTS_AT_ONCE]]
        readings = analyzer.read(sentences)
        entries = lexicon.entries(readings["lemma"], readings["pos"])
        entries[readings["traits"] & (Trait.STOP | Trait.NEGATOR) > 0] = 0
        rows = np.split(entries, np.cumsum([len(sentence) for sentence in sentences])[:-1])
        found += [row[row > 0].tolist() for row in rows]
    return found


class Signatures:
    def __init__(self, lexicon: Lexicon, analyzer: Analyzer, extra: ExtraDefinitions | None = None) -> None:
        self._lexicon, self._analyzer, self._extra = lexicon, analyzer, extra
        self._taxonomy = taxonomy = lexicon.taxonomy
        english = English(taxonomy)
        # A plural counts as its singular even where WordNet lists both.
        numbers = {word: number for number, word in enumerate(taxonomy.wordnet.senses)}
        self._english_width = len(numbers)

        @cache
        def term(word: str) -> int | None:
            base = english.base_form(word, numbers) if word not in english.function_words else None
            return numbers.get(base.removesuffix("s"), numbers[base]) if base and len(base) > 2 else None

        self._term = term

    def compile(self, method: str, *, strict: bool) -> Bundle:
        lexicon = self._lexicon
        senses = lexicon.strict_senses if strict else lexicon.senses
        counts = np.diff(senses.offsets)
        words = owners(counts)
        first = np.where(counts > 0, senses.values.take(senses.offsets[:-1], mode="clip"), -1).astype(
            np.int32
        )
        if strict:
            handicaps = np.zeros(len(words))
            rivals = np.ones(len(words), bool)
        else:
            shares = lexicon.sense_shares.values
            odds = shares[senses.offsets[words]] / shares
            handicaps = (senses.values != first[words]) * (_MARGIN + _PER_NAT_OF_ODDS * np.log(odds))
            rivals = odds <= _LONGEST_ODDS
        rivals &= np.bincount(words[rivals], minlength=len(lexicon))[words] > 1
        synsets = senses.values[rivals]

        bags = self.bags(method)
        signatures = self._pooled(synsets) if strict else self._weighted(synsets, bags)
        return {
            **compile_overlaps(signatures[synsets], np.bincount(words[rivals], minlength=len(lexicon)), bags),
            "first": first,
            "synsets": synsets,
            "handicaps": np.rint(handicaps[rivals]).astype(np.int16),
        }

    def bags(self, method: str) -> csr_array:
        """For each entry, the terms that it brings to a context."""
        lexicon = self._lexicon
        entries = range(len(lexicon))
        if method == "original":
            first = set_matrix(
                ([synset] if synset >= 0 else [] for synset in lexicon.first_senses), len(self._taxonomy)
            )
            arabic = self._definitions(np.arange(1, len(lexicon)), slice(None))
            english = first @ self._glosses(lexicon.first_senses[lexicon.first_senses >= 0])
        else:
            arabic = set_matrix(([entry] if entry else [] for entry in entries), len(lexicon))
            translations = (
                [plain(gloss) for gloss in lexicon.glosses(entry)[:_TRANSLATIONS]] if synset >= 0 else []
                for entry, synset in enumerate(lexicon.first_senses.tolist())
            )
            english = set_matrix(map(self._english_terms, translations), self._english_width)
        return csr_array(hstack([arabic, english]))

    def _pooled(self, synsets: Array) -> csr_array:
        """The pooled Arabic definitions of each synset's members, or else its English gloss."""
        members = self._members()
        arabic = self._arabic(members, synsets, slice(None))
        undefined = synsets[np.diff(arabic.indptr)[synsets] == 0]
        return csr_array(hstack([arabic, self._glosses(undefined)]))

    def _weighted(self, synsets: Array, bags: csr_array) -> csr_array:
        """Each synset's gloss and parents, and the first definition of members that mostly mean it."""
        lexicon, size = self._lexicon, len(self._taxonomy)
        members = self._members().tocoo()
        members.data *= lexicon.first_senses[members.col] == members.row
        arabic = self._arabic(at_least(members, 1), synsets, slice(1))
        parents = link_matrix(self._taxonomy.parents, size)
        above = self._of_synsets(
            self._taxonomy.parents.take(synsets)[0], lambda s: self._taxonomy.words(s)[:2]
        )
        terms = at_least(hstack([arabic, self._glosses(synsets) + parents @ above]), 1)[synsets]

        # A term is as common as its commoner side: among signatures, or among what words bring.
        share = np.maximum(terms.mean(axis=0), bags.mean(axis=0))
        worth = np.maximum(-np.log(np.maximum(share, 1 / 3000)) - _COMMONPLACE, 0)
        dilution = np.sqrt(_FULL_WORTH_TERMS / np.maximum(np.diff(terms.indptr), _FULL_WORTH_TERMS))
        weights = csr_array(diags_array(dilution) @ terms @ diags_array(10 * worth)).rint()
        weights.eliminate_zeros()
        rows = np.zeros(size, np.int64)
        rows[synsets] = np.arange(len(synsets))
        return weights[rows]

    def _members(self) -> csr_array:
        """Synsets by their members in Arabic WordNet, less the roots, which have no first sense."""
        is_lemma = diags_array((self._lexicon.first_senses >= 0).astype(np.float32))
        return csr_array((is_lemma @ link_matrix(self._lexicon.strict_senses, len(self._taxonomy))).T)

    def _arabic(self, members: csr_array, synsets: Array, which: slice) -> csr_array:
        pooled = members @ self._definitions(np.unique(members[synsets].indices), which)
        if extra := self._extra:
            wanted = np.unique(synsets)
            pooled += self._read(
                wanted, [" ".join(extra.of_synset(s)) for s in wanted.tolist()], len(self._taxonomy)
            )
        return at_least(pooled, 1)

    def _definitions(self, entries: Array, which: slice) -> csr_array:
        lexicon, texts = self._lexicon, []
        for entry in entries.tolist():
            lemma = lexicon.lemma(entry)
            own = (
                lexicon.dictionary.definitions(lemma)[which]
                if lexicon.pos[entry] in (Pos.NOUN, Pos.ADJ)
                else []
            )
            texts.append(" ".join([*own, *(self._extra.of_lemma(lemma)[which] if self._extra else ())]))
        return self._read(entries, texts, len(lexicon))

    def _read(self, rows: Array, texts: list[str], height: int) -> csr_array:
        found = dict(zip(rows.tolist(), content_entries(texts, self._lexicon, self._analyzer), strict=True))
        return set_matrix((found.get(row, ()) for row in range(height)), len(self._lexicon))

    def _glosses(self, synsets: Array) -> csr_array:
        return self._of_synsets(
            synsets, lambda synset: [self._taxonomy.gloss(synset), *self._taxonomy.words(synset)]
        )

    def _of_synsets(self, synsets: Array, texts: Callable[[int], list[str]]) -> csr_array:
        found = {synset: self._english_terms(texts(synset)) for synset in np.unique(synsets).tolist()}
        return set_matrix((found.get(row, ()) for row in range(len(self._taxonomy))), self._english_width)

    def _english_terms(self, texts: Iterable[str]) -> list[int]:
        terms = map(self._term, re.findall("[a-z]+", " ".join(texts).lower()))
        return [term for term in terms if term is not None]
