import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from qa_rte import Engine, InputError
from qa_rte.models.estimator import EntailmentClassifier


@pytest.fixture(scope="module")
def data(three_way):
    return [row[:2] for row in three_way], [row[2] for row in three_way]


@pytest.fixture(scope="module")
def fitted(data):
    return EntailmentClassifier().fit(*data)


def test_the_saved_model_gives_the_same_probabilities_and_labels(fitted, data, tmp_path):
    fitted.save(tmp_path / "model")
    decisions = Engine(tmp_path / "model").entail_many(data[0])
    expected = [[decision.probabilities[label] for label in fitted.classes_] for decision in decisions]
    assert fitted.predict_proba(data[0]) == pytest.approx(np.array(expected), abs=1e-6)
    assert fitted.predict(data[0]).tolist() == [decision.label for decision in decisions] == data[1]


def test_answers_are_the_same_alone_after_refitting_and_after_pickling(fitted, data):
    expected = fitted.predict_proba(data[0])
    assert fitted.predict_proba(data[0][7:8]) == pytest.approx(expected[7:8])
    assert clone(fitted).fit(*data).predict_proba(data[0]) == pytest.approx(expected)
    assert pickle.loads(pickle.dumps(fitted)).predict_proba(data[0]) == pytest.approx(expected)


def test_it_works_in_scikit_learns_tools(data):
    pairs, truth = np.array(data[0]), np.array(data[1]) == "agree"
    pipeline = make_pipeline(FunctionTransformer(np.fliplr), EntailmentClassifier(classifier="logistic"))
    assert cross_val_score(pipeline, np.fliplr(pairs), truth, cv=2, scoring="roc_auc").min() > 0.95
    search = GridSearchCV(EntailmentClassifier(classifier="logistic"), {"base": ["fast", "paper"]}, cv=2)
    assert search.fit(data[0], truth.astype(int)).predict(data[0][:2]).tolist() == [1, 0]


def test_numeric_three_way_labels_need_their_meanings(data):
    numbers = [["other", "agree", "disagree"].index(label) for label in data[1]]
    with pytest.raises(InputError, match="label 2"):
        EntailmentClassifier().fit(data[0], numbers)
    estimator = EntailmentClassifier(classifier="logistic", labels={0: "neutral", 2: "contradiction"})
    assert estimator.fit(data[0], numbers).predict(data[0][:3]).tolist() == [1, 2, 0]


def test_a_rare_class_is_still_found(data):
    kept = [n for n, label in enumerate(data[1]) if label != "agree" or n < 12]
    estimator = EntailmentClassifier().fit([data[0][n] for n in kept], [data[1][n] == "agree" for n in kept])
    assert estimator.predict(data[0][12::3]).mean() > 0.9


def test_misuse_is_named(fitted, data):
    with pytest.raises(NotFittedError):
        EntailmentClassifier().predict(data[0])
    with pytest.raises(InputError, match="no pairs"):
        fitted.predict([])
    with pytest.raises(InputError, match="'forest'; choose from"):
        EntailmentClassifier(classifier="forest").fit(*data)
    with pytest.raises(InputError, match="120 pairs but y has 119"):
        EntailmentClassifier().fit(data[0], data[1][1:])
