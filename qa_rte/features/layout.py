"""Where the matched words lie in the text, and what stands next to them."""

import numpy as np

from qa_rte.features.aligned import DETACHED, Aligned, Table
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait

_FAR = 30
_CLOSED = Trait.DEFINITE.value | Trait.PRONOUN_SUFFIX.value


def layout_features(aligned: Aligned) -> Table:
    return _spread(aligned) | _attachments(aligned)


def _spread(aligned: Aligned) -> Table:
    grid, found = aligned.grid, aligned.link_found
    matrix, h, t = aligned.links.matrix[found], aligned.link_h[found], aligned.link_t[found]
    clause = aligned.scopes.clause
    count = np.bincount(matrix, minlength=len(grid))
    same = matrix[1:] == matrix[:-1]
    step = t[1:] - t[:-1]
    steps = {
        "steps_adjacent": step == 1,
        "steps_backward": step < 0,
        "steps_across_clauses": (clause[t[1:]] != clause[t[:-1]]) & (clause[h[1:]] == clause[h[:-1]]),
    }
    possible = np.maximum(grid.heights - 1, 1)
    table = {name: np.bincount(matrix[1:], same * x, len(grid)) / possible for name, x in steps.items()}

    place = grid.column_place
    reach = np.where(aligned.column_linked, [place + 1, _FAR * 100 - place], 0)
    end, start = grid.over_columns(np.maximum, reach)
    start = _FAR * 100 - start
    table["match_density"] = count / np.maximum(end - start, 1)
    table["match_start"] = np.log1p(np.minimum(start, _FAR))
    table["words_after_match"] = np.log1p(np.minimum(grid.widths - end, _FAR)) * (count > 0)
    weight = aligned.sentences.weight[h]
    early = weight / (1 + place[aligned.links.columns[found]] / 4)
    table["cover_early"] = np.bincount(matrix, early, len(grid)) / aligned.total_weight
    in_clause = np.bincount(matrix[1:], same * (clause[t[1:]] == clause[t[:-1]]) * weight[1:], len(grid))
    table["cover_one_clause"] = in_clause / aligned.total_weight
    return table


def _attachments(aligned: Aligned) -> Table:
    """What stands next to the matched words in the text."""
    sentences, grid, found = aligned.sentences, aligned.grid, aligned.link_found
    h, t, columns = aligned.link_h, aligned.link_t, aligned.links.columns
    token = sentences.token_of[t]
    nominal = sentences.is_content & (sentences.token_pos != Pos.VERB.value)
    joined = nominal & (sentences.token_traits & DETACHED == 0)
    bare_noun = (sentences.token_pos == Pos.NOUN.value) & (sentences.token_traits & _CLOSED == 0) & nominal
    governed = sentences.previous(bare_noun) & joined
    extended = nominal & sentences.following(joined)
    linked_before = aligned.column_linked[columns - 1]
    linked_after = aligned.column_linked[np.minimum(columns + 1, len(grid.column_word) - 1)]
    is_last = grid.row_place[aligned.links.rows] == grid.heights[aligned.links.matrix] - 1
    pronoun = Trait.PRONOUN_SUFFIX.value
    marks = {
        # نائب الرئيس is not الرئيس.
        "match_under_other_head": governed[token] & ~linked_before,
        "match_extended": is_last & extended[token] & ~linked_after,
        "match_with_pronoun": sentences.traits[t] & ~sentences.traits[h] & pronoun != 0,
    }
    return {name: np.minimum(aligned.links.total(mark & found), 2) for name, mark in marks.items()}
