"""A word or phrase given with no context, and all that it may be."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from qa_rte.alignment.sentences import Language
from qa_rte.lexicon import Lexicon
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.text.normalize import clean, fold
from qa_rte.text.tokens import is_word, split_tokens

_OPEN_CLASSES = (Pos.NOUN, Pos.VERB, Pos.ADJ, Pos.ADV, Pos.NAME)


@dataclass(frozen=True)
class Term:
    text: str  # cleaned, without punctuation
    bare: str  # less the first word's conjunction, preposition and article
    lemma: str
    root: str  # of the rarest content word
    as_written: tuple[int, ...]  # the entries that the text is the lemma of
    as_read: tuple[
        int, ...
    ]  # the entry of each content word as the analyser reads it, or 0; the rarest first
    otherwise: tuple[int, ...]  # for one word, the entries of its next likeliest lemma

    @property
    def is_phrase(self) -> bool:
        return " " in self.text

    @property
    def entries(self) -> tuple[int, ...]:
        """The entries of the whole text: as it is written, then as it is read."""
        return self.as_written + (() if self.is_phrase else self.as_read)

    def is_same(self, other: "Term") -> bool:
        return bool(self.text) and (fold(self.text) == fold(other.text) or self.lemma == other.lemma)


def read_term(language: Language, text: str) -> Term:
    lexicon = language.lexicon
    tokens = list(filter(is_word, split_tokens(clean(text))))
    if not tokens:
        return Term("", "", "", "", (), (), ())
    words = language.analyzer.describe(tokens)
    content = sorted(
        [word for word in words if not word.traits & Trait.STOP] or words, key=lambda word: word.zipf
    )
    written = " ".join(tokens)
    bare = written.removeprefix(words[0].prefix)
    other = (
        language.analyzer.read([tokens])["other_lemma"].repeat(len(_OPEN_CLASSES))
        if len(tokens) == 1
        else None
    )
    return Term(
        written,
        bare,
        " ".join(word.lemma for word in words),
        content[0].root or content[0].lemma,
        _entries(lexicon, written) or (_entries(lexicon, bare) if len(tokens) > 1 else ()),
        tuple(lexicon.entry(word.lemma, word.pos) for word in content),
        () if other is None else _distinct(lexicon.entries(other, np.array(_OPEN_CLASSES)).tolist()),
    )


def _entries(lexicon: Lexicon, lemma: str) -> tuple[int, ...]:
    return _distinct(lexicon.entry(lemma, pos) for pos in _OPEN_CLASSES)


def _distinct(entries: Iterable[int]) -> tuple[int, ...]:
    return tuple(filter(None, dict.fromkeys(entries)))
