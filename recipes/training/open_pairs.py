"""The training pairs that the encoders of `best` read, with their hidden states and weights."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from qa_rte.arrays import Array
from qa_rte.encoders import NLI_ENCODER, RERANKER
from qa_rte.models.cascade import GATE, Stage, encoder_features
from qa_rte.models.model import Model
from qa_rte.models.pipeline import Pipeline
from qa_rte.text.normalize import key
from recipes.training import best_designs as designs
from recipes.training.dataset import Dataset, balanced_weights
from recipes.training.examples import Example


@dataclass
class OpenPairs:
    """Examples as `fast` and the encoders see them. `pooled` has a row for each that is `probed`."""

    dataset: Dataset
    is_open: Array
    probed: Array
    pooled: Array
    stage: Stage

    @property
    def right(self) -> Array:
        return self.dataset.column("label") == "entailment"

    def weights(self, shares: dict[str, tuple[float, float]]) -> Array:
        """Balanced over all the examples, so that the open ones keep the prior that the gate leaves them."""
        return balanced_weights(self.dataset, defaultdict(lambda: (0.0, 0.0), shares)) * self.is_open

    def calibrating(self, plan: designs.Plan, odds: Array) -> Array:
        """Weights for one right pair against one wrong: the hard negative, or the strongest rival."""
        shares = defaultdict(
            lambda: (0.0, 0.0), {name: (share,) * 2 for name, share in plan.calibration.items()}
        )
        weights = balanced_weights(self.dataset, shares, hard_only=True)
        moved = plan.strongest_rival * weights * ~self.right
        question = np.unique(self.dataset.column("hypothesis"), return_inverse=True)[1]
        order = np.lexsort((-odds, ~self.is_open, self.right, question))
        strongest = order[np.flatnonzero(np.diff(question[order], prepend=-1))]
        return (weights - moved + np.bincount(strongest[question], moved, len(odds))) * self.is_open


def sampled(path: Path) -> tuple[list[Example], Array, float]:
    """The examples that the encoders read, their odds under `fast`, and the floor for ranking."""
    with path.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    rivals: defaultdict[tuple[str, str], int] = defaultdict(int)
    kept = []
    for row in sorted(rows, key=lambda row: -row["odds"]):
        source, question = row["source"], row["hypothesis"]
        rivals[source, question] += row["label"] != "entailment"
        is_contender = rivals[source, question] <= designs.WRONG_CANDIDATES.get(source, len(rows))
        is_wanted = is_contender or row["hard"] or row["label"] == "entailment"
        if is_wanted and key(row["group"]) % 100 < designs.PERCENT_READ.get(source, 0):
            kept.append(row)
    examples = [Example(*(row[name] for name in Example._fields)) for row in kept]
    return examples, np.array([row["odds"] for row in kept]), _floor(rows)


def _floor(rows: list[dict[str, Any]]) -> float:
    """The odds above which lies the share of the candidates' text that the reranker may read."""
    rows = [row for row in rows if row["source"] in designs.QUESTION_CALIBRATION]
    if not rows:
        return designs.STATEMENT_FLOOR
    odds, lengths = np.array([(row["odds"], len(row["text"] + row["hypothesis"])) for row in rows]).T
    return round(float(np.quantile(odds, 1 - designs.SHARE_READ, weights=lengths, method="inverted_cdf")), 1)


def read(fast: Model, kind: str, path: Path) -> OpenPairs:
    examples, odds, floor = sampled(path)
    reading = Pipeline(fast).read([(e.text, e.hypothesis) for e in examples], [kind] * len(examples))
    reading.odds.entails[:] = odds
    stages = {
        "question": Stage(RERANKER, floor, **designs.QUESTION_GATE),
        "statement": Stage(NLI_ENCODER, floor),
    }
    model = Model(replace(fast.card, encoders={k: asdict(s) for k, s in stages.items()}), fast.heads, fast)
    table = reading.features_for_training() | encoder_features(model, reading)
    is_open = table[GATE] > 0
    probed = is_open & (table["encoder_settles"] == 0)
    encoded = stages[kind].read(
        reading, np.flatnonzero(probed), fast.card.analyzer, as_statement=kind == "statement"
    )
    # `fast` has no out-of-fold odds for a hypothesis in several parts.
    is_simple = np.array([len(pair.parts) == 1 for pair in reading.pairs])
    return OpenPairs(
        Dataset(examples, np.arange(len(examples)), is_simple, table),
        is_open,
        probed,
        encoded.pooled,
        stages[kind],
    )
