"""The local matrices: each way in which a text word can match a hypothesis word."""

import numpy as np

from qa_rte.alignment.grid import Grid
from qa_rte.alignment.hungarian import Matching
from qa_rte.alignment.sentences import Sentences
from qa_rte.arrays import Array
from qa_rte.lazy import lazy
from qa_rte.lexicon.classes import WordClass
from qa_rte.lexicon.hierarchy import Meeting
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.relations import Relation
from qa_rte.morphology.reading import Trait

# How far each kind of match shows that the text says what the hypothesis word says.
STRENGTH = {
    "form": 1.0,
    "lemma": 0.95,
    "other_lemma": 0.85,
    "sound": 0.8,
    "spelling": 0.85,
    "root": 0.6,
    "synonym": 0.75,
    "derived": 0.8,
    "hypernym": 0.75,
    "wu_palmer": 0.5,
    "vector": 0.7,
}
# Opposites and rivals are aligned, so that their clash is seen, but they support nothing.
OPPOSITE_STRENGTH = 0.55
_NARROWER_STRENGTH = 0.25
# Classes above this depth, such as "object", are too broad for a match to mean anything.
_SHALLOWEST_CLASS = 6
_OPPOSED = Relation.ANTONYM.value | Relation.CONVERSE.value
_SUPPORTING = Relation.SYNONYM.value | Relation.HYPERNYM.value
_OF_A_COUNTRY = WordClass.COUNTRY.value | WordClass.NATIONALITY.value
_FOREIGN = Trait.UNKNOWN.value | Trait.LATIN.value
_VECTOR_SCALE = np.float32(1 / 127**2)
_NEIGHBOUR_BONUS = np.float32(0.08)
_CLAUSE_BONUS = np.float32(0.14)


class Matrices:
    """One value for each cell of a grid. Each matrix is computed when first asked for."""

    def __init__(self, sentences: Sentences, grid: Grid) -> None:
        self.sentences = sentences
        self.grid = grid

    @lazy
    def spelling(self) -> Array:
        """Dice's coefficient of the stems' character n-grams. Numbers are equal or unlike."""
        grams = self.sentences.grams * (self.sentences.pos != Pos.NUMBER.value)
        shared = sum(np.bitwise_count(np.bitwise_and(*self.grid.sides(half))) for half in grams)
        sizes = np.bitwise_count(grams).sum(axis=0, dtype=np.float32)
        return 2 * shared / np.maximum(np.add(*self.grid.sides(sizes)), 1)

    @lazy
    def lexical_levels(self) -> dict[str, Array]:
        """The matches that need no lexicon, each from 0 to 1."""
        sentences, sides = self.sentences, self.grid.sides
        lemma_h, lemma_t = sides(sentences.lemma)
        other_h, other_t = sides(sentences.other_lemma)
        foreign = sentences.traits & _FOREIGN != 0
        is_name = sentences.pos == Pos.NAME.value
        sounds_alike = np.equal(*sides(sentences.sound)) & (
            np.logical_or(*sides(foreign)) & ((self.spelling > 0.3) | np.not_equal(*sides(self._latin)))
            | np.logical_and(*sides(is_name)) & (self.spelling > 0.6)
        )
        # Two common words that look alike, such as قطار and مطار, are still two words.
        return {
            "form": np.equal(*sides(sentences.form)),
            "lemma": lemma_h == lemma_t,
            "other_lemma": (lemma_h == other_t) | (other_h == lemma_t),
            "sound": sounds_alike & np.logical_and(*sides(sentences.pos != Pos.NUMBER.value)),
            "spelling": _ramp(self.spelling, 0.45, 0.85) * np.logical_or(*sides(foreign | is_name)),
            "root": np.equal(*sides(sentences.root)),
        }

    @lazy
    def lexical(self) -> Array:
        """The strongest match that needs no lexicon."""
        return _strongest(self.lexical_levels)

    @lazy
    def same_word(self) -> Array:
        return self.lexical_levels["lemma"] | self.lexical_levels["form"]

    @lazy
    def relations(self) -> Array:
        """`Relation` bits of the hypothesis word to the text word."""
        sentences, grid = self.sentences, self.grid
        relations = sentences.language.lexicon.relations
        h, t = grid.sides(sentences.entries)
        found = relations(h, t)
        # A related word across the pair shows that the analyser's second choice was meant.
        cells = np.flatnonzero((sentences.other_entries != sentences.entries)[grid.cell_word] & (found == 0))
        found[cells] = relations(h[cells], sentences.other_entries[grid.cell_word[cells]]) & _SUPPORTING
        return found * ~self.same_word

    @lazy
    def vector(self) -> Array:
        """The cosine of the word vectors; 1 for the same word."""
        grid, vectors = self.grid, self.sentences.vectors
        products = np.empty(len(grid.cell_word), np.float32)
        tops = grid.row_word[grid.row_offsets[:-1]].tolist()
        lefts = grid.column_word[grid.column_offsets[:-1]].tolist()
        for matrix, top, left in zip(grid.matrices(products), tops, lefts, strict=True):
            height, width = matrix.shape
            np.dot(vectors[top : top + height], vectors[left : left + width].T, out=matrix)
        return np.maximum(products * _VECTOR_SCALE, self.same_word)

    @lazy
    def wu_palmer(self) -> Array:
        """Wu-Palmer between the chosen senses; 1 for the same word."""
        return np.maximum(self._meeting.wup(), self.same_word)

    @lazy
    def broader(self) -> Array:
        """Whether the hypothesis word says less: طائر for صقر, or under a negation صقر for طائر."""
        return np.where(self._is_downward, self._below, self._above)

    @lazy
    def narrower(self) -> Array:
        return np.where(self._is_downward, self._above, self._below)

    @lazy
    def semantic_levels(self) -> dict[str, Array]:
        """The matches that the lexicon gives, each from 0 to 1."""
        return {
            "synonym": self.relations & Relation.SYNONYM.value != 0,
            "derived": self.relations & Relation.DERIVED.value != 0,
            "hypernym": self.broader,
            "wu_palmer": _ramp(self.wu_palmer, 0.85, 1.0),
            "vector": _ramp(self.vector, 0.25, 0.75),
        }

    @lazy
    def opposed(self) -> Array:
        return self.relations & _OPPOSED != 0

    @lazy
    def rival(self) -> Array:
        """Words that exclude each other, as two colours or two countries do."""
        countries = np.logical_and(*self.grid.sides(self.sentences.classes & _OF_A_COUNTRY != 0))
        two_countries = (
            countries & (self.relations == 0) & (self.lexical < STRENGTH["root"]) & (self.vector < 0.8)
        )
        listed = self.relations & (Relation.SIBLING.value | Relation.SYNONYM.value) == Relation.SIBLING.value
        return listed | two_countries

    @lazy
    def support(self) -> Array:
        """The strongest match of any kind."""
        semantic = _strongest(self.semantic_levels)
        # A text about an artist does not say painter, however alike the words are.
        only_narrower = self.narrower & ~self.semantic_levels["synonym"] & ~self.semantic_levels["derived"]
        semantic[only_narrower] = _NARROWER_STRENGTH
        return np.maximum(self.lexical, semantic) * ~(self.opposed | self.rival)

    @lazy
    def continues(self) -> Array:
        """Whether a cell matches, and so does the one for the two words just before."""
        grid = self.grid
        matched = self.lexical >= STRENGTH["root"]
        cells = np.flatnonzero(matched)
        rows = np.searchsorted(grid.row_cells, cells, side="right") - 1
        inner = (grid.row_place[rows] > 0) & (cells > grid.row_cells[rows])
        cells, rows = cells[inner], rows[inner]
        continues = np.zeros(len(matched), bool)
        continues[cells] = matched[cells - grid.row_widths[rows] - 1]
        return continues

    @lazy
    def column_support(self) -> Array:
        """How far each text word only says again what the hypothesis says."""
        return self.grid.column_max(self.lexical)

    @lazy
    def column_clause(self) -> Array:
        """The clause of each text word, numbered through all matrices."""
        return _runs(self.sentences.scopes.clause[self.grid.column_word], self.grid.column_place)

    @lazy
    def row_clause(self) -> Array:
        return _runs(self.sentences.scopes.clause[self.grid.row_word], self.grid.row_place)

    @lazy
    def in_main_clause(self) -> Array:
        """Whether each text word is in the clause that has the most of the hypothesis."""
        grid, clause = self.grid, self.column_clause
        held = np.bincount(clause, self.column_support >= STRENGTH["root"])[clause]
        # A later clause need not repeat its subject.
        held += 0.5 * (held > 0) * (clause != clause[grid.column_offsets[grid.column_matrix]])
        return held == grid.over_columns(np.maximum, held)[grid.column_matrix]

    @lazy
    def links(self) -> Matching:
        """The Hungarian matching over every kind of match. Rare words, phrases and clauses choose first."""
        grid = self.grid
        in_phrase = self.continues.astype(np.float32)
        cells = np.flatnonzero(self.continues)
        in_phrase[cells - grid.widths[grid.column_matrix[grid.cell_column[cells]]] - 1] += 1
        strength = np.maximum(self.support, (self.opposed | self.rival) * np.float32(OPPOSITE_STRENGTH))
        bonus = _NEIGHBOUR_BONUS * in_phrase + (_CLAUSE_BONUS * self.in_main_clause)[grid.cell_column]
        weights = (strength + bonus) * (strength > 0.2)
        return Matching(grid, weights * grid.across(self.sentences.weight[grid.row_word]))

    @lazy
    def wu_palmer_links(self) -> Matching:
        return Matching(self.grid, self.wu_palmer)

    @lazy
    def _senses(self) -> tuple[Array, Array]:
        return self.grid.sides(self.sentences.senses)

    @lazy
    def _meeting(self) -> Meeting:
        return self.sentences.language.lexicon.taxonomy.meet(*self._senses)

    @lazy
    def _above(self) -> Array:
        return self._subsumes(self._senses[0], Relation.HYPERNYM)

    @lazy
    def _below(self) -> Array:
        return self._subsumes(self._senses[1], Relation.HYPONYM) & ~self._above

    @lazy
    def _is_downward(self) -> Array:
        return np.logical_and(*self.grid.sides(self.sentences.scopes.is_downward))

    def _subsumes(self, upper: Array, listed: Relation) -> Array:
        lcs, depth, length = self._meeting
        in_taxonomy = (lcs == upper) & (length > 0) & (depth >= _SHALLOWEST_CLASS) & ~self.same_word
        return in_taxonomy | (self.relations & listed.value != 0)

    @lazy
    def _latin(self) -> Array:
        return self.sentences.traits & Trait.LATIN.value != 0


def _runs(values: Array, place_in_matrix: Array) -> Array:
    starts = place_in_matrix == 0
    starts[1:] |= values[1:] != values[:-1]
    return np.cumsum(starts) - 1


def _ramp(values: Array, low: float, high: float) -> Array:
    return np.minimum(np.maximum((values - low) * (1 / (high - low)), 0), 1)


def _strongest(levels: dict[str, Array]) -> Array:
    first, *others = (level * np.float32(STRENGTH[name]) for name, level in levels.items())
    for other in others:
        np.maximum(first, other, out=first)
    return first
