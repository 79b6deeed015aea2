"""Fitted binary classifiers as plain arrays, scored by NumPy alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qa_rte.arrays import Array
from qa_rte.errors import ResourceError
from qa_rte.features.aligned import Table


@dataclass(frozen=True, eq=False)
class Network:
    """Layers with ReLU between them. A single layer is a linear model."""

    weights: tuple[Array, ...]
    biases: tuple[Array, ...]

    def log_odds(self, values: Array) -> Array:
        hidden = values.astype(np.float64) @ self.weights[0] + self.biases[0]
        for weight, bias in zip(self.weights[1:], self.biases[1:], strict=True):
            hidden = np.maximum(hidden, 0) @ weight + bias
        return hidden[:, 0]


@dataclass(frozen=True, eq=False)
class Trees:
    """Trees whose leaves are added up.

    A node leads to `child` if its feature is at most its threshold, else to `child + 1`.
    A leaf is its own child and has an infinite threshold.
    """

    roots: Array
    feature: Array
    threshold: Array
    child: Array
    value: Array

    def log_odds(self, values: Array) -> Array:
        flat = np.ascontiguousarray(values).ravel()
        row_start = np.arange(0, flat.size, values.shape[1])[:, None]
        nodes = self.roots[None, :]
        for _ in range(self._depth):
            nodes = self.child[nodes] + (flat[self.feature[nodes] + row_start] > self.threshold[nodes])
        return self.value[nodes].sum(axis=1)

    @cached_property
    def _depth(self) -> int:
        depth, nodes = 0, self.roots
        while len(nodes := nodes[self.child[nodes] != nodes]):
            depth, nodes = depth + 1, np.append(self.child[nodes], self.child[nodes] + 1)
        return max(depth, 1)


Part = Network | Trees


@dataclass(frozen=True, eq=False)
class Scorer:
    """The log-odds `bias + sum(weight * part)` over the named features.

    `typical` holds each feature's mean in training; explanations measure effects from there.
    """

    features: tuple[str, ...]
    parts: tuple[Part, ...]
    part_weights: tuple[float, ...]
    bias: float
    typical: Array

    def log_odds(self, table: Table, rows: Array | slice = slice(None)) -> Array:
        values = feature_matrix(table, self.features)[rows]
        total = np.full(len(values), self.bias)
        for part, weight in zip(self.parts, self.part_weights, strict=True):
            total += weight * part.log_odds(values)
        return total


def feature_matrix(table: Table, names: tuple[str, ...] | list[str]) -> Array:
    """The named columns as the float32 matrix, a row a pair, that classifiers are fitted on and score."""
    try:
        return np.array([table[name] for name in names], np.float32).T
    except KeyError as error:
        raise ResourceError(
            f"the model needs the feature {error}, which this version of qa-rte does not have; "
            "upgrade qa-rte, or train the model again"
        ) from None


def probability(log_odds: Array) -> Array:
    return np.exp(-np.logaddexp(0, -log_odds))
