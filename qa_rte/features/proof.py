"""How far a statement follows word by word, from relations that the lexicon lists and not from likeness."""

import numpy as np

from qa_rte.arrays import Array
from qa_rte.features.aligned import FOUND, Aligned, Table
from qa_rte.lexicon.pos import Pos

_COUSINS = 0.8
_SURE = 0.74
_OPENING = 4
# With any of these, finding every word proves nothing.
_OBSTACLES = """negation_differs denial_clash opposite_aligned only_supposed hedged_share quantifier_stronger
drops_partial drops_choice drops_under_all drops_under_negation adds_all adds_only roles_swapped peers_swapped
roles_half_swapped direction_reversed order_reversed agent_as_patient converse_straight voice_changed
quantity_clash quantity_misplaced quantity_open quantity_differs narrower_word past_for_future retied
match_under_other_head roles_exchanged hypothesis_negates_alone"""


def proof_features(aligned: Aligned, settled: Array, table: Table) -> Table:
    grid, matrices, sentences, links = aligned.grid, aligned.matrices, aligned.sentences, aligned.links
    levels = matrices.semantic_levels
    is_listed = (levels["synonym"] | levels["derived"] | levels["hypernym"]) & (matrices.support >= FOUND)
    is_known = links.by_row(is_listed | (matrices.lexical >= _SURE)) | settled
    unknown = aligned.row_weight * ~is_known
    h, t = aligned.link_h, aligned.link_t
    is_thing = (sentences.pos[h] == sentences.pos[t]) & (sentences.pos[h] != Pos.VERB.value)
    is_other = ~is_known[links.rows] & is_thing & (matrices.lexical[links.cells] < FOUND)
    found = {
        "unproved_words": grid.over_rows(np.add, (~is_known).astype(np.float32)),
        "unproved_share": grid.over_rows(np.add, unknown) / aligned.total_weight,
        "unproved_rarest": grid.over_rows(np.maximum, unknown),
        # Wheat and barley are as alike as synonyms are.
        "rival_cousin": aligned.any_link(is_other & (matrices.wu_palmer[links.cells] >= _COUSINS)),
        "rival_name": aligned.any_link(is_other & sentences.is_name[h] & sentences.is_name[t]),
        "retied": _retied(aligned),
        "outside_main_clause": links.total(aligned.link_found & ~matrices.in_main_clause[links.columns])
        / grid.heights,
    }
    is_copy = _is_copy(aligned)
    # In a copy, an obstacle can only be a misreading.
    every = table | found
    found |= {name: every[name] * ~is_copy for name in (*_OBSTACLES.split(), "clear_clash")}
    obstacles = np.array([found[name] for name in _OBSTACLES.split()], bool).sum(axis=0)
    proved = (found["unproved_words"] == 0) & (obstacles == 0)
    return found | {"obstacles": obstacles, "proved": proved, "is_copy": is_copy}


def _is_copy(aligned: Aligned) -> Array:
    """Whether each hypothesis is its text, word for word."""
    grid, sentences = aligned.grid, aligned.sentences
    offsets, copied = sentences.token_offsets, np.zeros(len(grid), bool)

    def wording(first: int, last: int) -> list[str]:
        return [token for token in sentences.folded[offsets[first] : offsets[last]] if token not in ".!"]

    for matrix in np.flatnonzero(grid.heights == grid.widths).tolist():
        own = grid.hypotheses[matrix]
        copied[matrix] = wording(own, own + 1) == wording(grid.first[matrix], grid.last[matrix])
    return copied


def _retied(aligned: Aligned) -> Array:
    """Count neighbours in the hypothesis that the text has in different clauses, each with another word."""
    grid, column, new = aligned.grid, aligned.row_column, aligned.column_is_new
    item = aligned.scopes.token_item[aligned.sentences.token_of]
    own, stated = item[grid.row_word], item[grid.column_word]
    followed, preceded = np.zeros((2, len(new)), bool)
    followed[:-1] = new[1:] & (stated[1:] == stated[:-1])
    preceded[1:] = new[:-1] & (stated[1:] == stated[:-1])
    left, right = column[:-1], column[1:]
    is_pair = (left >= 0) & (right >= 0) & (grid.row_place[1:] > 0) & (own[1:] == own[:-1])
    retied = is_pair & (stated[left] != stated[right]) & followed[left] & preceded[right]
    is_subject, borrows = _shared_subject(aligned, stated)
    retied &= ~(is_subject[left] & borrows[right] | is_subject[right] & borrows[left])
    return np.bincount(grid.row_matrix[1:], retied, len(grid))


def _shared_subject(aligned: Aligned, item: Array) -> tuple[Array, Array]:
    """The names that open each text, and the words of items whose found verb has no subject of its own.

    In ولد محفوظ في القاهرة وتوفي عام 2006, it is محفوظ who died.
    """
    grid, sentences = aligned.grid, aligned.sentences
    words, token = grid.column_word, sentences.token_of[grid.column_word]
    is_subject = (
        sentences.is_name[words] & (grid.column_place < _OPENING) & (aligned.scopes.roles[words] == 0)
    )
    has_subject = np.append((token[1:] == token[:-1] + 1) & sentences.is_name[words[1:]], False)
    leaves_subject = aligned.column_linked & (sentences.pos[words] == Pos.VERB.value) & ~has_subject
    opens = (grid.column_place == 0) | (item != np.roll(item, 1))
    return is_subject, leaves_subject[opens][np.cumsum(opens) - 1]
