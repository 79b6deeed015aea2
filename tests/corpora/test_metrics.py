import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as oracle

from qa_rte.corpora.groups import deal_folds, pair_groups, text_keys
from qa_rte.corpora.metrics import (
    correlation_metrics,
    decision_metrics,
    paired_bootstrap,
    question_results,
    ranking_metrics,
)

RANDOM = np.random.default_rng(1)
SCORES = RANDOM.beta(1, 2, 400)
TRUTH = RANDOM.random(400) < SCORES
EACH = np.arange(400)


def test_decision_metrics_equal_scikit_learns():
    tied = SCORES.round(1)
    found = decision_metrics(TRUTH, tied, EACH)
    for name in ("accuracy", "balanced_accuracy", "precision", "recall", "f1"):
        assert found[name].value == pytest.approx(getattr(oracle, f"{name}_score")(TRUTH, tied >= 0.5))
    assert found["average_precision"].value == pytest.approx(oracle.average_precision_score(TRUTH, tied))


def test_baselines_are_those_of_a_constant_answer():
    found, share = decision_metrics(TRUTH, SCORES, EACH), TRUTH.mean()
    assert found["accuracy"].baseline == pytest.approx(1 - share)
    assert found["average_precision"].baseline == pytest.approx(share)
    assert found["f1"].baseline == pytest.approx(2 * share / (1 + share))


def test_calibration_error_is_judged_at_the_models_prior():
    truth, scores, groups = np.arange(10) == 0, np.full(10, 0.5), np.arange(10)
    assert decision_metrics(truth, scores, groups)["calibration_error"].value == pytest.approx(0.5 - 0.1)
    assert decision_metrics(truth, scores, groups, prior=0.5)["calibration_error"].value == pytest.approx(0)


def test_the_interval_has_the_binomial_width_and_copies_do_not_narrow_it():
    once = decision_metrics(TRUTH, SCORES, EACH)["accuracy"]
    copied = decision_metrics(*(np.tile(values, 9) for values in (TRUTH, SCORES, EACH)))["accuracy"]
    width = 2 * 1.96 * np.sqrt(once.value * (1 - once.value) / 400)
    assert [once.high - once.low, copied.high - copied.low] == pytest.approx([width, width], rel=0.15)


def test_ten_right_answers_do_not_prove_perfection():
    truth = np.arange(10) < 5
    low = stats.binomtest(10, 10).proportion_ci(method="wilson").low
    assert decision_metrics(truth, truth * 1.0, np.arange(10))["accuracy"].low == pytest.approx(low, abs=1e-4)


def test_ranking_metrics_equal_scikit_learns():
    questions = EACH % 50
    lists = [(TRUTH[questions == one], SCORES[questions == one]) for one in range(50)]
    lists = [(truth, scores) for truth, scores in lists if 0 < truth.sum() < len(truth)]
    found = question_results(TRUTH, SCORES, questions)
    assert found["p_at_1"].tolist() == [truth[scores.argmax()] for truth, scores in lists]
    assert found["mrr"] == pytest.approx(
        [1 / (scores >= scores[truth].max()).sum() for truth, scores in lists]
    )
    assert found["map"] == pytest.approx([oracle.average_precision_score(*one) for one in lists])
    assert found["ndcg"] == pytest.approx([oracle.ndcg_score([truth], [scores]) for truth, scores in lists])


def test_listing_the_right_candidate_first_earns_nothing():
    found = ranking_metrics(EACH % 4 == 0, np.zeros(400), EACH // 4)["p_at_1"]
    assert found.low < 1 / 4 < found.high
    assert found.baseline == pytest.approx(1 / 4, abs=0.02)


def test_correlations_equal_scipys():
    ratings = (SCORES + TRUTH).round(1)
    found = correlation_metrics(ratings, SCORES)
    assert found["pearson"].value == pytest.approx(stats.pearsonr(ratings, SCORES)[0])
    assert found["spearman"].value == pytest.approx(stats.spearmanr(ratings, SCORES)[0])
    assert correlation_metrics(ratings, np.ones(400)) == {}


def test_a_paired_bootstrap_sees_a_small_steady_gain_and_not_noise():
    assert paired_bootstrap(SCORES + 0.01, SCORES).low == pytest.approx(0.01)
    noise = paired_bootstrap(TRUTH, TRUTH[::-1])
    assert noise.low < 0 < noise.high


def test_folds_split_no_text_and_no_hypothesis_and_share_out_the_rare_class():
    texts = text_keys([*(f"نص {n}" for n in range(97)), "أحمد هنا", "احمد هنا.", "نص آخر"])
    hypotheses = text_keys([*(f"فرض {n}" for n in range(98)), "مشترك", "مشترك"])
    groups = pair_groups(texts, hypotheses, np.zeros(100, bool))
    assert len(set(groups)) == 98 and len(set(groups[-3:])) == 1
    folds = deal_folds(groups, np.arange(100) < 5, 5, seed=3)
    assert sorted(folds[:5]) == [0, 1, 2, 3, 4] and len(set(folds[-3:])) == 1


def test_candidates_from_one_pool_are_grouped_by_question():
    candidates, questions = (
        text_keys(f"جواب {n % 7}" for n in range(100)),
        text_keys(f"س {n // 5}" for n in range(100)),
    )
    groups = pair_groups(candidates, questions, np.ones(100, bool)).reshape(20, 5)
    assert (groups == groups[:, :1]).all() and len(set(groups[:, 0])) == 20
