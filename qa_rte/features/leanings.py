"""Whether the words that two sentences do not share pull opposite ways: up and down, good and bad."""

import numpy as np

from qa_rte.features.aligned import Aligned, Table, named

# Leanings are in standard deviations of all words; one under this is noise.
_DEAD_ZONE = 0.7
_MAIN_AXES = ("amount", "second", "third")


def leaning_features(aligned: Aligned) -> Table:
    grid, sentences, matrices = aligned.grid, aligned.sentences, aligned.matrices
    raw = (sentences.vectors @ sentences.language.axes).T * np.float32(1 / sentences.language.axis_unit)
    leanings = (raw - np.clip(raw, -_DEAD_ZONE, _DEAD_ZONE)) * np.where(aligned.scopes.negated, -1, 1)
    own_h = leanings[:, grid.row_word] * (grid.row_max(matrices.lexical) < 0.8)
    own_t = leanings[:, grid.column_word] * (aligned.column_support < 0.8)
    h, t = np.tanh(grid.over_rows(np.add, own_h) / 3), np.tanh(grid.over_columns(np.add, own_t) / 3)
    whole_t = np.tanh(grid.over_columns(np.add, leanings[:, grid.column_word]) / 3)
    agreement = h * t
    table = named("leaning_{}", _MAIN_AXES, agreement[: len(_MAIN_AXES)])
    return table | {
        "leaning_agrees": sum(agreement),
        "leaning_most_opposed": agreement.min(axis=0),
        "leaning_most_agreed": agreement.max(axis=0),
        "leaning_whole": sum(h * whole_t),
        "unmet_leaning_of_hypothesis": np.abs(h * (1 - np.maximum(np.sign(h) * t, 0))).max(axis=0),
        "unmet_leaning_of_text": np.abs(t * (1 - np.maximum(np.sign(t) * h, 0))).max(axis=0),
    }
