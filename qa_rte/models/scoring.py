"""Run a model over a stream of labelled examples, for its features or for its predictions."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from qa_rte.arrays import Array
from qa_rte.corpora.evaluation import Predictions
from qa_rte.corpora.labelled import Example
from qa_rte.corpora.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, NOT_ENTAILMENT
from qa_rte.features.aligned import Table
from qa_rte.models.classifiers import probability
from qa_rte.models.model import Card, Model, Odds
from qa_rte.models.parallel import PerWorker, map_batches
from qa_rte.models.pipeline import Pipeline
from qa_rte.questions import Kind

_Task = tuple[str, str, Kind | None]


def batch_size(model: Model) -> int:
    """Encoders are slow, so their batches are small: workers share the load and progress shows."""
    return 50 if any(link.card.encoders for link in model.chain) else 1000


def read_batches(
    model: Model, examples: Iterable[Example], analyzer: str | None = None
) -> Iterator[tuple[list[Example], Table]]:
    """Each batch of examples with its features, and with `model`'s odds as the base's."""
    pipeline = PerWorker(partial(Pipeline, model, analyzer))
    return map_batches(
        partial(_read, pipeline),
        examples,
        lambda one: (one.text, one.hypothesis, one.kind),
        batch_size(model),
    )


def predict(
    model: Model, examples: Iterable[Example], analyzer: str | None = None, threshold: float = 0.5
) -> Predictions:
    return Predictions.joined(
        [
            Predictions.of(batch, *decide(base_odds(table), model.card, threshold))
            for batch, table in read_batches(model, examples, analyzer)
        ]
    )


def base_odds(table: Table) -> Odds:
    return Odds(table["base_entails"], table["base_contradicts"])


def decide(odds: Odds, card: Card, threshold: float = 0.5) -> tuple[Array, list[str]]:
    """The scores, and the meaning of each label."""
    scores = probability(odds.entails)
    otherwise = (
        np.where(odds.contradicts > 0, CONTRADICTION, NEUTRAL) if NEUTRAL in card.labels else NOT_ENTAILMENT
    )
    return scores, np.where(scores >= threshold, ENTAILMENT, otherwise).tolist()


def _read(pipeline: PerWorker[Pipeline], tasks: Sequence[_Task]) -> Table:
    reading = pipeline.get().read([task[:2] for task in tasks], [task[2] for task in tasks])
    return reading.features_for_training()
