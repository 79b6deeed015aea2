"""Whether the pair reads as two headlines of one story, or as a text and a claim about it."""

import numpy as np

from qa_rte.features.aligned import Aligned, Table
from qa_rte.morphology.reading import Trait


def style_features(aligned: Aligned) -> Table:
    """Headlines have no past tense, and two of a length that share most words are often one report."""
    grid, is_past = aligned.grid, aligned.sentences.traits & Trait.PAST.value != 0
    return {
        "hypothesis_in_past": grid.over_rows(np.maximum, is_past[grid.row_word]),
        "text_in_past": grid.over_columns(np.maximum, is_past[grid.column_word]),
        "length_ratio": np.log(np.minimum(grid.widths / grid.heights, 4)),
    }
