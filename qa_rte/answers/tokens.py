"""The tokens of a batch of sentences, each read against its own question."""

from collections.abc import Sequence
from functools import cache
from itertools import repeat

import numpy as np

from qa_rte.alignment.grid import Grid
from qa_rte.alignment.matrices import Matrices
from qa_rte.alignment.sentences import Language, Sentences
from qa_rte.answers.matches import Matches
from qa_rte.arrays import Array
from qa_rte.lexicon.classes import WordClass
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.questions import AnswerType, Rewrite
from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import fold
from qa_rte.text.quantities import Kind, Quantity
from qa_rte.text.tokens import is_word

Asked = tuple[Rewrite, list[str]]

_TYPE_NUMBER = {answer_type: number for number, answer_type in enumerate(AnswerType)}


class Tokens:
    """The last axis of each array runs through the tokens of all the sentences. Each must hold a word."""

    def __init__(self, language: Language, pairs: Sequence[Asked]) -> None:
        self.rewrites = rewrites = [rewrite for rewrite, _ in pairs]
        # A question with no word of its own gets one that no Arabic sentence matches.
        terms = [rewrite.terms if any(map(is_word, rewrite.terms)) else ("q",) for rewrite in rewrites]
        self.sentences = sentences = Sentences(language, [*(tokens for _, tokens in pairs), *terms])
        self.offsets = sentences.token_offsets[: len(pairs) + 1]
        own = slice(count := int(self.offsets[-1]))
        self.sentence = sentences.token_sentence[own]
        self.place = np.arange(count) - self.offsets[self.sentence]
        self.pos, self.traits = sentences.token_pos[own], sentences.token_traits[own]
        self.cues, self.zipf = sentences.token_cues[own], sentences.readings["zipf"][own]
        classes = np.zeros(len(sentences.tokens), np.int64)
        classes[sentences.token_of] = sentences.classes
        self.classes = classes[own]
        self.is_footnote = sentences.is_footnote[own]
        self.is_word = (self.pos != Pos.PUNCT.value) & ~self.is_footnote

        numbers = np.arange(len(pairs))
        grid = Grid(sentences.word_offsets, numbers + len(pairs), numbers, numbers + 1)
        row_is_focus = sentences.is_focus(grid, rewrites)
        self.matches = Matches(Matrices(sentences, grid), row_is_focus)

        asked_words, stated_names, stated_numbers = _cue_words()
        folded = [fold(" ".join(words)).split() for words in terms]
        asks = [{name: not cues.isdisjoint(words) for name, cues in asked_words.items()} for words in folded]
        self.asked = self.by_sentence([list(found.values()) for found in asks])
        stated = np.fromiter(map(stated_numbers.get, sentences.folded[own], repeat(-1)), np.int64, count)
        self.stated = dict(zip(stated_names, stated == np.arange(len(stated_names))[:, None], strict=True))
        self.types = self.by_sentence([_TYPE_NUMBER[r.answer_type or AnswerType.ENTITY] for r in rewrites])

        self.quantities = [
            [
                _asked_end(found, asked)
                for found in sentences.quantities(number)
                if not self.is_footnote[start + found.first]
            ]
            for number, (start, asked) in enumerate(zip(self.offsets.tolist(), asks, strict=False))
        ]
        self.amounts = self._quantity_marks()
        self.in_date, self.in_amount, self.opens_quantity, self.closes_quantity, self.has_unit, _ = (
            self.amounts
        )
        self.fits = self._fits() & self.is_word & ~self.matches.matched

    def asks(self, *answer_types: AnswerType) -> Array:
        return np.logical_or.reduce([self.types == _TYPE_NUMBER[one] for one in answer_types])

    def by_sentence(self, values: Sequence[object]) -> Array:
        """Give each token its sentence's value, or values."""
        return np.array(values)[self.sentence].T

    def anywhere(self, marks: Array) -> Array:
        """Whether each token's sentence has a mark."""
        return np.logical_or.reduceat(marks, self.offsets[:-1])[self.sentence]

    def _quantity_marks(self) -> Array:
        """Rows: in a date, in an amount, first of either, last of either, has the asked unit, in a range."""
        marks = np.zeros((6, len(self.place)), bool)
        for rewrite, start, found in zip(self.rewrites, self.offsets.tolist(), self.quantities, strict=False):
            for quantity in found:
                span = slice(start + quantity.first, start + quantity.last)
                marks[0, span] = quantity.kind is Kind.DATE or quantity.is_ambiguous
                marks[1, span] = quantity.kind not in (Kind.DATE, Kind.ORDINAL)
                marks[2, span.start] = marks[3, span.stop - 1] = True
                marks[4, span] = _has_asked_unit(rewrite, quantity)
                marks[5, span] = quantity.ends is not None
        return marks

    def _fits(self) -> Array:
        """The tokens that are of the asked type."""
        is_foreign = self.traits & (Trait.UNKNOWN.value | Trait.LATIN.value) == Trait.UNKNOWN.value
        is_name = (self.pos == Pos.NAME.value) | is_foreign
        is_place = self.classes & WordClass.PLACE_NAME.value != 0
        is_person = (is_name | (self.classes & WordClass.PERSON_NAME.value != 0)) & ~is_place
        named = (
            self.asks(AnswerType.PERSON) & is_person
            | self.asks(AnswerType.PLACE) & (is_name | is_place)
            | self.asks(AnswerType.ENTITY, AnswerType.LIST) & is_name
        )
        return (
            self.asks(AnswerType.TIME) & self.in_date
            | self.asks(AnswerType.NUMBER) & self.in_amount
            | named & ~self.in_date
        )


@cache
def _cue_words() -> tuple[dict[str, frozenset[str]], list[str], dict[str, int]]:
    """The question's cue words by name; the names of the sentence's, and each one's number among them."""
    lists = word_lists("answer_cues")
    asked = {name: frozenset(fold(words).split()) for name, words in lists["asked"].items()}
    stated = {
        conjunction + word: number
        for conjunction in ("و", "")
        for number, words in enumerate(lists["stated"].values())
        for word in fold(words).split()
    }
    return asked, list(lists["stated"]), stated


def _asked_end(found: Quantity, asked: dict[str, bool]) -> Quantity:
    """Of a period such as a lifetime, the end that the question asks about."""
    if found.ends and found.kind is Kind.DATE and asked["beginning"] != asked["end"]:
        return found.ends[asked["end"]]
    return found


def _has_asked_unit(rewrite: Rewrite, found: Quantity) -> bool:
    dimension = "money" if found.dimension.startswith("currency") else found.dimension
    return rewrite.answer_type is AnswerType.NUMBER and dimension == (rewrite.dimension or "count")
