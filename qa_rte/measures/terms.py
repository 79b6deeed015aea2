"""A word or phrase given with no context, and all that it may be."""

from dataclasses import dataclass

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

    @property
    def is_phrase(self) -> bool:
        return " " in self.text

    def is_same(self, other: "Term") -> bool:
        return bool(self.text) and (fold(self.text) == fold(other.text) or self.lemma == other.lemma)


def read_term(language: Language, text: str) -> Term:
    lexicon = language.lexicon
    tokens = list(filter(is_word, split_tokens(clean(text))))
    if not tokens:
        return Term("", "", "", "", (), ())
    words = language.analyzer.describe(tokens)
    content = sorted(
        [word for word in words if not word.traits & Trait.STOP] or words, key=lambda word: word.zipf
    )
    written = " ".join(tokens)
    bare = written.removeprefix(words[0].prefix)
    return Term(
        written,
        bare,
        " ".join(word.lemma for word in words),
        content[0].root or content[0].lemma,
        _entries(lexicon, written) or (_entries(lexicon, bare) if len(tokens) > 1 else ()),
        tuple(lexicon.entry(word.lemma, word.pos) for word in content),
    )


def _entries(lexicon: Lexicon, lemma: str) -> tuple[int, ...]:
    return tuple(filter(None, dict.fromkeys(lexicon.entry(lemma, pos) for pos in _OPEN_CLASSES)))
