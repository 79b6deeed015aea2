"""Training as a scikit-learn estimator over pairs of strings."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from joblib import parallel_config
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, column_or_1d

from qa_rte.arrays import Array
from qa_rte.corpora.labelled import Example
from qa_rte.corpora.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, NOT_ENTAILMENT, Labels
from qa_rte.errors import InputError
from qa_rte.inputs import check_kind, check_pairs
from qa_rte.models.classifiers import probability
from qa_rte.models.file import load_model, save_model
from qa_rte.models.model import Odds
from qa_rte.models.scoring import base_odds, decide, read_batches
from qa_rte.models.training import Trainer, TrainingSet, check_classes
from qa_rte.questions import Kind


class EntailmentClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """What `qa-rte train` does, for `X` of (text, hypothesis) or (candidate, question) pairs.

    `base` is the model to build on, by name or path. `classifier` is "blend", "logistic", "trees" or
    "mlp". `prior` is the share of entailments to calibrate for. `kind` is "question", "statement", or
    None to guess for each hypothesis. `labels` gives the meaning of unusual labels, as in
    `{0: "neutral", 1: "entailment", 2: "contradiction"}`.

    After `fit`, `classes_` orders the columns of `predict_proba`, and `model_` is the model.
    """

    def __init__(
        self,
        *,
        base: str | PathLike[str] = "fast",
        classifier: str = "blend",
        prior: float | None = None,
        kind: Kind | None = None,
        labels: Mapping[Any, str] | None = None,
        analyzer: str | None = None,
        random_state: int = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.base = base
        self.classifier = classifier
        self.prior = prior
        self.kind = kind
        self.labels = labels
        self.analyzer = analyzer
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Iterable[Sequence[str]], y: Any) -> Self:
        trainer = Trainer(self.classifier, self.prior, self.random_state)
        labels = Labels({str(label): meaning for label, meaning in (self.labels or {}).items()})
        y = column_or_1d(y)
        meanings = [labels.meaning(label) for label in y.tolist()]
        examples = self._examples(X)
        if len(examples) != len(y):
            raise InputError(f"X has {len(examples)} pairs but y has {len(y)} labels", "y")
        check_classes(np.array(meanings) == ENTAILMENT)
        examples = [example._replace(label=label) for example, label in zip(examples, meanings, strict=True)]
        with self._workers():
            data = TrainingSet.read(load_model(self.base), examples, self.analyzer)
        model = trainer.train(data, labels.names)

        classes = np.unique(y)
        if len(classes) != len(model.card.labels):
            raise InputError(
                f"the labels {classes.tolist()} overlap in meaning; use two or three classes", "y"
            )
        own = [labels.meaning(label) for label in classes.tolist()]
        self.meanings_ = [meaning if meaning in model.card.labels else NOT_ENTAILMENT for meaning in own]
        self.classes_, self.model_ = classes, model
        return self

    def predict_proba(self, X: Iterable[Sequence[str]]) -> Array:
        entails, contradicts = map(probability, self._odds(X))
        columns = {
            ENTAILMENT: entails,
            NOT_ENTAILMENT: 1 - entails,
            NEUTRAL: (1 - entails) * (1 - contradicts),
            CONTRADICTION: (1 - entails) * contradicts,
        }
        return np.column_stack([columns[meaning] for meaning in self.meanings_])

    def predict(self, X: Iterable[Sequence[str]]) -> Array:
        """The engine's labels: entailment from a score of 0.5 up, else the likelier of the others."""
        _, meanings = decide(self._odds(X), self.model_.card)
        return self.classes_[[self.meanings_.index(meaning) for meaning in meanings]]

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model file, which `Engine(path)` and `--model` read."""
        check_is_fitted(self)
        save_model(self.model_, Path(path))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        return tags

    def _odds(self, X: Iterable[Sequence[str]]) -> Odds:
        check_is_fitted(self)
        with self._workers():
            parts = [base_odds(table) for _, table in read_batches(self.model_, self._examples(X))]
        return Odds(*np.hstack(parts))

    def _examples(self, X: Iterable[Sequence[str]]) -> list[Example]:
        check_kind(self.kind)
        pairs = check_pairs(np.asarray(X, object).tolist() if hasattr(X, "columns") else X)
        if not pairs:
            raise InputError("X holds no pairs", "X")
        return [Example(text, hypothesis, "", self.kind) for text, hypothesis in pairs]

    def _workers(self) -> AbstractContextManager[object]:
        return nullcontext() if self.n_jobs is None else parallel_config(n_jobs=self.n_jobs)
