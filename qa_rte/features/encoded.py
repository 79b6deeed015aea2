"""What a cross-encoder makes of a pair: it reads the evidence, and the evidence in its surroundings."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from qa_rte.arrays import Array
from qa_rte.encoders import CrossEncoder
from qa_rte.features.respelling import respell
from qa_rte.text.normalize import clean
from qa_rte.text.pieces import Piece

# Characters of surroundings. Rerankers are trained on paragraphs, inference models on a sentence or two.
_RERANKER_CONTEXT = 1500
_INFERENCE_CONTEXT = 500
# Evidence that is at least this share of its surroundings is not read a second time alone.
_MOST_OF_IT = 0.6


class Located(NamedTuple):
    """A pair whose evidence lies at `start:end` of the cleaned text."""

    text: str
    pieces: list[Piece]
    start: int
    end: int
    hypothesis: str


class Encoded(NamedTuple):
    """A row for each pair, from whichever excerpt the encoder found more convincing."""

    margin: Array
    contradiction: Array  # log-odds of contradiction against neutral; 0 from a reranker
    context_gain: Array  # how far the surroundings move the margin from that of the evidence alone
    pooled: Array


def encode(encoder: CrossEncoder, analyzer: str, pairs: Sequence[Located]) -> Encoded:
    """Each distinct excerpt is read once with each hypothesis."""
    longest = _INFERENCE_CONTEXT if encoder.is_inference_model else _RERANKER_CONTEXT
    cleaned = cache(clean)
    plain = cache(lambda text: respell(" ".join(text.split()), analyzer))
    rows: dict[tuple[str, str], int] = {}
    places = [
        [
            rows.setdefault((plain(cleaned(pair.text)[span]), plain(cleaned(pair.hypothesis))), len(rows))
            for span in _excerpts(pair, longest)
        ]
        for pair in pairs
    ]
    alone, surrounded = np.array(places).T
    margin, logits, pooled = encoder.read(list(rows))
    gain = margin[surrounded] - margin[alone]
    chosen = np.where(gain > 0, surrounded, alone)
    by_label = dict(zip(encoder.labels, logits[chosen].T, strict=True))
    contradiction = np.zeros(len(pairs))
    if {"contradiction", "neutral"} <= set(by_label):
        contradiction = by_label["contradiction"] - by_label["neutral"]
    return Encoded(margin[chosen], contradiction, gain, pooled[chosen])


def _excerpts(pair: Located, longest: int) -> tuple[slice, slice]:
    """The evidence, and the evidence with its nearest sentences as far as they fit in `longest`."""
    start, end = pair.start, pair.end
    near = (piece for piece in pair.pieces if end - longest <= piece.start and piece.end <= start + longest)
    # An earlier sentence comes first at the same distance, since it may name the evidence's subject.
    for piece in sorted(near, key=lambda piece: max(pair.start - piece.start, piece.end - pair.end)):
        if max(end, piece.end) - min(start, piece.start) <= longest:
            start, end = min(start, piece.start), max(end, piece.end)
    surrounded = slice(start, end)
    is_most = pair.end - pair.start >= _MOST_OF_IT * (end - start)
    return surrounded if is_most else slice(pair.start, pair.end), surrounded
