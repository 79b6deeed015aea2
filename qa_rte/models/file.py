"""The model file: a bundle of arrays, one of which holds JSON that says how the rest fit together."""

import os
from dataclasses import asdict, fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from qa_rte.arrays import Array
from qa_rte.errors import ResourceError
from qa_rte.features.extractor import FEATURE_SET_VERSION
from qa_rte.models.classifiers import Network, Part, Scorer, Trees
from qa_rte.models.model import KINDS, Card, Head, Model
from qa_rte.store.bundle import REINSTALL, Bundle, load_bundle, pack_json, save_bundle, unpack_json
from qa_rte.store.shipped import DATA

FORMAT_VERSION = 1
SHIPPED_MODELS = ("fast", "paper", "best")
_RETRAIN = "give a file that `qa-rte train` wrote"


def shipped_path(name: str) -> Path:
    return DATA / "models" / f"{name}.npz"


def load_model(name_or_path: str | os.PathLike[str]) -> Model:
    """A shipped model by name, or the model in a file."""
    if isinstance(name_or_path, str) and name_or_path in SHIPPED_MODELS:
        return _load_shipped(name_or_path)
    path = Path(name_or_path).expanduser()
    if not os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it never raises
        raise ResourceError(f"no model file at {path}; the shipped models are {', '.join(SHIPPED_MODELS)}")
    return _load(path, _RETRAIN)


def save_model(model: Model, path: Path) -> None:
    """Write a model, its base included, in one step."""
    arrays: Bundle = {}
    description = {"format": FORMAT_VERSION, "model": _describe(model, arrays)}
    save_bundle(path, {"description": pack_json(description), **arrays}, compress=True)


@cache
def _load_shipped(name: str) -> Model:
    return _load(shipped_path(name), REINSTALL)


def _load(path: Path, remedy: str) -> Model:
    arrays = load_bundle(path, remedy)
    try:
        description = unpack_json(arrays["description"])
        if description["format"] > FORMAT_VERSION:
            raise ResourceError(f"{path} has model format {description['format']}; upgrade qa-rte to read it")
        model = _model(description["model"], arrays)
        if any(link.card.feature_set_version > FEATURE_SET_VERSION for link in model.chain):
            raise ResourceError(f"{path} was trained on newer features; upgrade qa-rte to use it")
    except (KeyError, IndexError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise ResourceError(f"{path} is not a whole qa-rte model ({error!r}); {remedy}") from error
    return model


def _describe(model: Model, arrays: Bundle) -> dict[str, Any]:
    def keep(array: Array) -> str:
        name = str(len(arrays))
        arrays[name] = array
        return name

    def part(source: Part) -> dict[str, Any]:
        if isinstance(source, Network):
            return {"weights": list(map(keep, source.weights)), "biases": list(map(keep, source.biases))}
        return {field.name: keep(getattr(source, field.name)) for field in fields(source)}

    def scorer(source: Scorer) -> dict[str, Any]:
        return vars(source) | {"parts": list(map(part, source.parts)), "typical": keep(source.typical)}

    heads = {
        kind: vars(head)
        | {"entails": scorer(head.entails), "contradicts": head.contradicts and scorer(head.contradicts)}
        for kind, head in model.heads.items()
    }
    return {"card": asdict(model.card), "heads": heads, "base": model.base and _describe(model.base, arrays)}


def _model(stored: dict[str, Any], arrays: Bundle) -> Model:
    heads = {
        kind: Head(
            _scorer(head["entails"], arrays),
            head["contradicts"] and _scorer(head["contradicts"], arrays),
            tuple(map(str, head["vetoes"])),
            head["only_where"] and str(head["only_where"]),
        )
        for kind, head in stored["heads"].items()
    }
    card, base = Card(**stored["card"]), stored["base"] and _model(stored["base"], arrays)
    blank = Card("")
    _require(all(type(value) is type(getattr(blank, name)) for name, value in vars(card).items()), "card")
    _require(set(card.labels) in (set(blank.labels), {"entailment", "not_entailment"}), "labels")
    _require(bool(heads) and set(heads) <= set(KINDS), "heads")
    return Model(card, heads, base or None)


def _scorer(stored: dict[str, Any], arrays: Bundle) -> Scorer:
    features = tuple(map(str, stored["features"]))
    parts = tuple(_part(part, arrays) for part in stored["parts"])
    weights = tuple(map(float, stored["part_weights"]))
    scorer = Scorer(features, parts, weights, float(stored["bias"]), arrays[stored["typical"]])
    # One trial row shows that the shapes fit and the numbers are numbers.
    trial = scorer.log_odds(dict(zip(features, scorer.typical[:, None], strict=True)))
    _require(bool(np.isfinite(trial).all()), "weights")
    return scorer


def _part(stored: dict[str, Any], arrays: Bundle) -> Part:
    if "weights" in stored:
        return Network(*(tuple(arrays[name] for name in stored[role]) for role in ("weights", "biases")))
    trees = Trees(**{role: arrays[name] for role, name in stored.items()})
    nodes = np.arange(len(trees.child))
    is_leaf = (trees.child == nodes) & (trees.threshold == np.inf)
    leads_on = (trees.child > nodes) & (trees.child + 1 < len(nodes))
    _require(bool((is_leaf | leads_on).all() and np.isfinite(trees.value).all()), "trees")
    _require(len(trees.feature) == len(trees.value) == len(nodes), "trees")
    return trees


def _require(holds: bool, what: str) -> None:
    if not holds:
        raise ValueError(f"bad {what}")
