"""Fit a head's classifiers, and calibrate them on their own out-of-fold odds."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from qa_rte.arrays import Array
from qa_rte.features.aligned import Table
from qa_rte.models.classifiers import Scorer, feature_matrix
from qa_rte.models.export import export_scorer
from recipes.training.dataset import FOLDS

_BINS = 63


@dataclass(frozen=True)
class Design:
    """The features and classifiers of one scorer. `rising` and `falling` constrain the trees."""

    features: Sequence[str]
    trees: int = 0
    networks: int = 0
    rising: Sequence[str] = ()
    falling: Sequence[str] = ()
    penalty: float = 0.1
    epochs: int = 12

    def fit(self, table: Table, right: Array, weights: Array) -> Scorer:
        """The mean log-odds of the trees and the networks, or a linear model if there are neither."""
        weights = _thinned(table, right, weights)
        rows = weights > 0
        values, right, weights = feature_matrix(table, list(self.features))[rows], right[rows], weights[rows]
        weights = weights / weights.mean()
        heads = [self._network(seed) for seed in range(self.networks)]
        if not self.trees and not heads:
            heads = [LogisticRegression(max_iter=500)]
        scaler = StandardScaler().fit(values)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            fitted = [
                make_pipeline(scaler, h.fit(scaler.transform(values), right, sample_weight=weights))
                for h in heads
            ]
        shares = [(0.6 if self.trees else 1) / len(fitted) for _ in fitted]
        if self.trees:
            fitted.append(self._trees().fit(_binned(values), right, sample_weight=weights))
            shares.append(1 - sum(shares))
        return export_scorer(
            fitted, self.features, values[self._typical_rows(right, weights)], weights=shares
        )

    def out_of_fold(self, table: Table, right: Array, weights: Array, folds: Array) -> Array:
        odds = np.zeros(len(right))
        for fold in range(FOLDS):
            held = folds == fold
            odds[held] = self.fit(table, right, weights * ~held).log_odds(table, np.flatnonzero(held))
        return odds

    def _network(self, seed: int) -> Any:
        return MLPClassifier(
            (48,),
            alpha=self.penalty,
            batch_size=256,
            learning_rate_init=0.002,
            max_iter=self.epochs,
            random_state=seed,
        )

    def _trees(self) -> Any:
        directions = [(name in self.rising) - (name in self.falling) for name in self.features]
        return HistGradientBoostingClassifier(
            max_iter=self.trees,
            learning_rate=11 / self.trees,
            max_depth=6,
            max_leaf_nodes=24,
            min_samples_leaf=40,
            l2_regularization=10,
            max_features=0.15,
            max_bins=_BINS,
            monotonic_cst=directions,
            early_stopping=False,
            random_state=0,
        )

    @staticmethod
    def _typical_rows(right: Array, weights: Array) -> Array:
        """A sample with as many right pairs as wrong ones."""
        chances = weights / np.where(right, weights[right].sum(), weights[~right].sum()) / 2
        return np.random.default_rng(0).choice(len(right), 5000, p=chances)


def _binned(values: Array) -> Array:
    """Each value as the nearest of a few quantiles. scikit-learn's own weighted binning is slow."""
    columns = []
    for column in values.T:
        levels = np.unique(column)
        if len(levels) > _BINS:
            levels = np.unique(np.quantile(column, np.linspace(0, 1, _BINS), method="nearest"))
        columns.append(levels[np.searchsorted((levels[1:] + levels[:-1]) / 2, column)])
    return np.array(columns).T


def _thinned(table: Table, right: Array, weights: Array) -> Array:
    """Fit on a sample of the many wrong candidates that cover little, each standing for several."""
    if "cover_support" not in table or not table["is_question"].all():
        return weights
    chance = np.where(right, 1, np.clip(3 * table["cover_support"] ** 2, 0.1, 1))
    return weights / chance * (np.random.default_rng(0).random(len(right)) < chance)


def calibration(odds: Array, right: Array, weights: Array) -> tuple[float, float]:
    """The scale and shift that make `odds` true log-odds for an even prior."""
    even = weights / np.where(right, weights[right].sum(), weights[~right].sum()) * len(odds)
    platt = LogisticRegression(C=1e4).fit(odds[:, None], right, sample_weight=even)
    return float(platt.coef_.item()), float(platt.intercept_.item())


def calibrated(scorer: Scorer, scale: float, shift: float) -> Scorer:
    weights = tuple(scale * weight for weight in scorer.part_weights)
    return replace(scorer, part_weights=weights, bias=scale * scorer.bias + shift)
