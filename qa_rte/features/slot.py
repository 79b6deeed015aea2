"""Whether the text has a new word where the question's statement has its slot."""

import numpy as np

from qa_rte.arrays import Array
from qa_rte.features.aligned import DETACHED, Aligned, Table
from qa_rte.lexicon.pos import Pos


def slot_features(aligned: Aligned) -> Table:
    """من هزم الفرنسيين asks for the verb's subject, which هزم الفرنسيون النمساويين does not give."""
    grid, sentences, scopes = aligned.grid, aligned.sentences, aligned.scopes
    words, new, linked = grid.column_word, aligned.column_is_new, aligned.column_linked
    token = sentences.token_of[words]
    is_nominal = sentences.pos[words] != Pos.VERB.value
    in_clause = aligned.matrices.column_clause == _earlier(aligned.matrices.column_clause, -1)
    is_joined = in_clause & (token == _earlier(token, 0) + 1) & (sentences.traits[words] & DETACHED == 0)

    is_verb = np.zeros(len(words), bool)
    is_verb[aligned.links.columns] = aligned.link_found & (sentences.pos[aligned.link_h] == Pos.VERB.value)
    after_verb = _earlier(is_verb, False) & is_joined & is_nominal
    is_last = np.zeros(len(words), bool)
    last = aligned.row_column[grid.row_offsets[1:] - 1]
    is_last[last[last >= 0]] = True
    marks = [
        after_verb & new,
        after_verb & linked,
        is_verb & in_clause & _earlier(new & is_nominal, False),
        _earlier(is_last, False) & in_clause & new,
    ]
    new_after_verb, match_after_verb, new_before_verb, new_at_end = grid.over_columns(
        np.maximum, np.array(marks)
    )
    slots = [rewrite.slot for rewrite in aligned.rewrites]
    asks_subject = np.array([bool(slot and slot.after and not slot.before) for slot in slots])
    h, t = aligned.link_h, aligned.link_t
    is_moved = aligned.link_found & (scopes.roles[h] != scopes.roles[t])
    return {
        "slot_is_subject": asks_subject,
        "slot_has_subject": asks_subject & (new_after_verb | new_before_verb),
        "slot_lacks_subject": asks_subject & match_after_verb & ~new_before_verb,
        "slot_other_subject": ~asks_subject & new_after_verb,
        "slot_filled_at_end": ~asks_subject & new_at_end,
        "role_changed": aligned.links.total(is_moved * sentences.weight[h]) / aligned.total_weight,
    }


def _earlier(values: Array, first: int) -> Array:
    return np.concatenate([np.array([first], values.dtype), values[:-1]])
