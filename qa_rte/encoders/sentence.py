"""Sentence vectors from a bi-encoder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from qa_rte.arrays import Array
from qa_rte.encoders.network import network_of, on_every_core, windows
from qa_rte.encoders.sources import SENTENCE_ENCODER, find_source

# The default encoder was trained on at most 128 tokens, two of them markers.
_WINDOW = 126


class SentenceEncoder:
    """The mean of a text's token states. The encoder is loaded when it is first needed."""

    def __init__(self, source: str | Path = SENTENCE_ENCODER) -> None:
        self.source = find_source(source)

    def encode(self, texts: Sequence[str]) -> Array:
        """A unit vector for each text, so that a dot product is a cosine. Long text is read in windows."""
        network = network_of(self.source)

        def vector(text: str) -> Array:
            parts = windows(network.tokenize(text), min(_WINDOW, network.room(1)))
            total = np.sum([network.run(["states"], part)[0][0].sum(axis=0) for part in parts], axis=0)
            return total / np.linalg.norm(total)

        return np.array(on_every_core(vector, texts), np.float32).reshape(len(texts), network.width)
