"""What an analyser says about a token, and the interface that every analyser has."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, Protocol

import numpy as np

from qa_rte.arrays import Array
from qa_rte.lexicon.pos import Pos


class Trait(IntEnum):
    """Bits of a reading's `traits`."""

    STOP = 1 << 0  # function words, light verbs such as كان, and punctuation; never a negator
    NEGATOR = 1 << 1
    UNKNOWN = 1 << 2  # not in the tables: most often a name or a loan word
    LATIN = 1 << 3
    DEFINITE = 1 << 4  # has the article
    CONJUNCTION = 1 << 5  # has و or ف
    WITH_BI = 1 << 6
    WITH_LI = 1 << 7
    WITH_KA = 1 << 8
    PRONOUN_SUFFIX = 1 << 9
    FEMININE = 1 << 10
    PLURAL = 1 << 11
    DUAL = 1 << 12
    PAST = 1 << 13
    FUTURE = 1 << 14  # has س
    PASSIVE = 1 << 15
    SPEAKER = 1 << 16  # a verb in the first or second person
    MAYBE_NAME = 1 << 17  # some likely reading of the word is a name
    MAYBE_VERB = 1 << 18  # some likely reading of the word is a verb
    COLLOQUIAL = 1 << 19  # a verb form that only the dialects have: بيحب


# Words are held as `text.normalize.key` numbers, so that equal words are equal in any batch.
READING = np.dtype(
    [
        ("form", np.uint64),  # the word in its standard spelling, less conjunction and preposition
        ("lemma", np.uint64),  # unvowelled, hamzas kept; for an unknown word, its folded stem
        ("other_lemma", np.uint64),  # the likeliest different lemma, or `lemma` again
        ("root", np.uint64),  # `lemma` again where there is no root
        ("sound", np.uint64),  # consonant skeleton, shared by spellings of a name in either script
        ("grams", np.uint64, 2),  # 128 bits: the hashed character n-grams of the folded stem
        ("traits", np.uint32),
        ("zipf", np.uint8),  # 10 * log10 of the lemma's count per billion words; 0 if unseen
        ("pos", np.uint8),
        ("length", np.uint16),  # letters in the stem
    ],
    align=True,
)


class Word(NamedTuple):
    """A token's reading, spelled out. `prefix + stem + suffix` is the token."""

    lemma: str
    pos: Pos
    root: str | None
    prefix: str  # conjunction, preposition, article or future marker
    stem: str
    suffix: str  # attached pronoun
    traits: int
    zipf: float


class Analyzer(Protocol):
    """Chooses each token's reading from the token and its neighbours in the same sentence."""

    name: str

    def read(self, sentences: Sequence[Sequence[str]]) -> Array:
        """One `READING` for each token of each sentence, joined. This is the fast path."""

    def describe(self, tokens: Sequence[str]) -> list[Word]:
        """The same choices for one sentence, as strings."""

    def describe_many(self, sentences: Sequence[Sequence[str]]) -> list[list[Word]]:
        """`describe` for each sentence. One call is faster than many."""

    def forget(self) -> None:
        """Drop what is remembered of rare tokens, so that a timing starts cold. Results do not change."""
