"""Whether the text is built as an answer to this kind of question usually is."""

import numpy as np

from qa_rte.alignment.cues import Cue
from qa_rte.features.aligned import Aligned, Table

_DEFINES = Cue.COPULA | Cue.COLON | Cue.BRACKET


def answer_shape_features(aligned: Aligned) -> Table:
    """How far the question's words are the subject of a defining sentence: X هو ..., X (1900 - 1950)."""
    sentences, grid, links = aligned.sentences, aligned.grid, aligned.links
    token = sentences.token_of[grid.column_word]
    following = sentences.following(sentences.token_cues)
    first = sentences.token_offsets[grid.first]
    share = aligned.link_found * aligned.row_weight[links.rows] / aligned.total_weight[links.matrix]
    unmatched = np.cumsum(~aligned.column_linked)
    leads = (
        unmatched - (unmatched - ~aligned.column_linked)[grid.column_offsets[:-1]][grid.column_matrix] == 0
    )
    in_brackets = np.cumsum(sentences.token_cues & Cue.BRACKET != 0)
    dated = (sentences.token_cues & (Cue.YEAR | Cue.CALENDAR) != 0) & (in_brackets > np.roll(in_brackets, 4))
    has_life_dates = grid.over_columns(
        np.maximum, dated[token] & (grid.column_place < 15) & (token - first[grid.column_matrix] >= 4)
    )
    asks_life = aligned.hypothesis_cues & Cue.LIFE != 0
    return {
        "subject_opens_text": links.total(share * leads[links.columns]),
        "subject_defined": aligned.any_link(
            aligned.link_found & (following[token[links.columns]] & _DEFINES != 0)
        ),
        "text_about_asking": aligned.text_cues & Cue.ASKING != 0,
        "subject_life_dates": has_life_dates & asks_life,
    }
