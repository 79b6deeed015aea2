"""Turn the scores of tokens into rival spans."""

from collections.abc import Iterator

import numpy as np

from qa_rte.answers.features import Evidence
from qa_rte.arrays import Array

_LONGEST = 40
_CONTENDERS = 40
_EXTENTS = np.arange(_LONGEST)
_CLOSERS = {"(": ")", "«": "»", "“": "”", '"': '"'}


def ranked_spans(token_scores: Array, evidence: Evidence) -> Iterator[tuple[int, int, float]]:
    """The likeliest spans, best first: first token, last token, and expected overlap (F1) with the answer.

    Ranking by overlap rather than by score prefers the part on which rival boundaries agree.
    A span must hold a word that the question lacks.
    """
    if not evidence.is_new.any():
        return
    as_first, as_last, as_inner = token_scores.T
    inner = np.cumsum(as_inner, dtype=np.float64)
    firsts = np.flatnonzero(evidence.may_open)
    lasts = np.minimum(firsts[:, None] + _EXTENTS, len(inner))
    closing = np.append(np.where(evidence.is_word, as_last + inner, -np.inf), -np.inf)
    scores = (as_first + as_inner - inner)[firsts, None] + closing[lasts]
    is_echo = _sums(evidence.is_new, firsts, lasts) == 0
    scores[is_echo | (_sums(evidence.bulk, firsts, lasts) > 1)] = -np.inf
    scores = scores.ravel()
    best = np.argpartition(-scores, _CONTENDERS - 1)[:_CONTENDERS]
    best = best[np.isfinite(scores[best])]
    first, last = firsts[best // _LONGEST], lasts.ravel()[best]
    chances = np.exp(scores - scores.max())
    words = np.cumsum(evidence.is_word)
    low, high = words[first] - 1, words[last]
    shared = np.maximum(np.minimum(high[:, None], high) - np.maximum(low[:, None], low), 0)
    overlap = 2 * shared / ((high - low)[:, None] + (high - low)) @ chances[best] / chances.sum()
    taken: list[tuple[int, int]] = []
    order = np.lexsort((best, -overlap))
    for start, end, value in zip(
        first[order].tolist(), last[order].tolist(), overlap[order].tolist(), strict=True
    ):
        if all(end < taken_start or start > taken_end for taken_start, taken_end in taken):
            taken.append((start, end))
            yield *_balanced(evidence.tokens, *_whole_quantities(evidence, start, end)), min(value, 1.0)


def _sums(values: Array, firsts: Array, lasts: Array) -> Array:
    """The sum of `values` over each span. A span may end one past the last token."""
    totals = np.cumsum(np.append(values, 0))
    return totals[lasts] - (totals[firsts] - values[firsts])[:, None]


def _whole_quantities(evidence: Evidence, first: int, last: int) -> tuple[int, int]:
    """Never cut a quantity: 1946 takes in its عام, and 500 its أكثر من and its unit."""
    for quantity in evidence.quantities:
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
