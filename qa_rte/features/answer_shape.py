"""Whether the text is built as an answer to this kind of question usually is."""

import numpy as np

from qa_rte.alignment.cues import Cue
from qa_rte.features.aligned import Aligned, Table, named
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.reading import Trait

_TEXT_CUES = {
    "colon": Cue.COLON,
    "bracket": Cue.BRACKET,
    "quote": Cue.QUOTE,
    "copula": Cue.COPULA,
    "naming": Cue.NAMING,
    "reason": Cue.REASON,
    "manner": Cue.MANNER,
    "listing": Cue.LISTING,
    "anaphor": Cue.ANAPHOR,
    "speaker": Cue.SPEAKER,
    "life": Cue.LIFE,
    "about_asking": Cue.ASKING,
}
_TEXT_CUE_BITS = np.array(list(_TEXT_CUES.values()))[:, None]
_DEFINES = Cue.COPULA | Cue.COLON | Cue.BRACKET


def answer_shape_features(aligned: Aligned) -> Table:
    table = named("text_{}", _TEXT_CUES, aligned.text_cues & _TEXT_CUE_BITS != 0)
    return table | _opening(aligned) | _subject(aligned)


def _opening(aligned: Aligned) -> Table:
    """A sentence that opens with و or a verb often leans on an earlier one for its subject."""
    sentences, grid = aligned.sentences, aligned.grid
    first_token = sentences.token_offsets[grid.first]
    first_word = sentences.word_offsets[grid.first]
    traits = sentences.traits[grid.column_word]
    early = grid.column_place < 4
    return {
        "opens_with_conjunction": (sentences.token_traits[first_token] & Trait.CONJUNCTION.value != 0),
        "opens_with_stop_word": ~sentences.is_content[first_token],
        "opens_with_verb": sentences.pos[first_word] == Pos.VERB.value,
        "opens_with_name": sentences.pos[first_word] == Pos.NAME.value,
        "opens_with_pronoun": grid.over_columns(
            np.maximum, early & (traits & Trait.PRONOUN_SUFFIX.value != 0)
        ),
    }


def _subject(aligned: Aligned) -> Table:
    """How far the question's words are the subject of a defining sentence: X هو ..., X (1900 - 1950)."""
    sentences, grid, links = aligned.sentences, aligned.grid, aligned.links
    token = sentences.token_of[grid.column_word]
    following = sentences.following(sentences.token_cues)
    copulas = np.cumsum(sentences.token_cues & (Cue.COPULA | Cue.COLON) != 0)
    first, last = sentences.token_offsets[grid.first], sentences.token_offsets[grid.last] - 1
    before_copula = (copulas[token] == copulas[first][grid.column_matrix]) & (
        copulas[token] < copulas[last][grid.column_matrix]
    )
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
        "subject_before_copula": links.total(
            share * (before_copula & (grid.column_place < 12))[links.columns]
        ),
        "subject_opens_text": links.total(share * leads[links.columns]),
        "subject_defined": aligned.any_link(
            aligned.link_found & (following[token[links.columns]] & _DEFINES != 0)
        ),
        "subject_dated": has_life_dates,
        "subject_life_dates": has_life_dates & asks_life,
    }
