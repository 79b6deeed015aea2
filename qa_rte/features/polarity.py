"""Negation and opposites on the aligned words."""

from typing import NamedTuple

import numpy as np

from qa_rte.alignment.cues import Cue
from qa_rte.alignment.scopes import SUPPOSED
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
    clause = aligned.matrices.row_clause
    agrees = flipped | negated_h & negated_t & aligned.link_found & (scopes.is_head[h] | scopes.is_head[t])
    agreed = np.bincount(clause[links.rows], agrees, clause[-1] + 1)[clause] > 0
    doubtful = (
        differs & (is_head | verb) & aligned.link_found & ~negating[h] & ~negating[t] & ~agreed[links.rows]
    )
    denied = scopes.denied[h] | scopes.denied[t]
    count_h = grid.over_rows(np.add, negating[grid.row_word].astype(np.int64))
    count_t = grid.over_columns(np.add, negating[grid.column_word].astype(np.int64))

    # What did not happen is stated after لو, so there a negation is expected.
    unreal = (aligned.text_cues & ~aligned.hypothesis_cues & Cue.UNREAL != 0)[links.matrix]
    clashing = doubtful & is_head & ~denied & (aligned.link_support >= _SAME_MEANING)
    clashing &= ~unreal & (count_h < 2)[links.matrix] & ~_may_both_hold(aligned, negating)
    clashing &= ((aligned.text_cues | aligned.hypothesis_cues) & Cue.NOT_ALL == 0)[links.matrix]
    if aligned.is_question:
        repeats = np.add.reduceat(aligned.matrices.same_word, grid.row_cells[:-1], dtype=np.int64)
        clashing &= verb & (repeats[links.rows] <= 1)

    unused = aligned.column_support[grid.cell_column] < FOUND
    opposite = grid.row_max((aligned.matrices.relations & Relation.ANTONYM.value != 0) & unused)
    table = {
        "negation_clash": aligned.any_link(clashing),
        "negation_differs": aligned.any_link(doubtful & ~denied & ~unreal),
        "denial_clash": aligned.any_link(doubtful & denied),
        "negation_agrees": aligned.any_link(agrees),
        "negated_share": links.total(differs * sentences.weight[h]) / aligned.total_weight,
        "hypothesis_negates_alone": (count_h > 0) & (count_t == 0),
        "text_negates_alone": (count_t > 0) & (count_h == 0),
        "opposite_aligned": aligned.any_link(antonym & ~differs),
        "opposite_negated": aligned.any_link(flipped),
        "opposite_anywhere": grid.over_rows(np.maximum, opposite) & ~aligned.any_link(flipped),
    }
    settled = negating[grid.row_word] & agreed
    settled[links.rows[flipped]] = True
    return Polarity(table, clashing, settled)


def _may_both_hold(aligned: Aligned, negating: Array) -> Array:
    """For each link, whether a negation on one side may be about something other than the linked word."""
    grid, links, scopes, matrices = aligned.grid, aligned.links, aligned.scopes, aligned.matrices
    # لا تصل السيارات, beside a text that speaks of no cars.
    unsaid = ~aligned.row_linked & ~negating[grid.row_word]
    says_more = np.bincount(matrices.row_clause, unsaid)[matrices.row_clause[links.rows]] > 0
    # مد يده ليصافحني: another verb governs the word, and may or may not imply it.
    is_governed = aligned.column_under_new_verb[links.columns] | (
        scopes.hedges[aligned.link_t] & SUPPOSED != 0
    )
    # لم يسافر بالطائرة بل بالبر denies only the plane.
    clause, new = matrices.column_clause, aligned.column_is_new
    last = np.searchsorted(clause, clause[links.columns], side="right") - 1
    is_narrow = (aligned.text_cues & Cue.CONTRAST != 0)[links.matrix] & new[last]
    # An answer may leave words of its question out, but a statement with other words may say something else.
    is_narrow |= says_more & (not aligned.is_question)
    return np.where(scopes.negated[aligned.link_h], says_more | is_governed, is_narrow)
