"""The sentences of the sources, indexed so that a claim meets only the few that may bear on it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from qa_rte.alignment.sentences import Language
from qa_rte.checking.clauses import Subject, Word, find_subject, opening_phrase, read_words
from qa_rte.checking.layout import Line, read_lines
from qa_rte.checking.markup import Page, Role
from qa_rte.checking.phrase import Phrase
from qa_rte.lazy import lazy
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.results import Evidence
from qa_rte.text.pieces import Piece

_SHORTLIST = 8
# A claim's rarest words are looked up until this many entries are read, so its cost has a bound.
_ENTRIES_READ = 2000
# A sentence is left off the shortlist if it shares under this much of what the best one does.
_WORTH_ALIGNING = 0.35
# How many sentences back a pronoun may reach for somebody who was not their subject.
_PRONOUN_REACH = 5
_LONGEST_TOPIC = 8
_EARLY = 3


@dataclass(eq=False)
class Sentence(Phrase):
    """Sentence number `place` of all the sources. If it refers back, its subject holds the earlier name.

    Its `topic` is its title, or else the opening phrase of its source.
    """

    source: int
    place: int
    evidence: Evidence
    line: Line
    subject: Subject
    topic: tuple[Word, ...]

    @lazy
    def pieces(self) -> list[Piece]:
        return [Piece(0, len(self.line.text), self.line.tokens)]

    @lazy
    def last_subject(self) -> tuple[Word, ...]:
        """The last name that any of its clauses is about."""
        names = (
            find_subject(self.words[clause.start : clause.stop]).name for clause in reversed(self.clauses)
        )
        return next(filter(None, names), ())

    @lazy
    def _own_topic(self) -> tuple[Word, ...]:
        """A sentence about another name is not about the topic, unless it speaks of it as الشركة, say."""
        lemmas = {word.lemma for word in self.topic}
        is_shown = any(
            word.lemma in lemmas and word.traits & Trait.DEFINITE and not word.is_name for word in self.words
        )
        return self.topic if is_shown or all(word.lemma in lemmas for word in self.subject.name) else ()

    def unsaid(self, lemmas: frozenset[int]) -> frozenset[int]:
        """Those of the lemmas that name what this sentence is about, if it leaves that to earlier words."""
        return lemmas & {word.lemma for word in self._understood(lemmas)} - self.lemmas

    def text_for(self, lemmas: frozenset[int]) -> str:
        """The sentence, with its unsaid subject or topic written in if these lemmas name it."""
        understood = self._understood(lemmas)
        name = " ".join(word.text for word in understood)
        if not name:
            return self.line.text
        # It is no subject where the sentence has another, or a pronoun on an early word stands for it.
        is_owner = any(word.traits & Trait.PRONOUN_SUFFIX for word in self.words[:_EARLY])
        if not self.subject.refers_back or is_owner:
            return f"{name}: {self.line.text}"
        opening, *rest = self.line.text.split(maxsplit=1)
        return " ".join([opening, name, *rest] if self.words[0].pos == Pos.VERB else [name, self.line.text])

    def _understood(self, lemmas: frozenset[int]) -> tuple[Word, ...]:
        missing = lemmas - self.lemmas
        candidates = (self._own_topic, self.subject.name if self.subject.refers_back else ())
        return next((words for words in candidates if any(word.lemma in missing for word in words)), ())


class Sources:
    def __init__(self, language: Language, texts: Sequence[str]) -> None:
        self.texts = texts
        self.sentences: list[Sentence] = []
        seen = set()
        for number, text in enumerate(texts):
            if text not in seen:
                seen.add(text)
                self.sentences += _sentences(language, number, text, len(self.sentences))
        self._places: dict[int, list[int]] = defaultdict(list)
        for place, sentence in enumerate(self.sentences):
            for key in _keys([*sentence.words, *sentence.subject.name, *sentence.topic]):
                self._places[key].append(place)

    def mentions(self, source: int, word: Word) -> bool:
        return not self._keys_by_source[source].isdisjoint(_keys([word]))

    def latest_subject(self, sentence: Sentence) -> tuple[Word, ...]:
        """The last name before a sentence that any clause was about."""
        earlier = self.sentences[max(sentence.place - _PRONOUN_REACH, 0) : sentence.place]
        return next(
            filter(None, (one.last_subject for one in earlier[::-1] if one.source == sentence.source)), ()
        )

    def shortlist(self, words: list[Word]) -> list[Sentence]:
        """The sentences that share the rarest words with a claim, and the neighbours of the first."""
        count = len(self.sentences)
        if count <= _SHORTLIST:
            return self.sentences
        entries = sorted((self._places[key] for key in sorted(_keys(words)) if key in self._places), key=len)
        if not entries:
            return self.sentences[:_SHORTLIST]
        lengths = np.minimum([len(places) for places in entries], _ENTRIES_READ)
        lengths = lengths[np.cumsum(lengths) - lengths < _ENTRIES_READ]
        read = [place for places in entries[: len(lengths)] for place in places[:_ENTRIES_READ]]
        places, owner = np.unique(read, return_inverse=True)
        scores = np.bincount(owner, np.repeat(np.log1p(count / lengths), lengths))
        order = np.argsort(-scores, kind="stable")[:_SHORTLIST]
        best = places[order[scores[order] >= _WORTH_ALIGNING * scores.max()]].tolist()
        return [
            self.sentences[at] for at in sorted({*best, max(best[0] - 1, 0), min(best[0] + 1, count - 1)})
        ]

    @lazy
    def _keys_by_source(self) -> dict[int, set[int]]:
        keys: dict[int, set[int]] = defaultdict(set)
        for sentence in self.sentences:
            keys[sentence.source] |= _keys(sentence.words)
        return keys


def _sentences(language: Language, source: int, text: str, before: int) -> list[Sentence]:
    page = Page(text)
    lines = read_lines(page)
    sentences: list[Sentence] = []
    name = topic = tuple[Word, ...]()
    for line, words in zip(lines, read_words(language, [line.tokens for line in lines]), strict=True):
        start, end = page.span(line.start, line.end)
        subject = find_subject(words)
        if subject.refers_back:
            subject = subject._replace(name=() if line.role is Role.CELL else name)
        if line.role is Role.HEADING:
            topic = tuple(word for word in words[:_LONGEST_TOPIC] if word.pos != Pos.PUNCT)
        evidence = Evidence(text[start:end], start, end)
        sentences.append(Sentence(words, source, before + len(sentences), evidence, line, subject, topic))
        if line.role is Role.HEADING:
            name = topic
        elif line.role is not Role.CELL:
            name = subject.name or name or opening_phrase(words)
            topic = topic or opening_phrase(words) or name
    return sentences


def _keys(words: list[Word]) -> set[int]:
    return {key for word in words if word.is_content for key in (word.lemma, word.root)}
