"""Files written in format 1 must open in every later version. Never regenerate the files in `1/`."""

from pathlib import Path

import pytest

from qa_rte import Engine
from qa_rte.models.file import load_model
from qa_rte.store.bundle import load_bundle

FOLDER = Path(__file__).parent / "1"


def test_model_gives_the_same_odds_for_the_same_feature_values():
    table = load_bundle(FOLDER / "features_and_odds.npz")
    odds = load_model(FOLDER / "model.npz").judge(table)
    assert odds.entails == pytest.approx(table["expected_entails"], abs=1e-6)
    assert odds.contradicts == pytest.approx(table["expected_contradicts"], abs=1e-6)


def test_model_runs_on_todays_features_with_its_own_labels():
    engine = Engine(FOLDER / "model.npz")
    assert engine.entail("وصل القطار السريع", "وصل القطار").label == "agree"
    assert engine.entail("لم يصل القطار", "وصل القطار").label == "disagree"


def test_imported_resources_open(engine, monkeypatch):
    without = engine.sentence_similarity("فاتورة", "مطالبة", "ngram")
    monkeypatch.setenv("QA_RTE_HOME", str(FOLDER))
    assert engine.word_similarity("أسد", "نمر", "wikipedia") == pytest.approx(0.793305)
    assert engine.sentence_similarity("فاتورة", "مطالبة", "ngram") > without
