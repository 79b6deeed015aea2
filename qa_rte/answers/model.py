"""The fitted network that scores tokens as parts of an answer."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from qa_rte.arrays import Array
from qa_rte.store.bundle import load_bundle, save_bundle
from qa_rte.store.shipped import DATA

MODEL_FILE = DATA / "answer_spans.npz"


@dataclass(frozen=True)
class SpanModel:
    """One hidden layer, then a score for being the first, the last, and any token of the answer."""

    hidden_weights: Array
    hidden_bias: Array
    weights: Array
    bias: Array

    def save(self) -> None:
        save_bundle(MODEL_FILE, vars(self), compress=True)

    def token_scores(self, features: Array) -> Array:
        """A span's score is column 0 at its first token, column 1 at its last, and column 2 summed."""
        hidden = np.maximum(features @ self.hidden_weights + self.hidden_bias, 0)
        return hidden @ self.weights + self.bias


@cache
def shipped_span_model() -> SpanModel:
    return SpanModel(**load_bundle(MODEL_FILE))
