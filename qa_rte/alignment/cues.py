"""Find the words that signal negation, doubt, roles and kinds of answer."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import repeat

import numpy as np

from qa_rte.arrays import Array
from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import fold, key
from qa_rte.text.quantities import trigger_words


class Cue:
    """Bits of a token's cues. Those down to `BUT_FOR` are the tables of `data/cues.toml`."""

    BOUNDARY = 1 << 0
    COLON = 1 << 1
    BRACKET = 1 << 2
    SQUARE_BRACKET = 1 << 3
    QUESTION_MARK = 1 << 4
    NARROW_NEGATOR = 1 << 5
    DENIAL = 1 << 6
    NEGATION_IDIOM = 1 << 7
    EXCEPTIVE = 1 << 8
    COMPLEMENTIZER = 1 << 9
    DOUBT = 1 << 10
    MAYBE = 1 << 11
    CONDITION = 1 << 12
    INTENT = 1 << 13
    FUTURE = 1 << 14
    ALL = 1 << 15
    MOST = 1 << 16
    SOME = 1 << 17
    ONLY = 1 << 18
    SUPERLATIVE = 1 << 19
    SOURCE = 1 << 20
    GOAL = 1 << 21
    LOCATION = 1 << 22
    UPON = 1 << 23
    COMPANY = 1 << 24
    ABOUT = 1 << 25
    BEFORE = 1 << 26
    AFTER = 1 << 27
    CHOICE = 1 << 28
    MUTUAL = 1 << 29
    AGENT = 1 << 30
    COPULA = 1 << 31
    NAMING = 1 << 32
    REASON = 1 << 33
    MANNER = 1 << 34
    LISTING = 1 << 35
    ASKING = 1 << 36
    WORLD = 1 << 37
    VAGUE = 1 << 38
    LIFE = 1 << 39
    CONTRAST = 1 << 40
    UNREAL = 1 << 41
    AND = 1 << 42
    SURE = 1 << 43
    RELATIVE = 1 << 44
    BUT_FOR = 1 << 45
    YEAR = 1 << 46
    CALENDAR = 1 << 47
    NUMERAL = 1 << 48
    UNIT = 1 << 49
    NOT_ALL = 1 << 50


_CONJUNCTIONS = ("", "و", "ف")
_NOUN_PREFIXES = ("", "ال", "و", "وال", "ب", "بال", "ل", "لل")
_TRIGGER_CUES = {
    "number": Cue.NUMERAL,
    "ordinal": Cue.NUMERAL,
    "month": Cue.CALENDAR,
    "weekday": Cue.CALENDAR,
    "era": Cue.CALENDAR,
}
_YEARS = range(500, 2100)


class CueTable:
    def __init__(self) -> None:
        by_word: defaultdict[str, int] = defaultdict(int)
        by_lemma: defaultdict[int, int] = defaultdict(int)
        for name, lists in word_lists("cues").items():
            cue = getattr(Cue, name.upper())
            for word in fold(lists.get("words", "")).split():
                # One letter before a two-letter word too often makes another word: فكل, but فلو and وفي.
                for conjunction in _CONJUNCTIONS if len(word) > 2 else _CONJUNCTIONS[:2]:
                    by_word[conjunction + word] |= cue
            for lemma in lists.get("lemmas", "").split():
                by_lemma[key(lemma)] |= cue
        for kind, words in trigger_words().items():
            for word in words:
                for prefix in _NOUN_PREFIXES if len(word) > 2 else ("",):
                    by_word[prefix + word] |= _TRIGGER_CUES.get(kind, Cue.UNIT)
        for year in _YEARS:
            by_word[str(year)] |= Cue.YEAR
        self._by_word = dict(by_word)
        self._lemmas = np.array(sorted(by_lemma), np.uint64)
        self._lemma_cues = np.array([by_lemma[lemma] for lemma in sorted(by_lemma)], np.int64)

    def find(self, folded: Sequence[str], lemmas: Array) -> Array:
        """The `Cue` bits of each token, given its folded spelling and its lemma's key."""
        cues = np.fromiter(map(self._by_word.get, folded, repeat(0)), np.int64, len(folded))
        at = np.searchsorted(self._lemmas[:-1], lemmas)
        return cues | self._lemma_cues[at] * (self._lemmas[at] == lemmas)
