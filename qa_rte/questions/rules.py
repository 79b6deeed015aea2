"""The word lists behind the rewriting, folded and indexed on first use."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import fold


class Phrases:
    """Phrases to be found at either end of a run of folded words."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = {tuple(fold(phrase).split()) for phrase in phrases}
        self._longest = max(map(len, self._phrases))
        self.first_words = frozenset(phrase[0] for phrase in self._phrases)
        self._last_words = frozenset(phrase[-1] for phrase in self._phrases)

    def opening(self, words: Sequence[str]) -> int:
        """The length of the longest phrase that opens `words`, or 0."""
        if not words or words[0] not in self.first_words:
            return 0
        return next((n for n in self._lengths(words) if tuple(words[:n]) in self._phrases), 0)

    def ending(self, words: Sequence[str]) -> int:
        """The length of the longest phrase that ends `words`, or 0."""
        if not words or words[-1] not in self._last_words:
            return 0
        return next((n for n in self._lengths(words) if tuple(words[-n:]) in self._phrases), 0)

    def _lengths(self, words: Sequence[str]) -> range:
        return range(min(self._longest, len(words)), 0, -1)


def _word_sets(table: Mapping[str, str]) -> dict[str, frozenset[str]]:
    return {name: frozenset(fold(words).split()) for name, words in table.items()}


def _by_word(table: Mapping[str, str]) -> dict[str, str]:
    return {word: name for name, words in table.items() for word in fold(words).split()}


class Rules:
    def __init__(self) -> None:
        asking, heads = word_lists("questions"), word_lists("question_heads")
        self.interrogatives: dict[str, str] = {fold(w): kind for w, kind in asking["interrogatives"].items()}
        self.variants = _by_word(asking["variants"])
        self.words = _word_sets(asking["words"] | heads["words"] | asking["fill"])
        self.phrases = {name: Phrases(phrases) for name, phrases in asking["phrases"].items()}
        self.compounds = {standard: Phrases(phrases) for standard, phrases in asking["compounds"].items()}
        self.wording: dict[str, str] = asking["wording"]
        self.slots: dict[str, str] = asking["slots"]
        self.openers = {fold(word): words for word, words in _word_sets(asking["openers"]).items()}
        self.attributes = _by_word(heads["attributes"])
        self.measures = _by_word(heads["measures"])
        self.measure_verbs = _by_word(heads["measure_verbs"])
        self.kinds = _by_word(heads["kinds"])
        self.commands = _by_word(asking["commands"])
        self.ask_openers = frozenset(
            {*self.interrogatives, *self.variants, *self.commands, *self.words["prepositions"]}
        ).union(*(phrases.first_words for phrases in self.compounds.values()))
        self.filler_openers = self.phrases["greetings"].first_words | self.phrases["requests"].first_words
        self.heads = frozenset(
            {*self.attributes, *self.measures, *self.kinds, *self.words["meaning"], *self.words["selectors"]}
        )


@cache
def rules() -> Rules:
    return Rules()
