"""Turn fitted scikit-learn classifiers into the arrays that a model file holds."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from qa_rte.arrays import Array
from qa_rte.models.classifiers import Network, Part, Scorer, Trees


def export_scorer(
    estimators: Sequence[Any],
    features: Sequence[str],
    training_values: Array,
    *,
    weights: Sequence[float] | None = None,
    bias: float = 0.0,
) -> Scorer:
    """A scorer for `bias` plus the weighted log-odds of binary estimators; by default, their mean.

    Each is a linear classifier, a ReLU `MLPClassifier` or a `HistGradientBoostingClassifier`.
    The first two may follow a `StandardScaler` in a `Pipeline`.
    """
    part_weights = tuple(map(float, weights or [1 / len(estimators)] * len(estimators)))
    typical = training_values.mean(axis=0, dtype=np.float64)
    return Scorer(tuple(features), tuple(map(_export, estimators)), part_weights, float(bias), typical)


def _export(estimator: Any) -> Part:
    if hasattr(estimator, "steps"):
        scaler, network = estimator[0], _network(estimator[-1])
        first = network.weights[0] / scaler.scale_[:, None]
        first_bias = network.biases[0] - scaler.mean_ @ first
        return Network((first, *network.weights[1:]), (first_bias, *network.biases[1:]))
    return _trees(estimator) if hasattr(estimator, "_predictors") else _network(estimator)


def _network(estimator: Any) -> Network:
    if hasattr(estimator, "coefs_"):
        weights, biases = estimator.coefs_, estimator.intercepts_
    else:
        weights, biases = [estimator.coef_.T], [estimator.intercept_]
    return Network(
        tuple(np.array(w, np.float64) for w in weights), tuple(np.array(b, np.float64) for b in biases)
    )


def _trees(estimator: Any) -> Trees:
    # scikit-learn has no public view of these trees; a test holds the export equal to predict_proba.
    roots: list[int] = []
    rows: list[tuple[int, float, int, float]] = []
    start = float(estimator._baseline_prediction.item())
    for (predictor,) in estimator._predictors:
        root = len(rows)
        roots.append(root)
        order = [0]
        for place, index in enumerate(order):
            node = predictor.nodes[index]
            if node["is_leaf"]:
                rows.append((0, np.inf, root + place, node["value"] + (start if root == 0 else 0)))
            else:
                rows.append((node["feature_idx"], node["num_threshold"], root + len(order), 0.0))
                order += [node["left"], node["right"]]
    feature, threshold, child, value = map(np.array, zip(*rows, strict=True))
    return Trees(
        np.array(roots, np.int64), feature.astype(np.int64), threshold, child.astype(np.int64), value
    )
