"""The classifiers that `recipes/validation.py` fits."""

from functools import cache

from qa_rte.models.classifiers import Scorer
from qa_rte.models.file import load_model
from qa_rte.store.shipped import DATA

MODEL_FILE = DATA / "validation.npz"


@cache
def scorer(kind: str) -> Scorer:
    """That for a `"question"` weighs the mentions of an answer, and that for a `"statement"` its ties."""
    return load_model(MODEL_FILE).heads[kind].entails
