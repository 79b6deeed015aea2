"""Hypotheses aligned with stretches of text: what every family of features reads."""

from collections.abc import Iterable, Sequence

import numpy as np

from qa_rte.alignment.matrices import STRENGTH, Matrices
from qa_rte.alignment.scopes import SUPPOSED
from qa_rte.arrays import Array
from qa_rte.lazy import lazy
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait
from qa_rte.questions.rewrite import Rewrite

Table = dict[str, Array]

# A word with at least this much support counts as found.
FOUND = STRENGTH["root"] - 0.01
# A word with one of these does not go on the phrase before it.
DETACHED = Trait.CONJUNCTION.value | Trait.WITH_BI.value | Trait.WITH_LI.value | Trait.WITH_KA.value


class Aligned:
    """Matrix `i` of the grid holds `rewrites[i]`, whose terms are sentence `grid.hypotheses[i]`.

    All are questions, or all statements.
    """

    def __init__(self, matrices: Matrices, rewrites: Sequence[Rewrite]) -> None:
        self.matrices, self.scopes, self.rewrites = matrices, matrices.sentences.scopes, rewrites
        self.column_support = matrices.column_support
        self.sentences, self.grid, self.links = matrices.sentences, matrices.grid, matrices.links
        self.is_question = rewrites[0].is_question
        self.link_h = self.grid.row_word[self.links.rows]
        self.link_t = self.grid.column_word[self.links.columns]
        self.link_support = matrices.support[self.links.cells]
        self.link_found = self.link_support >= FOUND
        self.row_weight = self.sentences.weight[self.grid.row_word]
        self.total_weight = self.grid.over_rows(np.add, self.row_weight)

    def any_link(self, marks: Array) -> Array:
        return self.links.total(marks) > 0

    @lazy
    def row_linked(self) -> Array:
        return self.links.by_row(self.matrices.support) >= FOUND

    @lazy
    def column_linked(self) -> Array:
        linked = np.zeros(len(self.grid.column_word), bool)
        linked[self.links.columns[self.link_found]] = True
        return linked

    @lazy
    def row_column(self) -> Array:
        """The column in which each hypothesis word is found, or -1."""
        columns = np.full(len(self.grid.row_word), -1)
        columns[self.links.rows[self.link_found]] = self.links.columns[self.link_found]
        return columns

    @lazy
    def column_is_new(self) -> Array:
        return (self.column_support < FOUND) & ~self.column_linked

    @lazy
    def column_under_new_verb(self) -> Array:
        """Whether a verb that the hypothesis lacks comes before each text word in its clause."""
        clause = self.matrices.column_clause
        verbs = self.column_is_new & (self.sentences.pos[self.grid.column_word] == Pos.VERB.value)
        earlier = np.cumsum(verbs) - verbs
        return earlier > earlier[np.searchsorted(clause, clause)]

    @lazy
    def row_is_focus(self) -> Array:
        """Whether each hypothesis word is the one that names what a question asks for."""
        return self.sentences.is_focus(self.grid, self.rewrites)

    @lazy
    def hypothesis_cues(self) -> Array:
        """Every cue in each hypothesis."""
        return self.scopes.sentence_cues[self.grid.hypotheses]

    @lazy
    def hypothesis_is_hedged(self) -> Array:
        hedges = self.grid.over_rows(np.bitwise_or, self.scopes.hedges[self.grid.row_word])
        return (hedges | self.hypothesis_cues) & SUPPOSED != 0

    @lazy
    def text_cues(self) -> Array:
        # A stretch of text is one sentence or two.
        return self.scopes.sentence_cues[self.grid.first] | self.scopes.sentence_cues[self.grid.last - 1]


def named(pattern: str, names: Iterable[str], rows: Array) -> Table:
    """A feature for each row of `rows`, called `pattern` with the row's name filled in."""
    return dict(zip(map(pattern.format, names), rows, strict=True))
