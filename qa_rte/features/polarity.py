"""Negation and opposites on the aligned words."""

from typing import NamedTuple

import numpy as np

from qa_rte.arrays import Array
from qa_rte.features.aligned import FOUND, Aligned, Table
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.relations import Relation

_SAME_MEANING = 0.74


class Polarity(NamedTuple):
    table: Table
    clashing_links: Array  # links that one side negates and the other affirms
    settled_rows: Array  # hypothesis words that the text says by negating their opposite, or the reverse


def polarity_features(aligned: Aligned) -> Polarity:
    scopes, grid, links, sentences = aligned.scopes, aligned.grid, aligned.links, aligned.sentences
    h, t = aligned.link_h, aligned.link_t
    negated_h, negated_t = scopes.negated[h], scopes.negated[t]
    differs = negated_h != negated_t
    negating = scopes.is_negator | scopes.is_denial
    relations = aligned.matrices.relations[links.cells]
    antonym = relations & Relation.ANTONYM.value != 0
    verb = (sentences.pos[h] == Pos.VERB.value) | (sentences.pos[t] == Pos.VERB.value)
    is_head = np.where(negated_h, scopes.is_head[h], scopes.is_head[t])
    flipped = antonym & differs
    agreed = aligned.any_link(
        negated_h & negated_t & aligned.link_found & (scopes.is_head[h] | scopes.is_head[t])
    )
    agreed |= aligned.any_link(flipped)
    doubtful = (
        differs & (is_head | verb) & aligned.link_found & ~negating[h] & ~negating[t] & ~agreed[links.matrix]
    )
    denied = scopes.denied[h] | scopes.denied[t]

    # A negated hypothesis may be about a word that the text lacks, and the text may say the word twice.
    unsaid = scopes.negated[grid.row_word] & ~aligned.row_linked & ~negating[grid.row_word]
    said_once = (
        np.add.reduceat(aligned.matrices.same_word, grid.row_cells[:-1], dtype=np.int64)[links.rows] <= 1
    )
    clashing = doubtful & is_head & ~denied & (aligned.link_support >= _SAME_MEANING)
    clashing &= ~grid.over_rows(np.maximum, unsaid)[links.matrix]
    if aligned.is_question:
        clashing &= verb & said_once

    count_h = grid.over_rows(np.add, negating[grid.row_word].astype(np.int64))
    count_t = grid.over_columns(np.add, negating[grid.column_word].astype(np.int64))
    unused = aligned.column_support[grid.cell_column] < FOUND
    opposite = grid.row_max((aligned.matrices.relations & Relation.ANTONYM.value != 0) & unused)
    table = {
        "negation_clash": aligned.any_link(clashing),
        "negation_differs": aligned.any_link(doubtful & ~denied),
        "denial_clash": aligned.any_link(doubtful & denied),
        "negation_agrees": agreed,
        "negated_share": links.total(differs * sentences.weight[h]) / aligned.total_weight,
        "hypothesis_negates_alone": (count_h > 0) & (count_t == 0),
        "text_negates_alone": (count_t > 0) & (count_h == 0),
        "opposite_aligned": aligned.any_link(antonym & ~differs),
        "opposite_negated": aligned.any_link(flipped),
        "opposite_anywhere": grid.over_rows(np.maximum, opposite) & ~aligned.any_link(flipped),
    }
    settled = negating[grid.row_word] & agreed[grid.row_matrix]
    settled[links.rows[flipped]] = True
    return Polarity(table, clashing, settled)
