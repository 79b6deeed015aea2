"""What the text has where a word of the hypothesis is missing: another word, a pronoun, or nothing."""

import numpy as np

from qa_rte.alignment.cues import Cue
from qa_rte.arrays import Array
from qa_rte.features.aligned import FOUND, Aligned, Table, named
from qa_rte.lexicon.classes import WordClass
from qa_rte.morphology.reading import Trait

_PLACES = WordClass.COUNTRY.value | WordClass.CITY.value | WordClass.NATIONALITY.value
# A city and its country, or a country and its people, are at least this alike.
_SAME_PLACE = 0.5
_LEANS_BACK = Trait.PRONOUN_SUFFIX.value | Trait.DEFINITE.value


def gap_features(aligned: Aligned, settled: Array) -> Table:
    """عاصمتها leaves out the country that a question names; عاصمة فرنسا may name another."""
    grid, sentences, matrices = aligned.grid, aligned.sentences, aligned.matrices
    rows = np.arange(len(grid.row_word))
    column_of = aligned.row_column
    linked = column_of >= 0
    missing = ~linked & ~settled & (grid.row_max(matrices.lexical) < FOUND)

    # The nearest linked row on each side, within the same matrix.
    before = np.maximum.accumulate(np.where(linked, rows, -1))
    after = np.minimum.accumulate(np.where(linked, rows, len(rows))[::-1])[::-1]
    has_before = before >= grid.row_offsets[grid.row_matrix]
    has_after = after < grid.row_offsets[grid.row_matrix + 1]
    anchor_before, anchor_after = column_of[before], column_of[np.minimum(after, len(rows) - 1)]

    # Whether the text word next to each column is new, and in the same phrase.
    new = aligned.column_is_new
    token = sentences.token_of[grid.column_word]
    clause = aligned.scopes.clause[grid.column_word]
    joined = (token[1:] - token[:-1] <= 2) & (clause[1:] == clause[:-1]) & (grid.column_place[1:] > 0)
    next_is_new, previous_is_new = np.zeros((2, len(new)), bool)
    next_is_new[:-1], previous_is_new[1:] = joined & new[1:], joined & new[:-1]

    from_before = has_before & next_is_new[anchor_before]
    from_after = has_after & previous_is_new[anchor_after]
    stand_in = np.where(from_before, anchor_before + 1, anchor_after - 1)
    replaced = missing & (from_before | from_after)
    stand_in = np.where(replaced, stand_in, grid.column_offsets[grid.row_matrix])
    likeness = matrices.vector[grid.row_cells[:-1] + grid.column_place[stand_in]]

    anchor = grid.column_word[anchor_before]
    leans = sentences.traits[anchor] & ~sentences.traits[grid.row_word[before]] & _LEANS_BACK != 0
    name = sentences.is_name[grid.row_word]
    other_name = sentences.is_name[grid.column_word[stand_in]]
    is_place = sentences.classes & _PLACES != 0
    elsewhere = (is_place | (sentences.cues & Cue.WORLD != 0))[grid.column_word[stand_in]]
    kinds = {
        "left_to_pronoun": missing & has_before & leans,
        "replaced": replaced,
        "replaced_exactly": missing & from_before & from_after,
        "replaced_by_alike": replaced * likeness,
        "replaced_name": replaced & name & other_name,
        "replaced_place": replaced & is_place[grid.row_word] & elsewhere & (likeness < _SAME_PLACE),
        "added": missing & ~replaced,
    }
    weights = np.array(list(kinds.values()), np.float32) * aligned.row_weight
    table = named("gap_{}", kinds, grid.over_rows(np.add, weights) / np.sqrt(aligned.total_weight))
    early_name = new & (grid.column_place < 4) & sentences.is_name[grid.column_word]
    table["gap_other_subject"] = grid.over_rows(np.maximum, missing & name) & grid.over_columns(
        np.maximum, early_name
    )
    return table
