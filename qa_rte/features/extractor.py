"""Turn pairs into rows of named features: one row for each stretch of text that may be the evidence."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from qa_rte.alignment.matrices import Matrices
from qa_rte.alignment.sentences import Language
from qa_rte.arrays import Array
from qa_rte.features.aligned import Aligned, Table
from qa_rte.features.answer_shape import answer_shape_features
from qa_rte.features.answer_type import answer_type_features
from qa_rte.features.batch import Batch, Pair, batches
from qa_rte.features.coverage import coverage_features
from qa_rte.features.gaps import gap_features
from qa_rte.features.layout import layout_features
from qa_rte.features.leanings import leaning_features
from qa_rte.features.modality import hedge_features, quantifier_features, supposed_links
from qa_rte.features.passages import choose_stretches
from qa_rte.features.polarity import polarity_features
from qa_rte.features.proof import proof_features
from qa_rte.features.quantities import quantity_features
from qa_rte.features.roles import role_features
from qa_rte.features.slot import slot_features
from qa_rte.questions.rewrite import Rewrite
from qa_rte.text.pieces import Piece

# Raised whenever a feature's meaning changes. Model files record it.
FEATURE_SET_VERSION = 1
_MOSTLY = 0.6


class Rows(NamedTuple):
    """Row `i` is the stretch `spans[i]` of the cleaned text of pair `pairs[i]`."""

    pairs: Array
    spans: Array
    table: Table


class Extractor(Protocol):
    language: Language

    def extract(self, pairs: Sequence[Pair]) -> Iterator[Rows]:
        """At least one row for each pair; each `Rows` is in order. Both sides must hold a word."""

    def align(self, pair: Pair) -> tuple[Batch, Matrices]:
        """The matrices behind the rows of one pair, in the same order."""


class AlignmentExtractor:
    """Everything that the alignment can tell."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def extract(self, pairs: Sequence[Pair]) -> Iterator[Rows]:
        for start, batch in batches(self.language, pairs):
            for group in batch.groups():
                chosen = choose_stretches(batch, group)
                matrices = Matrices(batch.sentences, batch.grid(chosen.pairs, chosen.first, chosen.last))
                aligned = Aligned(matrices, [batch.rewrites[pair] for pair in chosen.pairs.tolist()])
                yield Rows(
                    start + chosen.pairs, batch.spans(matrices.grid), _features(aligned) | chosen.table
                )

    def align(self, pair: Pair) -> tuple[Batch, Matrices]:
        batch = Batch(self.language, [pair])
        chosen = choose_stretches(batch, np.arange(1))
        return batch, Matrices(batch.sentences, batch.grid(chosen.pairs, chosen.first, chosen.last))


def _features(aligned: Aligned) -> Table:
    """The features of pairs of one kind. Those of the other kind are left out, and count as zero."""
    grid, matrices = aligned.grid, aligned.matrices
    polarity, quantities = polarity_features(aligned), quantity_features(aligned)
    table = polarity.table | quantities.table | hedge_features(aligned) | layout_features(aligned)
    table |= quantifier_features(aligned) | {"only_supposed": aligned.any_link(supposed_links(aligned))}
    settled = polarity.settled_rows | quantities.entailed_rows
    # Under a negation another number is no clash: he did not score 3, for he scored 2.
    affirmed = ~(table["hypothesis_negates_alone"] | table["negation_differs"] | table["negation_agrees"])
    table["clear_clash"] = (table["quantity_clash"] > 0) & affirmed | table["negation_clash"]
    if aligned.is_question:
        table |= answer_type_features(aligned) | answer_shape_features(aligned) | slot_features(aligned)
        # A yes/no question is settled as well by a fact that clashes with it.
        refuted = quantities.clashing_rows | aligned.links.by_row(matrices.opposed | matrices.rival)
        settled |= refuted & table["asks_yes_no"][grid.row_matrix]
        table["clear_clash"] &= ~table["asks_yes_no"]
        table["only_supposed"] &= ~table["asks_yes_no"]
    else:
        roles, restated = role_features(aligned)
        table |= roles | leaning_features(aligned)
        # Two sentences of a length that share most words are often one report.
        table["length_ratio"] = np.log(np.minimum(grid.widths / grid.heights, 4))
        is_restated = grid.over_rows(np.maximum, restated)
        table["opposite_aligned"] &= ~is_restated
        table["opposite_anywhere"] &= ~is_restated
        settled |= restated
        table["joins_sentences"] = grid.last - grid.first > 1
    table |= coverage_features(aligned, settled) | gap_features(aligned, settled)
    if aligned.is_question:
        # The text says what was asked, but of somewhere else.
        elsewhere = (table["gap_replaced_place"] > 0) & (table["cover_support"] > _MOSTLY)
        table["other_place"] = elsewhere & ~table["asks_yes_no"]
    else:
        table |= proof_features(aligned, settled, table)
    return table


def feature_names(extractor: Extractor) -> list[str]:
    """The names of an extractor's features, read off its work on the smallest pair of each kind."""
    text = [Piece(0, 1, ["1"])]
    pairs = [(text, Rewrite("1", None, is_question, ("1",))) for is_question in (True, False)]
    return sorted({name for rows in extractor.extract(pairs) for name in rows.table})


def whole_table(rows: Rows, names: Sequence[str]) -> Table:
    """The rows' features, with zeros for those that their kind of pair does not have."""
    return dict.fromkeys(names, np.zeros(len(rows.pairs), np.float32)) | rows.table
