"""Choose the sentences of a longer text that are worth a full alignment, and score the text as a whole."""

from typing import NamedTuple

import numpy as np

from qa_rte.alignment.matrices import Matrices
from qa_rte.arrays import Array, offsets_of, owners, ranges
from qa_rte.features.aligned import Table
from qa_rte.features.batch import Batch

_SENTENCES_TRIED = 3
# A sentence is tried only if it covers at least this share of what the best one does.
_CLOSE_TO_BEST = 0.55
# A statement may rest on two neighbours when together they cover this much more of it than any one.
_NEIGHBOUR_GAIN = 0.08
_LIKENESS_WEIGHT = np.float32(0.6)


class Stretches(NamedTuple):
    """Stretch `i` is sentences `first[i]:last[i]` of pair `pairs[i]`; a pair's likeliest comes first."""

    pairs: Array
    first: Array
    last: Array
    table: Table


def choose_stretches(batch: Batch, pairs: Array) -> Stretches:
    """The stretches to align. Their features tell what the rest of the text adds, and ignore its length."""
    is_long = batch.last[pairs] - batch.first[pairs] > 1
    short = pairs[~is_long]
    found = [(short, batch.first[short], batch.last[short], np.zeros((3, len(short)), np.float32))]
    if is_long.any():
        found.append(_search(batch, pairs[is_long]))
    owner, first, last, context = (np.concatenate(column, axis=-1) for column in zip(*found, strict=True))
    order = np.argsort(owner, kind="stable")
    table = dict(
        zip(("passage_adds", "passage_repeats", "passage_adds_rarest"), context[:, order], strict=True)
    )
    return Stretches(owner[order], first[order], last[order], table)


def _search(batch: Batch, pairs: Array) -> tuple[Array, Array, Array, Array]:
    counts = batch.last[pairs] - batch.first[pairs]
    sentence = ranges(batch.first[pairs], counts)
    pair_of = pairs[owners(counts)]
    found = [
        _match(batch, pair_of[run], sentence[run]) for run in batch.runs(pair_of, sentence, sentence + 1)
    ]
    lexical, likeness, weights, heights = map(np.concatenate, zip(*found, strict=True))
    bounds = offsets_of(heights)[offsets_of(counts)].tolist()

    stretches, contexts = [], []
    for pair, count, start, end in zip(pairs.tolist(), counts.tolist(), bounds, bounds[1:], strict=False):
        weight = weights[start : start + (end - start) // count]
        shares = weight / weight.sum()
        exact = lexical[start:end].reshape(count, -1)
        whole = exact.max(axis=0)
        second = np.partition(exact, -2, axis=0)[-2]
        is_question = batch.rewrites[pair].is_question
        for first, last in _likeliest(likeness[start:end].reshape(count, -1) * shares, is_question):
            here = exact[first:last].max(axis=0)
            added = (whole - here) * shares
            stretches.append((pair, first, last))
            contexts.append(
                (added.sum(), (np.minimum(second, here) * shares).sum(), added.max() * weight.sum())
            )
    owner, first_array, last_array = np.array(stretches).T
    start_array = batch.first[owner]
    return owner, start_array + first_array, start_array + last_array, np.array(contexts, np.float32).T


def _match(batch: Batch, pairs: Array, sentences: Array) -> tuple[Array, Array, Array, Array]:
    """Each row's match, likeness and weight; then each matrix's height."""
    grid = batch.grid(pairs, sentences, sentences + 1)
    matrices = Matrices(batch.sentences, grid)
    lexical = grid.row_max(matrices.lexical)
    # Likeness of meaning lets a paraphrase with no shared word be chosen.
    likeness = np.maximum(lexical, _LIKENESS_WEIGHT * np.maximum(grid.row_max(matrices.vector), 0) ** 2)
    return lexical, likeness, batch.sentences.weight[grid.row_word], grid.heights


def _likeliest(covered: Array, is_question: bool) -> list[tuple[int, int]]:
    """Ranges of sentences, given the share of the hypothesis that each covers in each of its words."""
    cover = covered.sum(axis=1)
    best = np.argsort(-cover, kind="stable")[:_SENTENCES_TRIED].tolist()
    chosen = [(index, index + 1) for index in best if cover[index] >= _CLOSE_TO_BEST * cover[best[0]]]
    if not is_question:
        joined = np.maximum(covered[1:], covered[:-1]).sum(axis=1)
        start = int(joined.argmax())
        if joined[start] > cover[best[0]] + _NEIGHBOUR_GAIN:
            chosen.append((start, start + 2))
    return chosen
