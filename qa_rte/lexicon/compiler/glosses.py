"""Find an English gloss in WordNet."""

import re
from collections.abc import Container, Iterator
from functools import cache
from typing import NamedTuple

from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.taxonomy import Taxonomy
from qa_rte.store.shipped import word_lists

# How well a synset's part of speech (noun, verb, adjective, adverb) suits an entry's. The tables
# file many adjectives as nouns, and translate many verbs as "be" and an adjective.
_SUITS = {
    Pos.NOUN: (1, 0, 0.15, 0.02),
    Pos.VERB: (0, 1, 0, 0),
    Pos.ADJ: (0.1, 0, 1, 0.02),
    Pos.ADV: (0.02, 0, 0.1, 1),
    Pos.NAME: (1, 0, 0.1, 0),
}
_HEAD_WORD = 0.2
_STATE = 0.5


class Match(NamedTuple):
    shares: dict[int, float]  # of the gloss's uses, for each synset
    trust: float
    exact: bool


class English:
    def __init__(self, taxonomy: Taxonomy) -> None:
        lists = word_lists("lexicon_classes")["english"]
        self.taxonomy = taxonomy
        self.function_words = frozenset(lists["function_words"].split())
        self._endings: list[list[str]] = lists["endings"]
        self._negators = frozenset(lists["negators"].split())
        self._copulas = lists["copulas"].split()
        self._light_verbs = {*self._copulas, *lists["light_verbs"].split()}
        self._senses = taxonomy.wordnet.senses
        self._irregular = taxonomy.wordnet.irregular_forms
        self._pos = taxonomy.pos.tolist()
        self._is_instance = taxonomy.is_instance.tolist()
        self.places = {
            kind: taxonomy.below(*map(taxonomy.find, names.split()))
            for kind, names in lists["places"].items()
        }
        self.match = cache(self._match)

    def base_form(self, word: str, known: Container[str]) -> str | None:
        return next((form for form in self._forms(word) if form in known), None)

    def _match(self, gloss: str, pos: Pos) -> Match | None:
        phrase = plain(gloss)
        if shares := self._shares(phrase, pos):
            return Match(shares, 1, exact=True)
        words = phrase.split()
        if not words or pos == Pos.NAME or not self._negators.isdisjoint(words):
            return None
        is_state = pos == Pos.VERB and words[0] in self._copulas
        if is_state and (shares := self._shares(" ".join(words[1:]), Pos.ADJ)):
            return Match(shares, _STATE, exact=True)
        words = words[1:] if is_state else words
        end = next((at for at, word in enumerate(words) if at and word in self.function_words), len(words))
        head = words[0 if pos == Pos.VERB else end - 1] if words else ""
        # A participle, or a noun in -ing, may be in WordNet only as its verb.
        if head not in self._light_verbs and (
            shares := self._shares(head, pos) or self._shares(head, Pos.VERB)
        ):
            return Match(shares, _HEAD_WORD, exact=False)
        # A transliterated word is explained in brackets.
        explained = self._match(note(gloss), pos) if note(gloss) else None
        return Match(explained.shares, _HEAD_WORD, exact=False) if explained else None

    def _shares(self, phrase: str, pos: Pos) -> dict[int, float]:
        """WordNet's senses of the phrase or its base form, weighed by tagged count, rank and capitals."""
        has_capital = phrase != phrase.lower()
        weights: dict[int, float] = {}
        for form in [phrase.lower()] if pos == Pos.NAME else self._forms(phrase.lower()):
            ranks = [0, 0, 0, 0]
            for synset, count, capital in self._senses.get(form, ()):
                suits = _SUITS[pos][self._pos[synset]]
                if capital != has_capital:
                    suits *= 0 if (has_capital and pos == Pos.NAME) or self._is_instance[synset] else 0.05
                if suits:
                    ranks[self._pos[synset]] += 1
                    weights.setdefault(synset, suits * (count**0.7 + 1 / ranks[self._pos[synset]]))
            if weights:
                break
        total = sum(weights.values())
        return {synset: weight / total for synset, weight in weights.items()}

    def _forms(self, word: str) -> Iterator[str]:
        yield word
        if word in self._irregular:
            yield self._irregular[word]
        for ending, replacement in self._endings:
            if word.endswith(ending) and len(word) > len(ending) + 2:
                yield word.removesuffix(ending) + replacement
        if "-" in word:
            yield word.replace("-", " ")
            yield word.replace("-", "")


def plain(gloss: str) -> str:
    """A gloss less its notes, its alternatives after a slash, and a leading article or "more/most"."""
    text = re.sub(r"\([^)]*\)?|\[[^\]]*\]|\b(?:more|most)/(?:more|most)\b|/\S+|[!?\"]", " ", gloss)
    return re.sub("^(?:the|an?) ", "", " ".join(text.split()))


def note(gloss: str) -> str:
    """What a gloss has in brackets."""
    return "".join(re.findall(r"\(([^()]*)\)", gloss)[:1])
