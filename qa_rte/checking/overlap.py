"""Which words of a phrase a sentence holds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from qa_rte.alignment.matrices import Matrices
from qa_rte.alignment.sentences import Language
from qa_rte.arrays import Array
from qa_rte.features.batch import batches
from qa_rte.questions.rewrite import Rewrite
from qa_rte.text.pieces import Piece
from qa_rte.text.quantities import Agreement, Quantity, compare

# Low enough that likeness alone never counts as finding a word.
_LIKENESS_WEIGHT = 0.55


class Overlap(NamedTuple):
    """Matrices have a row for each content word of the phrase, and a column for each of the sentence."""

    spelled: Array  # matches that need no lexicon
    known: Array  # those, and the synonyms and derivations that the lexicon lists
    meant: Array  # any match, with some credit for mere likeness
    rows: Array  # each row's place among the phrase's tokens
    columns: Array
    weights: Array  # of the rows, by rarity
    is_name: Array  # of the rows
    is_negated: Array  # of the columns

    @property
    def shares(self) -> Array:
        """The share of the whole phrase that each of its words is found to make up."""
        return self.meant.max(axis=1) * self.weights / self.weights.sum()


def overlaps(language: Language, pairs: Sequence[tuple[list[Piece], tuple[str, ...]]]) -> Iterator[Overlap]:
    """One for each (text, phrase's tokens), in order. Pairs that share a text should hold the same list."""
    asked = [(pieces, Rewrite("", None, False, tokens)) for pieces, tokens in pairs]
    for _, batch in batches(language, asked):
        sentences = batch.sentences
        negated = sentences.scopes.negated
        for group in batch.groups():
            grid = batch.grid(group, batch.first[group], batch.last[group])
            matrices = Matrices(sentences, grid)
            likeness = _LIKENESS_WEIGHT * np.maximum(matrices.vector, 0) ** 2
            listed = matrices.semantic_levels["synonym"] | matrices.semantic_levels["derived"]
            known = np.maximum(matrices.lexical, listed * matrices.support)
            levels = map(grid.matrices, (matrices.lexical, known, np.maximum(matrices.support, likeness)))
            for at, found in enumerate(zip(*levels, strict=True)):
                rows = grid.row_word[grid.row_offsets[at] : grid.row_offsets[at + 1]]
                columns = grid.column_word[grid.column_offsets[at] : grid.column_offsets[at + 1]]
                yield Overlap(
                    found[0],
                    found[1],
                    found[2],
                    sentences.token_of[rows] - sentences.token_offsets[grid.hypotheses[at]],
                    sentences.token_of[columns] - sentences.token_offsets[grid.first[at]],
                    sentences.weight[rows],
                    sentences.is_name[rows],
                    negated[columns],
                )


def bearing_out(stated: Sequence[Quantity], claimed: Quantity) -> list[Quantity]:
    """The stated quantities, and ends of stated ranges, from which the claimed one follows."""
    return [
        part
        for quantity in stated
        for part in (*(quantity.ends or ()), quantity)
        if compare(part, claimed) is Agreement.ENTAILS
    ]
