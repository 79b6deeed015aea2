"""Turn pairs into rows of named features: one row for each stretch of text that may be the evidence."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from qa_rte.alignment.matrices import Matrices
from qa_rte.alignment.scopes import Scopes
from qa_rte.alignment.sentences import Language
from qa_rte.arrays import Array
from qa_rte.features.aligned import Aligned, Table
from qa_rte.features.answer_type import answer_type_features
from qa_rte.features.batch import Batch, Pair, batches
from qa_rte.features.coverage import coverage_features
from qa_rte.features.layout import layout_features
from qa_rte.features.passages import choose_stretches
from qa_rte.features.polarity import modality_features, polarity_features
from qa_rte.features.quantities import quantity_features
from qa_rte.features.roles import role_features
from qa_rte.questions.rewrite import Rewrite
from qa_rte.text.pieces import Piece

# Raised whenever a feature's meaning changes. Model files record it.
FEATURE_SET_VERSION = 1


class Rows(NamedTuple):
    """Row `i` is a stretch of the text of pair `pairs[i]`, from `spans[i, 0]` to `spans[i, 1]` when cleaned."""

    pairs: Array
    spans: Array
    table: Table


class Extractor(Protocol):
    language: Language

    def extract(self, pairs: Sequence[Pair]) -> Iterator[Rows]:
        """At least one row for each pair, in the order of the pairs. Every text and hypothesis holds a word."""

    def align(self, pair: Pair) -> tuple[Batch, Matrices]:
        """The matrices behind the rows of one pair, in the same order."""


class AlignmentExtractor:
    """Everything that the alignment can tell."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def extract(self, pairs: Sequence[Pair]) -> Iterator[Rows]:
        for start, batch in batches(self.language, pairs):
            scopes = Scopes(batch.sentences)
            for group in batch.groups():
                chosen = choose_stretches(batch, group)
                matrices = Matrices(batch.sentences, batch.grid(chosen.pairs, chosen.first, chosen.last))
                aligned = Aligned(matrices, scopes, [batch.rewrites[pair] for pair in chosen.pairs.tolist()])
                yield Rows(
                    start + chosen.pairs, batch.spans(matrices.grid), _features(aligned) | chosen.table
                )

    def align(self, pair: Pair) -> tuple[Batch, Matrices]:
        batch = Batch(self.language, [pair])
        chosen = choose_stretches(batch, np.arange(1))
        return batch, Matrices(batch.sentences, batch.grid(chosen.pairs, chosen.first, chosen.last))


def _features(aligned: Aligned) -> Table:
    types, polarity, quantities = (
        answer_type_features(aligned),
        polarity_features(aligned),
        quantity_features(aligned),
    )
    # A yes/no question is settled as well by a fact that clashes with it.
    yes_no = types["asks_yes_no"]
    matrices = aligned.matrices
    refuted = quantities.clashing_rows | aligned.links.by_row(matrices.opposed | matrices.rival)
    settled = polarity.settled_rows | quantities.entailed_rows | refuted & yes_no[aligned.grid.row_matrix]

    table = coverage_features(aligned, settled) | layout_features(aligned) | types
    table |= polarity.table | quantities.table | modality_features(aligned) | role_features(aligned)
    table["joins_sentences"] = aligned.grid.last - aligned.grid.first > 1
    # Under a negation a different number is no clash: he did not score 3, and he scored 2.
    affirmed = ~(table["hypothesis_negates_alone"] | table["negation_clash"] | table["negation_agrees"])
    clash = (table["quantity_clash"] > 0) & affirmed | table["negation_clash"]
    table["clear_clash"] = clash & ~yes_no
    return table


def feature_names(extractor: Extractor) -> list[str]:
    """The names of an extractor's features, read off its work on the smallest pair."""
    pair = [Piece(0, 1, ["1"])], Rewrite("1", None, False, ("1",))
    return sorted(next(extractor.extract([pair])).table)
