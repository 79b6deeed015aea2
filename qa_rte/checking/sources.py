"""The sentences of the sources, indexed so that a claim meets only the few that may bear on it."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from qa_rte.alignment.sentences import Language
from qa_rte.checking.clauses import Subject, Word, clause_starts, find_subject, opening_phrase, read_words
from qa_rte.features.hypotheses import LONGEST_SENTENCE
from qa_rte.lexicon.pos import Pos
from qa_rte.results import Evidence
from qa_rte.text.normalize import OffsetMap, clean
from qa_rte.text.pieces import Piece, split_pieces

_SHORTLIST = 8
# A claim's rarest words are looked up until this many entries are read, so its cost has a bound.
_ENTRIES_READ = 2000


class Sentence(NamedTuple):
    """A sentence of source number `source`. If it refers back, its subject holds the earlier name."""

    source: int
    evidence: Evidence
    pieces: list[Piece]
    words: list[Word]
    subject: Subject
    latest: tuple[Word, ...]  # the last name before it that any clause was about

    def unsaid(self, lemmas: set[int]) -> set[int]:
        """Those of the lemmas that name this sentence's subject, if it leaves that to an earlier one."""
        named = lemmas & {word.lemma for word in self.subject.name}
        return named - {word.lemma for word in self.words} if self.subject.refers_back else set()

    def text_for(self, lemmas: set[int]) -> str:
        """The sentence, with its unsaid subject written in if these lemmas name it."""
        text = self.evidence.text
        if not self.unsaid(lemmas):
            return text
        name = " ".join(word.text for word in self.subject.name)
        opening, *rest = text.split(maxsplit=1)
        return " ".join([opening, name, *rest] if self.words[0].pos == Pos.VERB else [name, text])


class Sources:
    def __init__(self, language: Language, texts: list[str]) -> None:
        self.texts = texts
        self.sentences: list[Sentence] = []
        seen = set()
        for number, text in enumerate(texts):
            if text not in seen:
                seen.add(text)
                self.sentences += _sentences(language, number, text)
        places = defaultdict(list)
        for place, sentence in enumerate(self.sentences):
            for key in _keys([*sentence.words, *sentence.subject.name]):
                places[key].append(place)
        self._held = {(one.source, key) for one in self.sentences for key in _keys(one.words)}
        self._places = {key: np.array(found[:_ENTRIES_READ]) for key, found in places.items()}

    def mentions(self, source: int, word: Word) -> bool:
        return any((source, key) in self._held for key in _keys([word]))

    def shortlist(self, words: list[Word]) -> list[int]:
        """The sentences that share the rarest words with a claim, and the neighbours of the first."""
        count = len(self.sentences)
        if count <= _SHORTLIST:
            return list(range(count))
        entries = sorted((self._places[key] for key in _keys(words) if key in self._places), key=len)
        lengths = np.array([len(places) for places in entries])
        lengths = lengths[np.cumsum(lengths) - lengths < _ENTRIES_READ]
        if not entries:
            return list(range(_SHORTLIST))
        places, owner = np.unique(np.concatenate(entries[: len(lengths)]), return_inverse=True)
        scores = np.bincount(owner, np.repeat(np.log1p(count / lengths), lengths))
        best = places[np.argsort(-scores, kind="stable")[:_SHORTLIST]].tolist()
        return sorted({*best, max(best[0] - 1, 0), min(best[0] + 1, count - 1)})


def _sentences(language: Language, source: int, text: str) -> list[Sentence]:
    offsets, pieces = OffsetMap(text), split_pieces(clean(text), LONGEST_SENTENCE)
    sentences = []
    name = latest = tuple[Word, ...]()
    for piece, words in zip(pieces, read_words(language, [piece.tokens for piece in pieces]), strict=True):
        start, end = offsets.span(piece.start, piece.end)
        subject = find_subject(words)
        subject = subject._replace(name=name) if subject.refers_back else subject
        name = subject.name or name or opening_phrase(words)
        sentences.append(
            Sentence(source, Evidence(text[start:end], start, end), [piece], words, subject, latest)
        )
        for first, last in pairwise([*clause_starts(words), len(words)]):
            latest = find_subject(words[first:last]).name or latest
    return sentences


def _keys(words: list[Word]) -> list[int]:
    return sorted({key for word in words if word.is_content for key in (word.lemma, word.root)})
