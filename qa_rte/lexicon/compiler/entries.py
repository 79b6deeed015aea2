"""Gather the entries and their spellings from every source."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from qa_rte.arrays import Array
from qa_rte.lexicon.buckwalter import Morpheme, read_morphemes
from qa_rte.lexicon.dictionary import query
from qa_rte.lexicon.places import Place, read_places
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.tables import unpack_rows
from qa_rte.lexicon.taxonomy import Taxonomy
from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import fold, key

# Where to look when a lemma lacks the part of speech that was asked for.
_FALLBACKS = {
    Pos.NOUN: (Pos.NOUN, Pos.ADJ, Pos.NAME, Pos.ADV, Pos.VERB),
    Pos.VERB: (Pos.VERB, Pos.NOUN, Pos.ADJ),
    Pos.ADJ: (Pos.ADJ, Pos.NOUN, Pos.ADV, Pos.NAME, Pos.VERB),
    Pos.ADV: (Pos.ADV, Pos.ADJ, Pos.NOUN),
    Pos.NAME: (Pos.NAME, Pos.NOUN, Pos.ADJ),
    Pos.NUMBER: (Pos.NOUN, Pos.ADJ),
}
_VOWELS = str.maketrans("َُِّ", "aui~")
_NEXT_GLOSS = 0.75  # a row lists its commonest translation first
_NEXT_HOMONYM = 0.4
_OTHER_ROW = 0.25  # plural and feminine rows, where their glosses differ
_TRANSLATED = 0.4  # the trust in the verbs that Arabic WordNet added in bulk
_UNSEEN_COUNT = 30
_BY_COUNT = 0.7  # below 1, because the counts come from one kind of text, tagged by machine


@dataclass
class Entry:
    number: int
    lemma: str
    pos: Pos
    count: int = 0  # in the dictionary's corpus of a billion words
    roots: set[str] = field(default_factory=set)
    glosses: dict[str, float] = field(default_factory=dict)  # with their weights
    strict: list[int] = field(default_factory=list)  # Arabic WordNet's synsets for the folded lemma
    attested: dict[int, float] = field(default_factory=dict)  # how many wordnets list it in each synset
    place: Place | None = None
    senses: dict[int, float] = field(default_factory=dict)  # with their shares, largest first
    loose: set[int] = field(default_factory=set)  # senses that are only those of a phrase's head word

    @property
    def exact_senses(self) -> dict[int, float]:
        return (
            {}
            if self.first_sense in self.loose
            else {s: x for s, x in self.senses.items() if s not in self.loose}
        )

    @property
    def first_sense(self) -> int:
        return next(iter(self.senses), -1)

    def ranked_glosses(self) -> list[str]:
        return sorted(self.glosses, key=self.glosses.__getitem__, reverse=True)


class Entries:
    def __init__(self, taxonomy: Taxonomy) -> None:
        self.all = [Entry(0, "", Pos.PARTICLE)]
        self.by_lemma: dict[str, dict[Pos, Entry]] = {}
        self._by_root: dict[str, dict[Pos, Entry]] = {}
        self._by_folded: dict[str, list[str]] = defaultdict(list)
        self._taxonomy = taxonomy
        self._add_buckwalter()
        self._add_places()
        members, translated, extension = (
            unpack_rows(taxonomy.wordnet.arabic[name]) for name in ("members", "translated", "extension")
        )
        older = [[w for w in words if w not in weak] for words, weak in zip(members, translated, strict=True)]
        for rows, trust in ((older, 1), (extension, 1), (translated, _TRANSLATED)):
            self._add_wordnet(rows, trust)
        for name in " ".join(word_lists("lexicon_classes")["names"].values()).split():
            self.name(name)
        self._add_strict_senses()
        self._add_roots()

    def spelled(self, word: str) -> dict[Pos, Entry]:
        """The entries of a word as written, else those of its commonest other spelling."""
        if word in self.by_lemma:
            return self.by_lemma[word]
        spellings = [self.by_lemma[lemma] for lemma in self._by_folded.get(fold(word), ())]
        return max(spellings, key=lambda found: sum(entry.count for entry in found.values()), default={})

    def name(self, word: str) -> Entry:
        """The entry of a name, made if there is none."""
        return self.spelled(word).get(Pos.NAME) or self._entry(word, Pos.NAME)

    def lemma_index(self) -> tuple[Array, Array]:
        index = {}
        for lemma, found in self.by_lemma.items():
            if Pos.NAME in found:
                other = lemma[2:] if lemma.startswith("ال") and len(lemma) > 4 else f"ال{lemma}"
                index[other] = index[fold(other)] = {Pos.NAME: found[Pos.NAME]}
        for word in (*self._by_folded, *self.by_lemma):
            index[word] = index.get(word, {}) | self.spelled(word)
        return _index(index)

    def root_index(self) -> tuple[Array, Array]:
        return _index(
            {root.replace("ء", hamza): found for hamza in "اأء" for root, found in self._by_root.items()}
        )

    def _new(self, lemma: str, pos: Pos) -> Entry:
        self.all.append(Entry(len(self.all), lemma, pos))
        return self.all[-1]

    def _entry(self, lemma: str, pos: Pos) -> Entry:
        if lemma not in self.by_lemma:
            self.by_lemma[lemma] = {}
            self._by_folded[fold(lemma)].append(lemma)
        if pos not in self.by_lemma[lemma]:
            self.by_lemma[lemma][pos] = self._new(lemma, pos)
        return self.by_lemma[lemma][pos]

    def _add_buckwalter(self) -> None:
        counts = _lemma_counts()
        rows: dict[tuple[str, Pos], list[Morpheme]] = defaultdict(list)
        for row in read_morphemes("dictStems"):
            rows[row.lemma_id, row.pos].append(row)
        homonyms: dict[tuple[str, str, Pos], int] = defaultdict(int)
        for (lemma_id, pos), (first, *others) in rows.items():
            if pos == Pos.PARTICLE or not first.lemma:
                continue
            entry = self._entry(first.lemma, pos)
            vowelled = (fold(first.lemma), _vowels(re.split("[-_]", lemma_id)[0]), pos)
            count = counts.get((*vowelled[:2], _kind(pos)), 0)
            weight = (count + _UNSEEN_COUNT) ** _BY_COUNT * _NEXT_HOMONYM ** homonyms[vowelled]
            homonyms[vowelled] += 1
            entry.count = max(entry.count, count)
            entry.roots.add(first.root or first.lemma)
            weights = {}
            # A passive row's gloss would blur who does what.
            for row in (*(row for row in others if "Pass" not in row.category), first):
                for rank, gloss in enumerate(filter(None, map(str.strip, row.gloss.split(";")))):
                    weights[gloss] = weight * _NEXT_GLOSS**rank * (1 if row is first else _OTHER_ROW)
            for gloss, share in weights.items():
                entry.glosses[gloss] = entry.glosses.get(gloss, 0) + share

    def _add_places(self) -> None:
        """A city's name counts only if it is no other word, or if the tables give the same city."""
        places = read_places()
        by_english = {place.english: place for place in reversed(places)}
        for entry in self.all:
            if entry.pos == Pos.NAME:
                named = (by_english.get(gloss.split(" (")[0].lower()) for gloss in entry.ranked_glosses()[:2])
                entry.place = next(
                    (p for p in named if p and (p.kind == "country" or _names(p, entry))), None
                )
        for place in places:
            for name in place.arabic:
                known = self.spelled(name) or self.spelled(name.removeprefix("ال"))
                if place.kind == "country" or not known:
                    entry = self.name(name)
                    entry.place = place
                    entry.glosses = entry.glosses or {place.english.title(): 1}

    def _add_wordnet(self, rows: list[list[str]], trust: float) -> None:
        for synset, words in enumerate(rows):
            pos = (
                Pos.NAME if words and self._taxonomy.is_instance[synset] else Pos(self._taxonomy.pos[synset])
            )
            for word in words:
                known = self.spelled(word) or self.spelled(word.removeprefix("ال"))
                wanted = (Pos.ADJ, Pos.NOUN) if pos == Pos.ADJ else (pos,)
                entry = next((known[pos] for pos in wanted if pos in known), None)
                # A stray wordnet row must not hide the entry that the lemma would fall back to.
                if entry is None and not any(
                    other.glosses and _kind(other.pos) == _kind(pos) for other in known.values()
                ):
                    entry = self._entry(word, pos)
                if entry is not None:
                    entry.attested[synset] = entry.attested.get(synset, 0) + trust

    def _add_strict_senses(self) -> None:
        synsets: dict[str, list[int]] = defaultdict(list)
        for synset, words in enumerate(unpack_rows(self._taxonomy.wordnet.arabic["members"])):
            for word in words:
                synsets[fold(word)].append(synset)
                if not self.spelled(word):
                    # An entry under the form with the article, which was merged with the bare lemma.
                    synsets[fold(word.removeprefix("ال"))].append(synset)
        for entry in self.all:
            entry.strict = self._by_count(synsets.get(fold(entry.lemma), []), entry.pos)

    def _add_roots(self) -> None:
        synsets: dict[str, list[int]] = defaultdict(list)
        for synset, roots in enumerate(unpack_rows(self._taxonomy.wordnet.arabic["roots"])):
            for root in roots:
                synsets[re.sub("[أإآؤئ]", "ء", root)].append(synset)
        for root, listed in synsets.items():
            for pos in (Pos.NOUN, Pos.VERB):
                if senses := self._by_count(listed, pos):
                    entry = self._by_root.setdefault(root, {})[pos] = self._new(root, pos)
                    entry.strict = senses

    def _by_count(self, synsets: list[int], pos: Pos) -> list[int]:
        """The synsets that fit a part of speech, the most often tagged first."""
        if not synsets:
            return []
        order = (Pos.VERB,) if pos == Pos.VERB else (pos, Pos.NOUN, Pos.ADJ, Pos.ADV)
        fitting = ({synset for synset in synsets if self._taxonomy.pos[synset] == wanted} for wanted in order)
        counts = self._taxonomy.tagged_counts
        return sorted(next(filter(None, fitting), ()), key=lambda synset: (-counts[synset], synset))


def _names(place: Place, entry: Entry) -> bool:
    return fold(entry.lemma) in (
        spelling for name in place.arabic for spelling in (fold(name), fold(name)[2:])
    )


def _lemma_counts() -> dict[tuple[str, str, str], int]:
    counts: dict[tuple[str, str, str], int] = defaultdict(int)
    kinds = {"verb": "verb", "noun_prop": "name"}
    for vowelled, lemma, kind, count in query(
        "wordfreq", "SELECT vocalized, unvocalized, word_type, freq FROM wordfreq"
    ):
        counts[fold(lemma), _vowels(vowelled.translate(_VOWELS)), kinds.get(kind, "nominal")] += count
    return counts


def _vowels(spelling: str) -> str:
    """The short vowels and doublings, by which the two sources' homographs are matched."""
    return re.sub("[^aui~]", "", re.sub("a(?=[Aا])|^[{ا]i", "", spelling)).replace("a~", "~a")


def _kind(pos: Pos) -> str:
    return "verb" if pos == Pos.VERB else "name" if pos == Pos.NAME else "nominal"


def _index(words: dict[str, dict[Pos, Entry]]) -> tuple[Array, Array]:
    """Sorted keys, and for each, after a row of zeros, its entry under every part of speech."""
    keys = np.array([key(word) for word in words], np.uint64)
    own = np.zeros((len(words), len(Pos)), np.int32)
    for row, found in enumerate(words.values()):
        for pos, entry in found.items():
            own[row, pos] = entry.number
    table = np.zeros_like(own)
    for pos, fallbacks in _FALLBACKS.items():
        for fallback in fallbacks:
            table[:, pos] = np.where(table[:, pos], table[:, pos], own[:, fallback])
    order = np.argsort(keys)
    return keys[order], np.vstack([np.zeros_like(table[:1]), table[order]])
