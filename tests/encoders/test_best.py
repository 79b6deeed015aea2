import numpy as np
import pytest

from qa_rte import Engine
from qa_rte.errors import ResourceError
from qa_rte.features.respelling import respell
from qa_rte.models.cascade import GATE, with_encoder
from qa_rte.models.file import load_model, save_model

QUESTION = "أين تقع المكتبة؟"
PASSAGE = "تقع المكتبة في وسط المدينة."
WEATHER = (
    "كان الطقس حارا وجافا طوال الأسبوع الماضي، ثم هبت رياح قوية وسقطت أمطار غزيرة في ساعات المساء المتأخرة. "
)


@pytest.fixture(scope="module")
def best():
    return Engine("best")


def reaches_the_encoder(engine, text, hypothesis):
    return bool(engine.pipeline.read([(text, hypothesis)], [None]).table[GATE][0])


def test_a_clearly_wrong_candidate_keeps_the_score_of_fast(best, engine):
    question = "كم يبلغ عدد موظفي الشركة الجديدة؟"
    assert not reaches_the_encoder(best, WEATHER, question)
    assert best.entail(WEATHER, question).score == engine.entail(WEATHER, question).score


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("رحل الكاتب عن عالمنا بعد صراع طويل مع السرطان.", "توفي الأديب."),
        ("ثمن الدخول عشرة دنانير.", "كم سعر التذكرة؟"),
    ],
)
def test_a_paraphrase_with_no_shared_word_reaches_the_encoder(best, text, hypothesis):
    assert reaches_the_encoder(best, text, hypothesis)
    assert best.entail(text, hypothesis).entails


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("يحتوي القرص على 5 ملغ من الدواء.", "يحتوي القرص على 5 غرامات من الدواء."),
        ("استقلت البلاد عام 1946.", "استقلت البلاد عام 1964."),
        ("لم يفز الفريق بالكأس.", "فاز الفريق بالكأس."),
    ],
)
def test_a_clear_clash_outweighs_the_encoder(best, text, hypothesis):
    explanation = best.explain(text, hypothesis)
    assert not explanation.decision.entails
    assert explanation.clashes


@pytest.mark.parametrize(
    "addition",
    ["في شمال البلاد بتمويل صيني", "وأعلن خطة لبناء ثلاثة مستشفيات أخرى في الأرياف قبل نهاية العام"],
)
def test_a_headline_that_adds_facts_is_not_entailed(best, addition):
    headline = "وزير الصحة يفتتح مستشفى جديدا للأطفال"
    assert not best.entail(headline, f"{headline} {addition}").entails
    assert best.entail(f"{headline} {addition}", headline).entails


def test_every_sentence_of_a_hypothesis_is_read(best):
    text = "رحل الكاتب عن عالمنا بعد صراع طويل مع السرطان. وأوصى بمكتبته للجامعة."
    assert best.entail(text, "توفي الأديب.").entails
    assert not best.entail(text, "توفي الأديب. وأوصى بمكتبته لابنته.").entails


def test_a_score_is_the_same_alone_and_in_a_batch(best):
    candidates = [WEATHER, "", "تفتح المكتبة صباحا.", PASSAGE]
    ranked = best.rank(QUESTION, candidates)
    assert ranked[0].index == 3
    assert ranked[-1].score == 0
    assert [a.score for a in ranked] == pytest.approx(
        [best.entail(a.text, QUESTION).score for a in ranked], abs=1e-6
    )


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("تَقَعُ المَكْتَبَةُ فِي وَسَطِ المَدِينَةِ.", QUESTION),
        ("تقع الم\u06a9تبة ف\u06cc وسط  المدينة.", "\u200f" + QUESTION),
        ("تقع المكتبه فى وسط المدينه.", "اين تقع المكتبه؟"),
    ],
)
def test_spellings_of_the_same_words_score_the_same(best, text, question):
    assert best.entail(text, question).score == best.entail(PASSAGE, QUESTION).score


def test_respelling_keeps_a_word_that_is_another_word():
    assert respell("وصل علي الى البيت", "embedded") == "وصل علي إلى البيت"


def test_an_answer_deep_in_a_long_text_is_found(best):
    decision = best.entail(WEATHER * 200 + PASSAGE + " " + WEATHER * 20, QUESTION)
    assert decision.entails
    assert decision.evidence.text == PASSAGE


def test_mixed_language_text_is_ranked(best):
    ranked = best.rank("ما أحدث إصدار من Python؟", ["صدر Java 21 أمس.", "صدر Python 3.12 أمس."])
    assert ranked[0].index == 1


def test_a_yes_no_question_is_settled_either_way(best):
    question = "هل فاز الفريق بالكأس؟"
    texts = [
        "فاز الفريق بالكأس.",
        "أحرز الفريق الكأس.",
        "لم يفز الفريق بالكأس.",
        "يتدرب الفريق في ملعب جديد.",
    ]
    assert [best.entail(text, question).answer for text in texts] == ["نعم", "نعم", "لا", None]


def test_an_explanation_shows_the_encoder_beside_the_alignment(best):
    explanation = best.explain(PASSAGE, QUESTION)
    effects = {feature.name: feature.effect for feature in explanation.features}
    assert effects["encoder_margin"] > 0
    assert explanation.aligned


def test_another_cross_encoder_replaces_the_shipped_ones(save_tiny_encoder, tmp_path, monkeypatch):
    save_tiny_encoder(tmp_path / "mine")
    monkeypatch.chdir(tmp_path)
    save_model(with_encoder(load_model("best"), "mine"), tmp_path / "model.npz")
    monkeypatch.chdir(tmp_path.parent)
    mine = Engine(tmp_path / "model.npz")
    assert [link.card.name for link in mine.model.chain] == ["fast", "encoder"]
    reading = mine.pipeline.read([(PASSAGE, QUESTION), (WEATHER, PASSAGE)], [None, None])
    assert np.all(reading.table["encoder_margin"] != 0)

    (tmp_path / "mine").rename(tmp_path / "moved")
    with pytest.raises(ResourceError, match="there is no encoder folder"):
        Engine(tmp_path / "model.npz")
