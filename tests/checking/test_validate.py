import pytest

from qa_rte import Engine

SYRIA = "احتلت فرنسا سوريا عام 1920. استقلت سوريا في 17 نيسان 1946. وانضمت إلى الاتحاد عام 1958."
WRITER = "ولد نجيب محفوظ في القاهرة عام 1911، وتوفي في الجيزة عام 2006."
BRIDGE = "يبلغ طول الجسر 2 كم، ويبلغ ارتفاعه 60 مترا."
CAPITAL = "إربد مدينة في شمال الأردن. عمّان هي عاصمة الأردن."
MOVE = "انتقلت الأسرة إلى الريف بسبب ضجيج المطار. وكان الأب يعمل في التجارة."
LIBRARY = "تقع المكتبة في وسط المدينة."


@pytest.mark.parametrize(
    ("question", "passage", "right", "wrong"),
    [
        ("متى استقلت سوريا؟", SYRIA, "1946", "1920"),
        ("متى استقلت سوريا؟", SYRIA, "عام ١٩٤٦", "1947"),
        ("متى استقلت سوريا؟", SYRIA, "17 أبريل 1946", "17 مايو 1946"),
        ("متى ولد نجيب محفوظ؟", WRITER, "1911", "2006"),
        ("متى توفي نجيب محفوظ؟", WRITER, "2006", "1911"),
        ("أين ولد نجيب محفوظ؟", WRITER, "في القاهره", "الجيزة"),
        ("أين ولد نجيب محفوظ؟", WRITER, "القاهرة", "1911"),
        ("كم يبلغ طول الجسر؟", BRIDGE, "2000 متر", "60 مترا"),
        ("كم يبلغ طول الجسر؟", BRIDGE, "كيلومتران", "2 متر"),
        ("ما عاصمة الأردن؟", CAPITAL, "عمان", "إربد"),
        ("ما عاصمة الأردن؟", CAPITAL, "مدينة عمّان", "دمشق"),
        ("ما عاصمة الأردن؟", CAPITAL, "عاصمة الأردن هي عمان.", "عاصمة الأردن هي إربد."),
        ("ما عاصمة الأردن؟", CAPITAL, "عمان", "الأردن"),
        ("ما عاصمة الأردن؟", CAPITAL, "عمان", "ليست عمان"),
        ("عاصمة الأردن", CAPITAL, "عمان", "إربد"),
        ("هل عاصمة الأردن عمان أم إربد؟", CAPITAL, "عمان", "إربد"),
        ("ما عاصمة أستراليا؟", "عاصمة أستراليا ليست سيدني بل كانبيرا.", "كانبيرا", "سيدني"),
        ("من كتب الرواية؟", "كتب أحمد مراد الرواية.", "احمد مراد", "أحمد شوقي"),
        ("لماذا انتقلت الأسرة إلى الريف؟", MOVE, "بسبب ضجيج المطار", "العمل في التجارة"),
        ("لماذا انتقلت الأسرة إلى الريف؟", MOVE, "ضوضاء المطار", "غلاء المعيشة"),
        ("هل تقع المكتبة في وسط المدينة؟", LIBRARY, "نعم", "لا"),
        ("هل تقع المكتبة في وسط المدينة؟", LIBRARY, "نعم، تقع في وسط المدينة", "نعم، وهي مغلقة منذ 1990"),
        ("هل استقلت سوريا عام 1950؟", SYRIA, "لا.", "نعم"),
    ],
)
def test_right_and_wrong_answers(engine, question, passage, right, wrong):
    accepted, refused = (engine.validate(question, option, passage) for option in (right, wrong))
    assert (accepted.entails, accepted.answer) == (True, right)
    assert (refused.entails, refused.answer) == (False, None)
    assert sum(refused.probabilities.values()) == pytest.approx(1)
    assert engine.validate(question, [wrong, right], passage) == accepted


def test_the_evidence_is_the_sentence_that_answers(engine):
    evidence = engine.validate("ما عاصمة الأردن؟", "عمان", CAPITAL).evidence
    assert evidence.text == CAPITAL[evidence.start : evidence.end] == "عمّان هي عاصمة الأردن."


@pytest.mark.parametrize(
    ("question", "answer", "passage"),
    [
        ("ما عاصمة مصر؟", "عمان", CAPITAL),
        ("متى استقلت الجزائر؟", "1946", SYRIA),
        ("هل فاز المنتخب بكأس العالم؟", ["نعم", "لا"], LIBRARY),
        ("ما عاصمة الأردن؟", ["دمشق", "بيروت", "نعم"], CAPITAL),
        ("ما عاصمة الأردن؟", "عمان", " "),
    ],
)
def test_a_passage_that_does_not_say_supports_nothing(engine, question, answer, passage):
    decision = engine.validate(question, answer, passage)
    assert (decision.entails, decision.answer) == (False, None)


def test_another_date_is_a_contradiction(engine):
    assert engine.validate("متى استقلت سوريا؟", "1950", SYRIA).label == "contradiction"


def test_the_answer_is_found_in_a_long_passage(engine):
    filler = " ".join(f"وصلت الشحنة رقم {number} إلى الميناء." for number in range(500))
    assert (
        engine.validate("متى استقلت سوريا؟", ["1920", "1946"], f"{filler} {SYRIA} {filler}").answer == "1946"
    )


def test_the_paper_model_validates_too():
    paper = Engine("paper", threshold=0)
    assert paper.validate("متى استقلت سوريا؟", ["1950", "1946"], SYRIA).answer == "1946"


@pytest.mark.parametrize("question", ["من؟", "ما", "1", "هل"])
@pytest.mark.parametrize("answer", ["في", "x", "لا", "5 %"])
def test_odd_input_gets_a_decision(engine, question, answer):
    assert 0 <= engine.validate(question, answer, "في. 5").score <= 1
