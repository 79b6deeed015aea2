import random
from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from qa_rte import Engine, ResourceError
from qa_rte.models.classifiers import probability
from qa_rte.models.export import export_scorer
from qa_rte.models.file import load_model, save_model
from qa_rte.models.model import Card, Head, Model
from qa_rte.store.bundle import load_bundle, pack_json, save_bundle, unpack_json

NAMES = ["cover_support", "missing_weight", "topic_cosine"]
VALUES = np.random.default_rng(0).normal(1, 2, (400, 3)).astype(np.float32)
RIGHT = VALUES[:, 0] * VALUES[:, 1] + VALUES[:, 2] > 2
TABLE = dict(zip(NAMES, VALUES.T, strict=True)) | {"is_question": np.zeros(400)}


def small_model(estimator, base=None):
    return Model(Card("small"), {"statement": Head(export_scorer([estimator], NAMES, VALUES))}, base)


@pytest.fixture(scope="module")
def trees():
    return HistGradientBoostingClassifier(max_iter=8).fit(VALUES, RIGHT)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    "estimator",
    [
        LogisticRegression(),
        make_pipeline(StandardScaler(), LogisticRegression()),
        make_pipeline(StandardScaler(), MLPClassifier((8, 4), max_iter=30, random_state=0)),
        HistGradientBoostingClassifier(max_iter=20),
        HistGradientBoostingClassifier(max_iter=3, min_samples_leaf=400),
    ],
)
def test_saved_arrays_score_as_predict_proba(estimator, tmp_path):
    save_model(small_model(estimator.fit(VALUES, RIGHT)), tmp_path / "model")
    scores = probability(load_model(tmp_path / "model").judge(TABLE).entails)
    assert scores == pytest.approx(estimator.predict_proba(VALUES)[:, 1], abs=1e-5)


def test_file_embeds_its_base_which_decides_the_other_kind(trees, tmp_path, engine):
    save_model(small_model(trees, engine.model), tmp_path / "model")
    own = Engine(tmp_path / "model")
    assert [link.card.name for link in own.model.chain] == ["fast", "small"]
    pair = "تقع المكتبة في وسط المدينة.", "أين تقع المكتبة؟"
    assert own.entail(*pair) == engine.entail(*pair)


def test_renamed_feature_is_refused_by_name(trees):
    model = small_model(trees)
    head = Head(replace(model.heads["statement"].entails, features=("cover_supprt", *NAMES[1:])))
    with pytest.raises(ResourceError, match="cover_supprt"):
        Engine(replace(model, heads={"statement": head}))


def test_newer_format_asks_for_an_upgrade(trees, tmp_path):
    save_model(small_model(trees), path := tmp_path / "model")
    arrays = load_bundle(path)
    save_bundle(
        path, arrays | {"description": pack_json(unpack_json(arrays["description"]) | {"format": 99})}
    )
    with pytest.raises(ResourceError, match="upgrade qa-rte"):
        load_model(path)


def test_missing_file_names_the_shipped_models():
    with pytest.raises(ResourceError, match="fast, paper, best"):
        Engine("fats")


def test_damaged_file_is_refused_or_still_scores_the_same(trees, tmp_path):
    save_model(small_model(trees), path := tmp_path / "model")
    whole, chance, expected = path.read_bytes(), random.Random(0), load_model(path).judge(TABLE).entails
    refused = 0
    for _ in range(200):
        at = chance.randrange(len(whole))
        path.write_bytes(
            chance.choice([whole[:at], whole[:at] + bytes([chance.randrange(256)]) + whole[at + 1 :]])
        )
        try:
            assert (load_model(path).judge(TABLE).entails == expected).all()
        except ResourceError as error:
            assert str(path) in str(error)
            refused += 1
    assert refused > 100


def test_tree_that_loops_is_refused(trees, tmp_path):
    model = small_model(trees)
    model.heads["statement"].entails.parts[0].child[1] = 0
    save_model(model, tmp_path / "model")
    with pytest.raises(ResourceError, match="trees"):
        load_model(tmp_path / "model")
