"""A model: classifiers for question and statement pairs, a card that describes them, and a base."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from qa_rte.arrays import Array
from qa_rte.features.aligned import Table
from qa_rte.features.extractor import FEATURE_SET_VERSION
from qa_rte.models.classifiers import Scorer, feature_matrix

KINDS = ("question", "statement")
THREE_WAY = {"entailment": "entailment", "neutral": "neutral", "contradiction": "contradiction"}
# A vetoed pair keeps its order among others but stays at least this far below even odds.
_VETO_MARGIN = 1.0
# This veto also makes the pair a contradiction.
_CLASH = "clear_clash"


class Odds(NamedTuple):
    """Log-odds of entailment, and of contradiction among the pairs that are not entailed."""

    entails: Array
    contradicts: Array

    def as_base(self) -> Table:
        """These odds as the features that a model built on top reads."""
        return {"base_entails": self.entails, "base_contradicts": self.contradicts}


@dataclass(frozen=True, eq=False)
class Head:
    """The classifiers for one kind of pair.

    A pair with any of the `vetoes` features is never entailed. If `only_where` names a feature, the
    base decides the pairs without it. Without `contradicts`, the base's odds of contradiction stand.
    """

    entails: Scorer
    contradicts: Scorer | None = None
    vetoes: tuple[str, ...] = ()
    only_where: str | None = None


def veto(odds: Array, table: Table, vetoes: tuple[str, ...], rows: Array | slice = slice(None)) -> Array:
    """Lower the odds of the rows that have any of these features."""
    if not vetoes:
        return odds
    vetoed = feature_matrix(table, vetoes)[rows].any(axis=1)
    return np.where(vetoed, -np.logaddexp(0, -odds) - _VETO_MARGIN, odds)


@dataclass(frozen=True)
class Card:
    """What a model is and what it needs.

    `labels` maps meanings to the names that results use. The meanings are `entailment` with either
    `neutral` and `contradiction` or `not_entailment`. `prior` is the share of entailed pairs that the
    scores are calibrated for.
    """

    name: str
    labels: dict[str, str] = field(default_factory=THREE_WAY.copy)
    prior: float = 0.5
    feature_set: str = "alignment"
    feature_set_version: int = FEATURE_SET_VERSION
    analyzer: str = "embedded"
    senses: str = "simplified"
    resources: dict[str, str] = field(default_factory=dict)
    encoders: dict[str, Any] = field(default_factory=dict)
    trained_on: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Model:
    """Where a model has no head for a kind of pair, its base decides."""

    card: Card
    heads: dict[str, Head]
    base: "Model | None" = None

    @property
    def chain(self) -> list["Model"]:
        """This model and those beneath it, innermost first."""
        return [*self.base.chain, self] if self.base else [self]

    def judge(self, table: Table) -> Odds:
        """The odds for rows of features, through every model of the chain."""
        return self.refine(table, self.base.judge(table) if self.base else None)

    def refine(self, table: Table, base: Odds | None) -> Odds:
        """The odds from this model's own heads, given those of its base."""
        is_question = table["is_question"] > 0
        if base is None:
            odds = Odds(*np.zeros((2, len(is_question))))
        else:
            odds, table = Odds(base.entails.copy(), base.contradicts.copy()), table | base.as_base()
        for kind, head in self.heads.items():
            applies = is_question == (kind == "question")
            if head.only_where:
                applies &= feature_matrix(table, [head.only_where])[:, 0] > 0
            if applies.any():
                rows = slice(None) if applies.all() else np.flatnonzero(applies)
                odds.entails[rows] = veto(head.entails.log_odds(table, rows), table, head.vetoes, rows)
                if head.contradicts:
                    odds.contradicts[rows] = head.contradicts.log_odds(table, rows)
                if _CLASH in head.vetoes:
                    clashing = applies & (feature_matrix(table, [_CLASH])[:, 0] > 0)
                    odds.contradicts[clashing] = np.maximum(odds.contradicts[clashing], _VETO_MARGIN)
        return odds
