"""Whether the words that two sentences do not share pull opposite ways: up and down, good and bad."""

import numpy as np

from qa_rte.arrays import Array
from qa_rte.features.aligned import Aligned, Table, named

# Leanings are in standard deviations of all words; one under this is noise.
_DEAD_ZONE = 0.7
_MAIN_AXES = ("amount", "goodness")
_FADING = (1.0, 0.5, 0.2)


def leaning_features(aligned: Aligned) -> Table:
    grid, sentences, matrices = aligned.grid, aligned.sentences, aligned.matrices
    raw = (sentences.vectors @ sentences.language.axes).T * np.float32(1 / sentences.language.axis_unit)
    leanings = (raw - np.clip(raw, -_DEAD_ZONE, _DEAD_ZONE)) * np.where(aligned.scopes.negated, -1, 1)
    own_h = leanings[:, grid.row_word] * (grid.row_max(matrices.lexical) < 0.8)
    own_t = leanings[:, grid.column_word] * (aligned.column_support < 0.8)
    h, t = np.tanh(grid.over_rows(np.add, own_h) / 3), np.tanh(grid.over_columns(np.add, own_t) / 3)
    agreement = h * t
    table = named("leaning_{}", _MAIN_AXES, agreement[: len(_MAIN_AXES)])
    around = _around(aligned, leanings[0])
    is_thing = aligned.link_found & (np.abs(leanings[0, aligned.link_h]) < 1)
    local = np.tanh(around[aligned.link_h] / 3) * np.tanh(around[aligned.link_t] / 3) * is_thing
    return table | {
        "leaning_of_each_thing": aligned.links.total(local) / np.sqrt(grid.heights),
        "leaning_of_opposed_things": aligned.links.total(np.minimum(local, 0)),
        "leaning_most_opposed": agreement.min(axis=0),
        "unmet_leaning_of_text": np.abs(t * (1 - np.maximum(np.sign(t) * h, 0))).max(axis=0),
    }


def _around(aligned: Aligned, leaning: Array) -> Array:
    """The leaning around each word: in الذهب يصعد مع تراجع الدولار, gold is up and the dollar down."""
    sentences, clause = aligned.sentences, aligned.scopes.clause
    around = np.zeros(len(leaning))
    for step, share in enumerate(_FADING, 1):
        # A stop word between two words, such as مع, halves their tie.
        between = sentences.token_of[step:] - sentences.token_of[:-step] - step
        tie = share * (clause[step:] == clause[:-step]) / (1 + between)
        around[step:] += tie * leaning[:-step]
        around[:-step] += tie * leaning[step:]
    return around
