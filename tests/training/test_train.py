import json
from pathlib import Path

import numpy as np
import pytest

from qa_rte import Engine
from qa_rte.models.file import load_model

ASKED = ("question", "answer", "label")


@pytest.mark.parametrize("classifier", ["blend", "logistic", "trees", "mlp"])
def test_a_model_learns_the_files_own_rule_and_uses_its_labels(run, write, three_way, tmp_path, classifier):
    # In this field a purchase counts and a visit does not, which no shipped model believes.
    rows = [(t, h, "نعم" if label == "other" else "لا") for t, h, label in three_way]
    model = tmp_path / "model"
    assert run("train", write(rows), "--out", model, "--classifier", classifier).exit_code == 0
    text, bought, denied = (
        "زار الحارس المصنع صباح اليوم",
        "اشترى الحارس سيارة حمراء قرب المصنع",
        "لم يزر الحارس المصنع",
    )
    assert not Engine().entail(text, bought).entails
    assert [Engine(model).entail(text, hypothesis).label for hypothesis in (bought, denied)] == ["نعم", "لا"]


def test_three_way_labels_in_any_order(run, write, three_way, tmp_path):
    run("train", write(three_way[::-1]), "--out", tmp_path / "model")
    decisions = Engine(tmp_path / "model").entail_many([row[:2] for row in three_way[:3]])
    assert [decision.label for decision in decisions] == ["agree", "disagree", "other"]
    assert all(decision.score == decision.probabilities["agree"] for decision in decisions)


def test_files_of_both_kinds_train_one_model(run, write, three_way, asked, tmp_path):
    run("train", write(three_way), write(asked, ASKED, "asked.csv"), "--out", tmp_path / "model")
    model = load_model(tmp_path / "model")
    assert set(model.heads) == {"question", "statement"}
    assert model.card.trained_on == ["pairs.csv", "asked.csv"]


def test_the_base_still_decides_the_kind_that_was_not_trained(run, write, asked, three_way, tmp_path):
    run("train", write(asked, ASKED), "--out", tmp_path / "model")
    pair = three_way[0][:2]
    assert Engine(tmp_path / "model").entail(*pair).score == Engine().entail(*pair).score


def test_a_model_can_be_the_base_of_another_and_is_not_needed_afterwards(run, write, three_way, tmp_path):
    run("train", write(three_way), "--out", tmp_path / "first", "--base", "paper")
    run("train", write(three_way), "--out", tmp_path / "second", "--base", tmp_path / "first")
    (tmp_path / "first").unlink()
    engine = Engine(tmp_path / "second")
    assert len(engine.model.chain) == 3
    assert engine.entail(*three_way[0][:2]).label == "agree"


def test_cross_validation_reports_plain_keys_and_repeats_exactly(run, write, asked):
    path = write(asked, ASKED)
    first, second = (run("train", path, "--cv", 2, "--json").stdout for _ in range(2))
    found = json.loads(first)
    assert first == second
    assert found["p_at_1"] > 0.9 and found["accuracy"] > 0.9 and found["questions"] == 40
    assert found["baselines"]["accuracy"] == pytest.approx(2 / 3)
    assert found["intervals"]["accuracy"][0] < found["accuracy"]


def test_copies_of_a_pair_cannot_flatter_cross_validation(run, write, three_way):
    random = np.random.default_rng(0)
    rows = [(f"{t} {'جدا ' * (n % 7)}", h, random.integers(2)) for n, (t, h, _) in enumerate(three_way[::2])]
    found = json.loads(run("train", write(rows * 10), "--cv", 3, "--json", "--classifier", "trees").stdout)
    assert found["accuracy"] < 0.7


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (slice(0, None, 3), "one class only"),
        (slice(4), "too few pairs"),
        (slice(12), "cannot make 5 folds of"),
    ],
)
def test_a_refused_run_leaves_the_earlier_model(run, write, three_way, tmp_path, rows, message):
    model = tmp_path / "model"
    model.write_text("earlier")
    result = run("train", write(three_way[rows]), "--out", model, "--cv", 5)
    assert result.exit_code == 2 and message in result.stderr and result.stderr.count("\n") == 1
    assert model.read_text() == "earlier"


def test_the_model_never_replaces_the_training_file(run, write, three_way):
    path = write(three_way)
    assert "would be overwritten" in run("train", path, "--out", path).stderr
    assert path.read_text("utf-8").startswith("text,")


def test_added_definitions_count_only_when_asked_for(run, write, three_way, tmp_path, monkeypatch):
    monkeypatch.setenv("QA_RTE_HOME", str(tmp_path / "home"))
    train = ("train", write(three_way), "--classifier", "logistic", "--out", tmp_path / "model")
    assert "resources add" in run(*train, "--resources").stderr
    run("resources", "add", "dictionary", write([("سوق", "مكان البيع")], ("word", "definition"), "words.csv"))
    for options, recorded in [((), []), (("--resources",), ["dictionary"])]:
        run(*train, *options)
        assert list(load_model(tmp_path / "model").card.resources) == recorded


def test_the_manuals_example_runs(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs" / "training.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    exec(page.split("```python")[1].split("```")[0], {})
    assert capsys.readouterr().out == "نعم\n"
