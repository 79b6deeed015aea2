"""Fit one binary scorer on top of a base model's log-odds.

New classifiers are fitted beside the base, then all are blended by how well they predict pairs that they
did not see. The blend starts from the base alone and moves only as far as the evidence takes it, which
also calibrates it.
"""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress
from typing import Any

import numpy as np

from qa_rte.arrays import Array
from qa_rte.corpora.groups import deal_folds
from qa_rte.models.classifiers import Network, Part, Scorer, probability
from qa_rte.models.export import export_scorer

_INNER_FOLDS = 5
# The blend's pull towards the base alone, as the precision of a normal prior.
_PULL = 10.0


def _logistic(seed: int) -> Any:
    from sklearn.linear_model import LogisticRegression

    return _scaled(LogisticRegression(C=0.03, max_iter=300))


def _trees(seed: int) -> Any:
    from sklearn.ensemble import HistGradientBoostingClassifier

    return HistGradientBoostingClassifier(
        learning_rate=0.06,
        max_iter=100,
        max_depth=5,
        min_samples_leaf=10,
        max_features=0.3,
        max_bins=63,
        l2_regularization=5.0,
        early_stopping=False,
        random_state=seed,
    )


def _mlp(seed: int) -> Any:
    from sklearn.neural_network import MLPClassifier

    return _scaled(MLPClassifier((32,), alpha=1.0, learning_rate_init=0.003, max_iter=40, random_state=seed))


def _scaled(classifier: Any) -> Any:
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    return make_pipeline(StandardScaler(), classifier)


CLASSIFIERS: dict[str, Sequence[Callable[[int], Any]]] = {
    "blend": (_logistic, _trees),
    "logistic": (_logistic,),
    "trees": (_trees,),
    "mlp": (_mlp,),
}


@dataclass(frozen=True)
class Sample:
    """Rows of named feature values, with the class and group of each. Each class has one weight."""

    features: tuple[str, ...]
    values: Array
    truth: Array
    weights: Array
    groups: Array


def fit_scorer(sample: Sample, base: str, shift: float, classifier: str, seed: int) -> Scorer:
    """A scorer that, short of evidence, gives the feature `base` plus `shift`."""
    values, truth = sample.values, sample.truth
    # A file about a handful of texts can only be split pair by pair.
    groups = sample.groups if _fills_folds(sample.groups, truth) else np.arange(len(truth))
    makers = CLASSIFIERS[classifier] if _fills_folds(groups, truth) else ()
    folds = deal_folds(groups, truth, _INNER_FOLDS, seed)
    # Weighting the classes only moves the log-odds, and scikit-learn's trees fit far faster without weights.
    reweighting = float(np.log(sample.weights[truth][0] / sample.weights[~truth][0]))

    unseen = np.zeros((len(truth), 1 + len(makers)))
    unseen[:, 0] = values[:, sample.features.index(base)]
    for held in (folds == fold for fold in range(_INNER_FOLDS)):
        for column, make in enumerate(makers, 1):
            unseen[held, column] = _fit(make(seed), sample, ~held).log_odds(values[held]) + reweighting
    base_weight, *weights, bias = _blend(unseen, sample, shift)

    passed_on = Network(((np.array(sample.features) == base)[:, None].astype(float),), (np.zeros(1),))
    return Scorer(
        sample.features,
        (passed_on, *(_fit(make(seed), sample, slice(None)) for make in compress(makers, weights))),
        (base_weight, *filter(None, weights)),
        bias + sum(weights) * reweighting,
        np.average(values, axis=0, weights=sample.weights),
    )


def _fills_folds(groups: Array, truth: Array) -> bool:
    return min(len(np.unique(groups[side])) for side in (truth, ~truth)) >= _INNER_FOLDS


def _fit(estimator: Any, sample: Sample, rows: Array | slice) -> Part:
    from sklearn.exceptions import ConvergenceWarning

    # One thread gives the same sums on any number of cores.
    with warnings.catch_warnings(), _thread_pools().limit(limits=1):
        # A fixed number of steps is part of the regularisation.
        warnings.simplefilter("ignore", ConvergenceWarning)
        estimator.fit(sample.values[rows].astype(float), sample.truth[rows])
    return export_scorer([estimator], sample.features, sample.values).parts[0]


@cache
def _thread_pools() -> Any:
    """Found once, after scikit-learn has loaded its libraries."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _blend(odds: Array, sample: Sample, shift: float) -> list[float]:
    """A weight for each column of `odds`, none negative, and a bias.

    This is logistic regression whose penalty is centred on the first column alone, not on zero.
    """
    from scipy.optimize import minimize

    columns = np.column_stack([odds, np.ones(len(odds))])
    start = np.array([1, *[0] * (odds.shape[1] - 1), shift], float)

    def loss(blend: Array) -> tuple[float, Array]:
        blended = columns @ blend
        misfit = sample.weights @ (np.logaddexp(0, blended) - sample.truth * blended)
        slope = (sample.weights * (probability(blended) - sample.truth)) @ columns
        return misfit + _PULL * np.sum((blend - start) ** 2) / 2, slope + _PULL * (blend - start)

    bounds = [*[(0, None)] * odds.shape[1], (None, None)]
    return minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x.tolist()
