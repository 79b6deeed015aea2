"""Linear probes of an encoder's hidden states."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from qa_rte.arrays import Array
from qa_rte.models.cascade import same_story
from qa_rte.models.classifiers import feature_matrix
from recipes.training.dataset import FOLDS
from recipes.training.open_pairs import OpenPairs


def fit_probe(pairs: OpenPairs, weights: Array, strength: float) -> tuple[Array, Array]:
    """Weights on the hidden states for what the margin and `fast` get wrong, and their out-of-fold values."""
    rows = pairs.probed
    right, weights, folds = pairs.right[rows], weights[rows] / weights[rows].mean(), pairs.dataset.folds[rows]
    centre, spread = pairs.pooled.mean(axis=0), pairs.pooled.std(axis=0)
    states = (pairs.pooled - centre) / spread
    # Enlarged, so that the penalty hardly touches them.
    known = 10 * feature_matrix(pairs.dataset.table, ["base_entails", "encoder_margin"])[rows]
    values = np.hstack([states, known])

    def fit(kept: Array) -> Array:
        classifier = LogisticRegression(C=strength, max_iter=500)
        return classifier.fit(values[kept], right[kept], weights[kept]).coef_[0, :-2] / spread

    probe = fit(np.arange(len(right)))
    held_out = np.zeros(len(right))
    for fold in range(FOLDS):
        held_out[folds == fold] = (pairs.pooled[folds == fold] - centre) @ fit(folds != fold)
    column = np.zeros(len(rows), np.float32)
    column[rows] = held_out + centre @ probe
    return probe, column


def fit_story_probe(pairs: OpenPairs, is_story: Array, strength: float) -> tuple[Array, Array]:
    """Weights and a bias that tell the right stories from all wrong pairs, and the out-of-fold feature."""
    rows = pairs.probed
    right, folds, known = pairs.right[rows], pairs.dataset.folds[rows], (is_story | ~pairs.right)[rows]
    centre, spread = pairs.pooled.mean(axis=0), pairs.pooled.std(axis=0)
    states = (pairs.pooled - centre) / spread

    def fit(kept: Array) -> Array:
        classifier = LogisticRegression(C=strength, max_iter=500, class_weight="balanced")
        weights = classifier.fit(states[kept], right[kept]).coef_[0] / spread
        return np.append(weights, classifier.intercept_ - centre @ weights)

    odds = np.zeros(len(right))
    for fold in range(FOLDS):
        probe = fit(known & (folds != fold))
        odds[folds == fold] = pairs.pooled[folds == fold] @ probe[:-1] + probe[-1]
    column = np.zeros(len(rows), np.float32)
    column[rows] = same_story(odds, pairs.dataset.table["length_ratio"][rows])
    return fit(known), column
