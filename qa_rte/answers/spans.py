"""Turn the scores of tokens into rival spans."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from qa_rte.answers.limits import Limits
from qa_rte.answers.tokens import Tokens
from qa_rte.arrays import Array, owners
from qa_rte.text.quantities import Quantity

_LONGEST = 40
_CONTENDERS = 24
_DECIMALS = 5
_EXTENTS = np.arange(_LONGEST)
_CLOSERS = {"(": ")", "«": "»", "“": "”", '"': '"'}


class Contenders(NamedTuple):
    """A row for each sentence: its likeliest spans, best first. `overlap` is 0 where there are no more."""

    first: Array
    last: Array
    overlap: Array  # the F1 that the span is expected to have with the answer


def contenders(token_scores: Array, limits: Limits, offsets: Array) -> Contenders:
    """Ranking by overlap rather than by score prefers the part on which rival boundaries agree."""
    as_first, as_last, as_inner = token_scores.T.astype(np.float64)
    inner, starts = np.cumsum(as_inner), np.arange(len(as_inner))
    opening = np.where(limits.may_open, as_first + as_inner - inner, -np.inf)
    closing = np.append(np.where(limits.may_close, as_last + inner, -np.inf), np.zeros(_LONGEST))
    scores = opening[:, None] + closing[starts[:, None] + _EXTENTS]
    # A span reaches a new word, and ends before its sentence does or its bulk passes 1.
    shortest = _reach(limits.is_new, 1) - starts
    longest = np.minimum(_reach(limits.bulk, 2), offsets[1:][owners(np.diff(offsets))]) - starts
    scores[(shortest[:, None] > _EXTENTS) | (longest[:, None] <= _EXTENTS)] = -np.inf

    bounds = (_LONGEST * offsets).tolist()
    costs = -scores.ravel()
    best = np.sort([a + costs[a:b].argpartition(_CONTENDERS)[:_CONTENDERS] for a, b in pairwise(bounds)])
    first, last = best // _LONGEST, np.minimum(best // _LONGEST + best % _LONGEST, len(starts) - 1)
    is_span = np.isfinite(costs[best])
    chances = np.exp(costs[best].min(axis=1, keepdims=True, initial=1e9) - costs[best])
    chances /= np.maximum(chances.sum(axis=1, keepdims=True), 1)
    words = np.cumsum(limits.may_close, dtype=np.float32)
    low, high = words[first] - 1, words[last]
    shared = np.minimum(high[:, :, None], high[:, None]) - np.maximum(low[:, :, None], low[:, None])
    f1 = 2 * np.maximum(shared, 0) / ((high - low)[:, :, None] + (high - low)[:, None])
    overlap = (f1 @ chances[:, :, None])[:, :, 0].round(_DECIMALS) * is_span
    order = np.arange(len(best))[:, None], np.argsort(-overlap, kind="stable")
    return Contenders(first[order] - offsets[:-1, None], last[order] - offsets[:-1, None], overlap[order])


def rival_spans(found: Contenders, tokens: Tokens, sentence: int) -> Iterator[tuple[int, int, float]]:
    """Those of a sentence's contenders that overlap no better one: first token, last token and overlap."""
    words = tokens.sentences.tokens[tokens.offsets[sentence] : tokens.offsets[sentence + 1]]
    taken: list[tuple[int, int]] = []
    for first, last, overlap in zip(*(column[sentence].tolist() for column in found), strict=True):
        if overlap and all(last < start or first > end for start, end in taken):
            taken.append((first, last))
            yield *_balanced(words, *_whole_quantities(tokens.quantities[sentence], first, last)), overlap


def _reach(values: Array, total: int) -> Array:
    """From each token, the first one at which the sum of `values` comes to `total`."""
    sums = np.cumsum(values)
    return np.searchsorted(sums, sums - values + total)


def _whole_quantities(quantities: list[Quantity], first: int, last: int) -> tuple[int, int]:
    """Never cut a quantity: 1946 takes in its عام, and 500 its أكثر من and its unit."""
    for quantity in quantities:
        if quantity.first <= last and first < quantity.last:
            first, last = min(first, quantity.first), max(last, quantity.last - 1)
    return first, last


def _balanced(tokens: list[str], first: int, last: int) -> tuple[int, int]:
    """Take in the bracket or quote, at either end, whose partner is inside the span."""
    for opener, closer in _CLOSERS.items():
        inside = tokens[first : last + 1]
        is_unpaired = (
            inside.count(opener) % 2 if opener == closer else inside.count(opener) != inside.count(closer)
        )
        if is_unpaired and opener in inside and tokens[last + 1 : last + 2] == [closer]:
            last += 1
        elif is_unpaired and closer in inside and first and tokens[first - 1] == opener:
            first -= 1
    return first, last
