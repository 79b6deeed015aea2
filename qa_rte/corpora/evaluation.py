"""A model's predictions on labelled pairs, and the figures that they earn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np

from qa_rte.arrays import Array
from qa_rte.corpora.groups import pair_groups, text_keys
from qa_rte.corpora.labelled import Example
from qa_rte.corpora.labels import ENTAILMENT, MEANINGS, NOT_ENTAILMENT
from qa_rte.corpora.metrics import Metric, decision_metrics, label_metrics, ranking_metrics

TITLES = {
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "average_precision": "Average precision",
    "calibration_error": "Calibration error",
    "label_accuracy": "Accuracy over all labels",
    "p_at_1": "P@1",
    "mrr": "MRR",
    "map": "MAP",
    "ndcg": "nDCG",
    "pearson": "Pearson's r",
    "spearman": "Spearman's rho",
}


@dataclass(frozen=True)
class Predictions:
    """One item a pair, and no text, so that a file of any size fits. Labels are places in `MEANINGS`."""

    labels: Array
    predicted: Array
    scores: Array
    asks: Array
    texts: Array
    hypotheses: Array

    @classmethod
    def of(
        cls, examples: Sequence[Example], scores: Sequence[float] | Array, predicted: Sequence[str]
    ) -> Self:
        return cls(
            np.array([MEANINGS.index(example.label) for example in examples], np.int8),
            np.array([MEANINGS.index(label) for label in predicted], np.int8),
            np.array(scores, float),
            np.array([example.kind == "question" for example in examples]),
            text_keys(example.text for example in examples),
            text_keys(example.hypothesis for example in examples),
        )

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, one.name) for part in parts]) for one in fields(cls)))

    def take(self, rows: Array) -> Self:
        return type(self)(*(getattr(self, one.name)[rows] for one in fields(self)))

    @property
    def truth(self) -> Array:
        return self.labels == MEANINGS.index(ENTAILMENT)


@dataclass(frozen=True)
class Evaluation:
    """`prior` is the share of entailments for which the model's scores are calibrated."""

    predictions: Predictions
    threshold: float = 0.5
    prior: float | None = None

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        pairs = self.predictions
        groups = pair_groups(pairs.texts, pairs.hypotheses, pairs.asks)
        asked = pairs.take(pairs.asks)
        metrics = ranking_metrics(asked.truth, asked.scores, asked.hypotheses) if pairs.asks.any() else {}
        metrics |= decision_metrics(pairs.truth, pairs.scores, groups, self.threshold, self.prior)
        if self._three_way:
            metrics |= label_metrics(pairs.labels, pairs.predicted, groups)
        return metrics

    @cached_property
    def confusion(self) -> dict[str, dict[str, int]]:
        """For each label of the file, how often each label was predicted."""
        labels, predicted = self.predictions.labels, self.predictions.predicted
        if not self._three_way:
            labels, predicted = (
                np.minimum(one, MEANINGS.index(NOT_ENTAILMENT)) for one in (labels, predicted)
            )
        shown = np.union1d(labels, predicted)
        return {
            MEANINGS[row]: {MEANINGS[one]: int(((labels == row) & (predicted == one)).sum()) for one in shown}
            for row in shown
        }

    @cached_property
    def counts(self) -> dict[str, int]:
        """`ranked_questions` have both a right and a wrong candidate; the ranking metrics cover those."""
        pairs = self.predictions
        counts = {"pairs": len(pairs.scores), "entailments": int(pairs.truth.sum())}
        if pairs.asks.any():
            right, wrong = (pairs.hypotheses[pairs.asks & side] for side in (pairs.truth, ~pairs.truth))
            counts |= {
                "questions": len(np.union1d(right, wrong)),
                "ranked_questions": len(np.intersect1d(right, wrong)),
            }
        return counts

    def to_dict(self) -> dict[str, Any]:
        return {
            **plain_metrics(self.metrics),
            **self.counts,
            "prior": self.prior,
            "confusion": self.confusion,
        }

    @cached_property
    def _three_way(self) -> bool:
        """Whether both the file and the model tell neutral pairs from contradictions."""
        met = np.union1d(self.predictions.labels, self.predictions.predicted)
        return MEANINGS.index(NOT_ENTAILMENT) not in met and len(np.unique(self.predictions.labels)) == 3


def plain_metrics(metrics: Mapping[str, Metric]) -> dict[str, Any]:
    """Each value under its own key, then `intervals` and `baselines` under the same keys."""
    return {
        **{name: metric.value for name, metric in metrics.items()},
        "intervals": {name: [metric.low, metric.high] for name, metric in metrics.items()},
        "baselines": {name: metric.baseline for name, metric in metrics.items()},
    }
