"""Fit the shipped `best` model on top of `fast`, and print its cross-validated figures.

The heads learn from the out-of-fold odds that `python -m recipes.models --only fast --odds FOLDER` writes.
"""

import argparse
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.common import print_table
from benchmarks.pair_cache import cached_encoders
from qa_rte.arrays import Array
from qa_rte.models.cascade import GATE, Stage
from qa_rte.models.file import load_model, save_model, shipped_path
from qa_rte.models.model import KINDS, Head, Model
from recipes.training import best_designs as designs
from recipes.training.fitting import Design, calibrated
from recipes.training.open_pairs import OpenPairs, read
from recipes.training.probes import fit_probe, fit_story_probe
from recipes.training.validation import figures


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
    stage = pairs.stage
    if "encoder_probe" in plan.entails.features:
        probe, table["encoder_probe"] = fit_probe(pairs, weights, plan.probe_strength)
        stage = replace(stage, probe=_rounded(probe))
    if "encoder_same_story" in plan.entails.features:
        is_story = pairs.dataset.column("source") == designs.STORIES
        probe, table["encoder_same_story"] = fit_story_probe(pairs, is_story, plan.probe_strength)
        stage = replace(stage, story_probe=_rounded(probe))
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
    return Head(entails, contradicts, vetoes, GATE), stage


def _rounded(weights: Array) -> list[float]:
    return [float(f"{weight:.5g}") for weight in weights]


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
