"""A batch of analysed sentences, held as flat arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from qa_rte.alignment.cues import Cue, CueTable
from qa_rte.alignment.grid import Grid
from qa_rte.alignment.scopes import Scopes
from qa_rte.arrays import Array, offsets_of, owners
from qa_rte.lazy import lazy
from qa_rte.lexicon import Lexicon
from qa_rte.lexicon.classes import WordClass
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Analyzer, Trait
from qa_rte.questions.rewrite import Rewrite
from qa_rte.text.normalize import fold
from qa_rte.text.quantities import Quantity, find_quantities

# A word's weight is how many powers of ten rarer it is than the commonest words, within these bounds.
_COMMONEST_ZIPF = 7.2
_WEIGHT_RANGE = (0.4, 5.0)
_NUMBER_WEIGHT = 3.0
_NAME_CLASSES = WordClass.PLACE_NAME.value | WordClass.NATIONALITY.value
_QUANTITY = Cue.NUMERAL | Cue.CALENDAR | Cue.UNIT
_WEIGHTS = np.clip(_COMMONEST_ZIPF - np.arange(256) / 10, *_WEIGHT_RANGE).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Language:
    """Everything that analysing a sentence takes."""

    analyzer: Analyzer
    lexicon: Lexicon
    choose_senses: Callable[["Sentences"], Array]
    cues: CueTable
    # Directions in the word vectors along which opposites lie apart, and one standard deviation on them.
    axes: Array
    axis_unit: float


class Sentences:
    """Tokens are every word and mark; words are the content words among them.

    Every sentence must hold a word or a number.
    """

    def __init__(self, language: Language, sentences: Sequence[Sequence[str]]) -> None:
        self.language = language
        self.tokens = list(chain.from_iterable(sentences))
        self.folded = fold(" ".join(self.tokens)).split(" ")
        lengths = np.fromiter(map(len, sentences), np.int64, len(sentences))
        self.token_offsets = offsets_of(lengths)
        self.token_sentence = owners(lengths)
        self.readings = language.analyzer.read(sentences)
        self.token_traits = self.readings["traits"].astype(np.int64)
        self.token_pos = self.readings["pos"].astype(np.int64)
        self.token_is_verb = self.token_pos == Pos.VERB.value
        self.token_cues = language.cues.find(self.folded, self.readings["lemma"])

        # من قبل is "by", not "before".
        self.token_cues[
            (self.token_cues & Cue.AGENT != 0) & (self.previous(self.token_cues) & Cue.SOURCE != 0)
        ] &= ~Cue.BEFORE

        bracket = self.token_cues & Cue.SQUARE_BRACKET != 0
        cited = self.previous(bracket) & self.following(bracket) & (self.token_pos == Pos.NUMBER.value)
        # The three tokens of a mark such as [7].
        self.is_footnote = cited | self.previous(cited) | self.following(cited)
        self.is_content = self._content_mask()
        self.token_of = np.flatnonzero(self.is_content)
        self.word_offsets = np.searchsorted(self.token_of, self.token_offsets)
        words = self.readings[self.token_of]
        self.form, self.lemma, self.other_lemma, self.root, self.sound = (
            np.ascontiguousarray(words[field]) for field in ("form", "lemma", "other_lemma", "root", "sound")
        )
        self.grams = np.ascontiguousarray(words["grams"].T)
        self.traits = self.token_traits[self.token_of]
        self.pos = self.token_pos[self.token_of]
        self.cues = self.token_cues[self.token_of]
        self.entries = language.lexicon.entries(self.lemma, words["pos"])
        self.classes = language.lexicon.classes[self.entries].astype(np.int64)
        self.weight = _WEIGHTS[words["zipf"]]
        self.weight[self.pos == Pos.NUMBER.value] = _NUMBER_WEIGHT
        self.weight[self.cues & Cue.VAGUE != 0] = _WEIGHT_RANGE[0]

    @lazy
    def is_name(self) -> Array:
        return (
            (self.pos == Pos.NAME.value)
            | (self.traits & Trait.LATIN.value != 0)
            | (self.classes & _NAME_CLASSES != 0)
        )

    @lazy
    def scopes(self) -> Scopes:
        return Scopes(self)

    @lazy
    def other_entries(self) -> Array:
        """Each word under its second reading. That of a name is the common noun: صقر is also a falcon."""
        pos = np.where(self.pos == Pos.NAME.value, Pos.NOUN.value, self.pos)
        return self.language.lexicon.entries(self.other_lemma, pos)

    @lazy
    def senses(self) -> Array:
        """Each word's synset, or -1."""
        return self.language.choose_senses(self)

    @lazy
    def vectors(self) -> Array:
        """Each word's vector. Its entries are whole numbers, so products do not depend on the batch."""
        return self.language.lexicon.vectors[self.entries].astype(np.float32)

    @lazy
    def topics(self) -> Array:
        """Each sentence's vector: the sum of its words' vectors, weighted by rarity."""
        weight, vectors = np.rint(10 * self.weight), self.vectors
        return np.array([weight[a:b].dot(vectors[a:b]) for a, b in pairwise(self.word_offsets.tolist())])

    @lazy
    def may_have_quantity(self) -> Array:
        """For each sentence, whether it has a number, a unit or a word of the calendar."""
        signs = (self.token_pos == Pos.NUMBER.value) & ~self.is_footnote | (self.token_cues & _QUANTITY != 0)
        return np.logical_or.reduceat(signs, self.token_offsets[:-1])

    def quantities(self, sentence: int) -> list[Quantity]:
        """Their places count from the sentence's first token."""
        if not self.may_have_quantity[sentence]:
            return []
        return find_quantities(self.tokens[self.token_offsets[sentence] : self.token_offsets[sentence + 1]])

    def is_focus(self, grid: Grid, rewrites: Sequence[Rewrite]) -> Array:
        """For each row of the grid, whether it is the word that names what its question asks for."""
        places = np.array([r.terms.index(r.focus) if r.focus in r.terms else -1 for r in rewrites])
        return self.token_of[grid.row_word] == (self.token_offsets[grid.hypotheses] + places)[grid.row_matrix]

    def _content_mask(self) -> Array:
        content = (self.token_traits & Trait.STOP.value == 0) & ~self.is_footnote
        has_content = np.logical_or.reduceat(content, self.token_offsets[:-1])
        if not has_content.all():
            content |= ~has_content[self.token_sentence] & (self.token_pos != Pos.PUNCT.value)
        return content

    def running(self, values: Array) -> Array:
        """For each token, the sum of the values in its sentence so far. Later sentences may be left out."""
        sums = np.cumsum(values, axis=-1)
        return sums - (sums - values)[..., self.token_offsets[self.token_sentence[: values.shape[-1]]]]

    def previous(self, values: Array) -> Array:
        """For each token, the value of the token before it in its sentence, or zero."""
        shifted = np.zeros_like(values)
        shifted[1:] = values[:-1]
        shifted[self.token_offsets[:-1]] = 0
        return shifted

    def following(self, values: Array) -> Array:
        """For each token, the value of the token after it in its sentence, or zero."""
        shifted = np.zeros_like(values)
        shifted[:-1] = values[1:]
        shifted[self.token_offsets[1:] - 1] = 0
        return shifted
