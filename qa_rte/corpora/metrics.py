"""Metrics with 95% intervals, each beside what a trivial system would get.

Intervals come from a bootstrap over groups, since the pairs of one question or text are not independent.
A resample is a vector of weights, so each metric is written once, as a function of weights.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from qa_rte.arrays import Array, ranges

_Statistics = Callable[[Array], Mapping[str, float]]

_BINS = 10
_BASELINE_SHUFFLES = 30
# The bootstrap is too sure of a small sample with few failures, so Wilson's interval widens these, and any
# that has shrunk to a point.
_SHARES = ("accuracy", "label_accuracy", "p_at_1")
_Z = 1.96


@dataclass(frozen=True)
class Metric:
    value: float
    low: float
    high: float
    baseline: float


@dataclass(frozen=True)
class Difference:
    """The mean of one system's results less another's. It is clear when the interval leaves out 0."""

    value: float
    low: float
    high: float


def decision_metrics(
    truth: Array, scores: Array, groups: Array, threshold: float = 0.5, prior: float | None = None
) -> dict[str, Metric]:
    """How well `scores` find the pairs where `truth` holds.

    Calibration is judged with the classes weighted to `prior`, the share of entailments that the model
    assumes. Each baseline is the better of always saying yes and always saying no.
    """
    statistics = _decision_statistics(truth, scores, threshold, prior)
    trivial = [
        _decision_statistics(truth, np.full(len(truth), answer), 0.5, prior)(np.ones(len(truth)))
        for answer in (0.0, 1.0)
    ]
    baselines = {
        name: (min if name == "calibration_error" else max)(one.get(name, 0.0) for one in trivial)
        for name in trivial[1]
    }
    return _estimate(statistics, groups, baselines)


def label_metrics(truth: Array, predicted: Array, groups: Array) -> dict[str, Metric]:
    """Accuracy over all the labels, beside always giving the commonest."""
    right = truth == predicted
    majority = np.unique(truth, return_counts=True)[1].max() / len(truth)
    return _estimate(
        lambda weights: {"label_accuracy": weights @ right / weights.sum()},
        groups,
        {"label_accuracy": majority},
    )


def ranking_metrics(truth: Array, scores: Array, questions: Array) -> dict[str, Metric]:
    """P@1, MRR, MAP and nDCG beside a random order, over questions with a right and a wrong candidate."""
    results = question_results(truth, scores, questions)
    count = len(results["p_at_1"])
    if not count:
        return {}
    shuffles = [
        question_results(truth, np.zeros(len(truth)), questions, seed) for seed in range(_BASELINE_SHUFFLES)
    ]
    return _estimate(
        lambda weights: {name: weights @ values / weights.sum() for name, values in results.items()},
        np.arange(count),
        {name: float(np.mean([shuffle[name] for shuffle in shuffles])) for name in results},
    )


def question_results(truth: Array, scores: Array, questions: Array, seed: int = 0) -> dict[str, Array]:
    """Each ranking metric for each question that has a right and a wrong candidate.

    Ties are broken by lot: files often list the right candidate first.
    """
    questions = np.unique(questions, return_inverse=True)[1]
    sizes = np.bincount(questions)
    order = np.lexsort((np.random.default_rng(seed).random(len(scores)), -scores, questions))
    hits = truth[order].astype(bool)
    owner, rank = questions[order][hits], ranges(np.ones_like(sizes), sizes)[hits]
    right = np.bincount(owner, minlength=len(sizes))
    ideal_rank = ranges(np.ones_like(right), right)
    kept = (right > 0) & (right < sizes)

    def total(values: Array) -> Array:
        return np.bincount(owner, values, len(sizes))[kept]

    return {
        "p_at_1": total(rank == 1),
        "mrr": total((ideal_rank == 1) / rank),
        "map": total(ideal_rank / rank) / right[kept],
        "ndcg": total(1 / np.log2(rank + 1)) / total(1 / np.log2(ideal_rank + 1)),
    }


def correlation_metrics(ratings: Array, similarities: Array) -> dict[str, Metric]:
    """Pearson's and Spearman's correlations. Guessing gets 0."""
    from scipy.stats import rankdata

    def statistics(weights: Array) -> dict[str, float]:
        sample = np.repeat([ratings, similarities], weights.astype(int), axis=1)
        if not np.ptp(sample, axis=1).all():
            return {}
        return {"pearson": np.corrcoef(sample)[0, 1], "spearman": np.corrcoef(rankdata(sample, axis=1))[0, 1]}

    return _estimate(statistics, np.arange(len(ratings)), {"pearson": 0.0, "spearman": 0.0})


def paired_bootstrap(ours: ArrayLike, theirs: ArrayLike, groups: ArrayLike | None = None) -> Difference:
    """Compare two systems by their results on the same items, such as 1 for each question got right."""
    gaps = np.asarray(ours, float) - np.asarray(theirs, float)
    resamples = _resamples(np.arange(len(gaps)) if groups is None else np.asarray(groups))
    low, high = np.percentile([weights @ gaps / weights.sum() for weights in resamples], [2.5, 97.5])
    return Difference(float(gaps.mean()), float(low), float(high))


def calibration_bins(truth: Array, scores: Array, weights: Array) -> tuple[Array, Array, Array]:
    """The weight, mean score and share of entailments of each tenth of the scale that has scores."""
    bins = np.minimum((scores * _BINS).astype(int), _BINS - 1)
    mass, score, share = (np.bincount(bins, weights * values, _BINS) for values in (1, scores, truth))
    used = mass > 0
    return mass[used], score[used] / mass[used], share[used] / mass[used]


def prior_weights(truth: Array, weights: Array, prior: float | None) -> Array:
    """`weights`, scaled so that entailments make up the share `prior`."""
    share = weights @ truth / weights.sum()
    if prior is None or not 0 < share < 1:
        return weights
    return weights * np.where(truth, prior / share, (1 - prior) / (1 - share))


def _decision_statistics(truth: Array, scores: Array, threshold: float, prior: float | None) -> _Statistics:
    outcome = 2 * truth + (scores >= threshold)
    level = np.unique(-scores, return_inverse=True)[1]

    def statistics(weights: Array) -> dict[str, float]:
        rejected, false_alarms, missed, found = np.bincount(outcome, weights, 4)
        right, wrong = found + missed, rejected + false_alarms
        mass, score, share = calibration_bins(truth, scores, prior_weights(truth, weights, prior))
        gained = np.bincount(level, weights * truth)
        precisions = gained.cumsum() / np.maximum(np.bincount(level, weights).cumsum(), 1)
        fractions = {
            "accuracy": (found + rejected, right + wrong),
            "balanced_accuracy": (found * wrong + rejected * right, 2 * right * wrong),
            "precision": (found, max(found + false_alarms, 1)),
            "recall": (found, right),
            "f1": (2 * found, found + false_alarms + right),
            "average_precision": (gained @ precisions, right),
            "calibration_error": (mass @ abs(score - share), mass.sum()),
        }
        return {name: above / below for name, (above, below) in fractions.items() if below}

    return statistics


def _estimate(statistics: _Statistics, groups: Array, baselines: Mapping[str, float]) -> dict[str, Metric]:
    """Every metric that is defined on the whole sample."""
    resampled = [statistics(weights) for weights in _resamples(groups)]
    metrics = {}
    for name, value in statistics(np.ones(len(groups))).items():
        values = np.array([one[name] for one in resampled if name in one])
        if name == "calibration_error":
            # Resampling adds noise, and noise only ever raises a sum of gaps.
            values = np.clip(values - np.median(values) + value, 0, 1)
        bounds = [value, *np.percentile(values, [2.5, 97.5])]
        if name in _SHARES or 0 <= min(bounds) == max(bounds) <= 1:
            bounds += _wilson(value, len(groups if name in _SHARES else np.unique(groups)))
        metrics[name] = Metric(float(value), float(min(bounds)), float(max(bounds)), float(baselines[name]))
    return metrics


def _resamples(groups: Array) -> Iterator[Array]:
    """How often each item is drawn, in each resample of the groups. Large samples need fewer."""
    names, group = np.unique(groups, return_inverse=True)
    random = np.random.default_rng(0)
    for _ in range(1000 if len(groups) < 50_000 else 200):
        drawn = np.bincount(random.integers(len(names), size=len(names)), minlength=len(names))
        yield drawn.astype(float)[group]


def _wilson(share: float, count: int) -> list[float]:
    centre = share + _Z**2 / (2 * count)
    spread = _Z * np.sqrt(share * (1 - share) / count + _Z**2 / (4 * count**2))
    return list(np.clip(np.array([centre - spread, centre + spread]) / (1 + _Z**2 / count), 0, 1))
