"""Train a model on labelled pairs, on top of another, and estimate how good it is."""

import logging
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from qa_rte.arrays import Array
from qa_rte.corpora.evaluation import Predictions
from qa_rte.corpora.groups import deal_folds, pair_groups
from qa_rte.corpora.labelled import Example
from qa_rte.corpora.labels import CONTRADICTION, ENTAILMENT, MEANINGS, NEUTRAL, NOT_ENTAILMENT
from qa_rte.corpora.metrics import prior_weights
from qa_rte.errors import InputError
from qa_rte.features.aligned import Table
from qa_rte.models.classifiers import Scorer, feature_matrix
from qa_rte.models.fitting import CLASSIFIERS, Sample, fit_scorer
from qa_rte.models.model import KINDS, Card, Head, Model
from qa_rte.models.pipeline import BLANK_ODDS
from qa_rte.models.scoring import base_odds, decide, read_batches

log = logging.getLogger("qa_rte")

FEWEST_PAIRS = 10
FEWEST_OF_A_CLASS = 3
_NEEDS = f"training needs {FEWEST_PAIRS} pairs or more, with {FEWEST_OF_A_CLASS} of each class"
# A base's veto stands unless more than this share of the pairs that it hits are entailments.
_VETO_ERRORS = 0.25
# The file's own share of entailments is trusted as if the base had seen this many pairs of the field.
_PRIOR_PAIRS = 50


@dataclass(frozen=True)
class TrainingSet:
    """Labelled pairs as the base model sees them. `pairs` holds their labels and the base's predictions."""

    base: Model
    analyzer: str
    table: Table
    pairs: Predictions
    groups: Array

    @classmethod
    def read(cls, base: Model, examples: Iterable[Example], analyzer: str | None = None) -> "TrainingSet":
        tables, parts = [], []
        for batch, table in read_batches(base, examples, analyzer):
            tables.append(table)
            parts.append(Predictions.of(batch, *decide(base_odds(table), base.card)))
        if not parts:
            raise InputError("there are no pairs to train on")
        pairs = Predictions.joined(parts)
        table = {name: np.concatenate([one.pop(name) for one in tables]) for name in list(tables[0])}
        groups = pair_groups(pairs.texts, pairs.hypotheses, table["is_question"] > 0)
        return cls(base, analyzer or base.card.analyzer, table, pairs, groups)

    def take(self, rows: Array) -> "TrainingSet":
        table = {name: column[rows] for name, column in self.table.items()}
        return replace(self, table=table, pairs=self.pairs.take(rows), groups=self.groups[rows])


@dataclass(frozen=True)
class Trainer:
    """`prior` is the share of entailments to calibrate for; see `usual_prior` for the default."""

    classifier: str = "blend"
    prior: float | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if self.classifier not in CLASSIFIERS:
            raise InputError(
                f"classifier is {self.classifier!r}; choose from {', '.join(CLASSIFIERS)}", "classifier"
            )
        if self.prior is not None and not 0 < self.prior < 1:
            raise InputError(f"prior is {self.prior}; it must lie between 0 and 1", "prior")

    def train(self, data: TrainingSet, names: Mapping[str, str], sources: Iterable[str] = ()) -> Model:
        """A model whose labels are called by `names`, and whose card says that `sources` trained it."""
        card = replace(self._card(data), trained_on=list(sources))
        card = replace(card, labels={meaning: _name(meaning, names) for meaning in card.labels})
        model = self._fit(data, card)
        if not model.heads:
            check_classes(data.pairs.truth)
            raise InputError(f"too few pairs: questions and statements are fitted apart; {_NEEDS}")
        for kind in KINDS:
            if kind not in model.heads and (count := int(_rows_of(kind, data).sum())):
                log.info("Too few %s pairs to learn from (%d); the base model decides that kind", kind, count)
        return model

    def cross_validate(self, data: TrainingSet, folds: int, done: Callable[[], object] = bool) -> Predictions:
        """Each pair's prediction by a model trained without its group. `done` is called after each fold."""
        groups = len(np.unique(data.groups))
        if not 2 <= folds <= groups:
            raise InputError(f"cannot make {folds} folds of {groups} distinct questions or texts", "cv")
        card = self._card(data)
        fold_of = deal_folds(data.groups, data.pairs.truth, folds, self.seed)
        scores, predicted = data.pairs.scores.copy(), data.pairs.predicted.copy()
        for fold in range(folds):
            held, kept = data.take(fold_of == fold), data.take(fold_of != fold)
            odds = self._fit(kept, card).refine(held.table, base_odds(held.table))
            odds.entails[held.table["base_entails"] <= BLANK_ODDS] = BLANK_ODDS
            scores[fold_of == fold], meanings = decide(odds, card)
            predicted[fold_of == fold] = [MEANINGS.index(meaning) for meaning in meanings]
            done()
        return replace(data.pairs, scores=scores, predicted=predicted)

    def _card(self, data: TrainingSet) -> Card:
        met = {MEANINGS[label] for label in np.unique(data.pairs.labels)}
        meanings = (ENTAILMENT, NEUTRAL, CONTRADICTION)
        return Card(
            "trained",
            {meaning: meaning for meaning in (meanings if met == set(meanings) else MEANINGS[:2])},
            float(self.prior or usual_prior(data)),
            data.base.card.feature_set,
            analyzer=data.analyzer,
            senses=data.base.card.senses,
            resources=data.base.card.resources,
        )

    def _fit(self, data: TrainingSet, card: Card) -> Model:
        heads = {}
        for kind in KINDS:
            own = data.take(_rows_of(kind, data))
            truth = own.pairs.truth
            if not _is_enough(truth):
                continue
            weights = prior_weights(truth, np.ones(len(truth)), card.prior)
            # A long list of candidates is mostly easy ones, which says nothing against the base's odds.
            is_shifted = kind == "statement" or self.prior is not None
            shift = _log_odds(card.prior) - _log_odds(data.base.card.prior) if is_shifted else 0.0
            entails = self._scorer(own, truth, weights, "base_entails", shift)
            rest, contradicts = own.take(~truth), None
            denied = rest.pairs.labels == MEANINGS.index(CONTRADICTION)
            if CONTRADICTION in card.labels and _is_enough(denied):
                contradicts = self._scorer(rest, denied, np.ones(len(denied)), "base_contradicts", 0.0)
            heads[kind] = Head(entails, contradicts, _vetoes(own, kind, weights))
        return Model(card, heads, data.base)

    def _scorer(self, data: TrainingSet, truth: Array, weights: Array, base: str, shift: float) -> Scorer:
        features = tuple(
            sorted(name for name, column in data.table.items() if name == base or column.min() < column.max())
        )
        # Uneven weights hold less evidence than their number suggests.
        weights = weights * weights.sum() / (weights @ weights)
        sample = Sample(features, feature_matrix(data.table, features), truth, weights, data.groups)
        return fit_scorer(sample, base, shift, self.classifier, self.seed)


def usual_prior(data: TrainingSet) -> float:
    """The file's share of entailments, kept within 1/3 to 2/3 so that a rare class is still found."""
    share = (data.pairs.truth.sum() + _PRIOR_PAIRS * data.base.card.prior) / (len(data.groups) + _PRIOR_PAIRS)
    return round(float(np.clip(share, 1 / 3, 2 / 3)), 2)


def check_classes(truth: Array) -> None:
    """Refuse labels that nothing can be learned from."""
    if len(truth) > 1 and (truth.all() or not truth.any()):
        held = "all" if truth.all() else "none"
        raise InputError(
            f"one class only: {held} of the {len(truth):,} pairs are entailments; training needs both"
        )
    if not _is_enough(truth):
        raise InputError(f"too few pairs: {truth.sum()} entail and {(~truth).sum()} do not; {_NEEDS}")


def _rows_of(kind: str, data: TrainingSet) -> Array:
    """The pairs that a head learns from. A text without words always scores 0."""
    return ((data.table["is_question"] > 0) == (kind == "question")) & (
        data.table["base_entails"] > BLANK_ODDS
    )


def _is_enough(truth: Array) -> bool:
    return len(truth) >= FEWEST_PAIRS and min(truth.sum(), (~truth).sum()) >= FEWEST_OF_A_CLASS


def _vetoes(data: TrainingSet, kind: str, weights: Array) -> tuple[str, ...]:
    """The base's vetoes that these pairs do not refute."""
    head = next(link.heads[kind] for link in reversed(data.base.chain) if kind in link.heads)
    hits = {veto: weights * (data.table[veto] != 0) for veto in head.vetoes}
    return tuple(
        veto
        for veto, hit in hits.items()
        if hit @ data.pairs.truth <= _VETO_ERRORS * (hit.sum() + FEWEST_PAIRS)
    )


def _name(meaning: str, names: Mapping[str, str]) -> str:
    """A two-way file may call its other class neutral or contradiction."""
    others = [name for other, name in names.items() if other != ENTAILMENT]
    return others[0] if meaning == NOT_ENTAILMENT and len(others) == 1 else names.get(meaning, meaning)


def _log_odds(share: float) -> float:
    return float(np.log(share / (1 - share)))
