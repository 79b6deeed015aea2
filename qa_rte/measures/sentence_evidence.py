"""What the sentence blend weighs. Every column is the same whichever text comes first."""

import numpy as np

from qa_rte.alignment.grid import Grid
from qa_rte.alignment.matrices import Matrices
from qa_rte.arrays import Array
from qa_rte.lexicon.pos import Pos
from qa_rte.measures.text_pairs import TextPairs

# People's ratings rise fastest over the first words that two texts share.
_FAINT_COVER = 0.3


class SentenceEvidence:
    """`across` sets each text against the other of its pair, and `_within` against itself."""

    def __init__(self, texts: TextPairs) -> None:
        self.texts, self.sentences = texts, texts.sentences
        own = np.arange(len(texts.tokens))
        self.across, self._within = (
            Matrices(self.sentences, Grid(self.sentences.word_offsets, own, other, other + 1))
            for other in (own ^ 1, own)
        )
        self._weights = self.sentences.weight.astype(np.float64)

    def columns(self) -> dict[str, Array]:
        across, grid = self.across, self.across.grid
        unmatched = 1 - grid.row_max(across.lexical)
        means = np.add.reduceat(self.sentences.vectors * self._weights[:, None], grid.row_offsets[:-1])
        means /= np.linalg.norm(means, axis=1, keepdims=True).clip(1e-9)
        covered = self.covered(across.support)
        columns = {
            "soft_cosine": self._products(across).mean(axis=1)
            / np.sqrt(self._products(self._within).prod(axis=1)),
            "mean_vector": np.einsum("ij,ij->i", means[::2], means[1::2]).clip(0),
            "covered": covered.mean(axis=1),
            "least_covered": covered.min(axis=1),
            "faintly_covered": covered.min(axis=1).clip(max=_FAINT_COVER),
            "chance": np.ones(len(covered)),
            "other_number": self._anywhere(unmatched * (self.sentences.pos == Pos.NUMBER)),
            "opposites": self._anywhere(unmatched * grid.row_max(across.opposed | across.rival)),
        }
        if encoder := self.texts.knowledge.encoder:
            vectors = encoder.encode([text for pair in self.texts.pairs for text in pair]).astype(np.float64)
            columns["encoder"] = np.einsum("ij,ij->i", vectors[::2], vectors[1::2]).clip(0)
        return columns

    def _products(self, matrices: Matrices) -> Array:
        """The sum over every two words of their likeness times their weights, for both texts of each pair."""
        grid = matrices.grid
        cells = np.maximum(matrices.vector, matrices.lexical) * np.multiply(*grid.sides(self._weights))
        return np.add.reduceat(cells, grid.row_cells[grid.row_offsets[:-1]]).reshape(-1, 2)

    def covered(self, cells: Array) -> Array:
        """The weighted share of its words that have a match, for both texts of each pair."""
        grid = self.across.grid
        shares = grid.over_rows(np.add, grid.row_max(cells) * self._weights) / grid.over_rows(
            np.add, self._weights
        )
        return shares.reshape(-1, 2)

    def _anywhere(self, by_word: Array) -> Array:
        return self.across.grid.over_rows(np.maximum, by_word).reshape(-1, 2).mean(axis=1)
