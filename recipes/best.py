"""Fit the shipped `best` model on top of `fast`, and print its cross-validated figures.

The heads learn from the out-of-fold odds that `python -m recipes.models --only fast --odds FOLDER` writes.
"""

import argparse
import json
from collections import defaultdict
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.common import print_table
from benchmarks.pair_cache import cached_encoders
from qa_rte.arrays import Array
from qa_rte.encoders import NLI_ENCODER, RERANKER
from qa_rte.models.cascade import GATE, Stage, encoder_features
from qa_rte.models.classifiers import feature_matrix
from qa_rte.models.file import load_model, save_model, shipped_path
from qa_rte.models.model import KINDS, Head, Model
from qa_rte.models.pipeline import Pipeline
from qa_rte.text.normalize import key
from recipes.training import best_designs as designs
from recipes.training.dataset import FOLDS, Dataset, balanced_weights
from recipes.training.examples import Example
from recipes.training.fitting import Design, calibrated
from recipes.training.validation import figures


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


def cross_validate(pairs: OpenPairs, plan: designs.Plan, design: Design) -> tuple[Array, float, float]:
    """The cascade's out-of-fold odds, and the scale and shift that calibrate its head."""
    table = pairs.dataset.table
    odds = design.out_of_fold(table, pairs.right, pairs.weights(plan.shares), pairs.dataset.folds)
    platt = LogisticRegression(C=1e4).fit(odds[:, None], pairs.right, pairs.calibrating(plan, odds))
    scale, shift = platt.coef_.item(), platt.intercept_.item()
    return np.where(pairs.is_open, scale * odds + shift, table["base_entails"]), scale, shift


def fit_head(pairs: OpenPairs, kind: str, vetoes: tuple[str, ...]) -> tuple[Head, Stage]:
    plan, table = designs.PLANS[kind], pairs.dataset.table
    weights = pairs.weights(plan.shares)
    is_learned = ~np.isin(pairs.dataset.column("source"), plan.probe_skips)
    probe, table["encoder_probe"] = fit_probe(pairs, weights * is_learned, plan.probe_strength)
    odds, scale, shift = cross_validate(pairs, plan, plan.entails)

    two_scores = Design(["base_entails", "encoder_margin", "encoder_settles"])
    compared = {
        "fast": table["base_entails"],
        "the encoder, behind the gate": np.where(
            pairs.is_open, table["encoder_margin"] + table["encoder_settles"], -30
        ),
        "the two scores, stacked": cross_validate(pairs, plan, two_scores)[0],
        "best": odds,
    }
    found = {
        name: figures(pairs.dataset, one, is_ranking=kind == "question") for name, one in compared.items()
    }
    source = pairs.dataset.column("source")
    found["right pairs that pass the gate"] = {
        name: f"{100 * pairs.is_open[pairs.right & (source == name)].mean():.1f}"
        if pairs.right[source == name].any()
        else ""
        for name in found["best"]
    }
    names = sorted(found["best"])
    print_table([kind, *names], [[name, *(row[column] for column in names)] for name, row in found.items()])

    entails, contradicts = calibrated(plan.entails.fit(table, pairs.right, weights), scale, shift), None
    if plan.contradicts:
        label = pairs.dataset.column("label")
        is_known = np.isin(label, ("neutral", "contradiction"))
        contradicts = plan.contradicts.fit(table, label == "contradiction", weights * is_known)
    stage = replace(pairs.stage, probe=[float(f"{weight:.5g}") for weight in probe])
    return Head(entails, contradicts, vetoes, GATE), stage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--odds", type=Path, required=True, help="the folder that recipes.models wrote")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the encoders' outputs between runs")
    arguments = parser.parse_args()
    fast, heads, encoders = load_model("fast"), {}, {}
    for kind in KINDS:
        with cached_encoders(arguments.cache):
            pairs = read(fast, kind, arguments.odds / f"{kind}.jsonl")
        heads[kind], stage = fit_head(pairs, kind, fast.heads[kind].vetoes)
        encoders[kind] = asdict(stage)
    save_model(Model(replace(fast.card, name="best", encoders=encoders), heads, fast), shipped_path("best"))


if __name__ == "__main__":
    main()
