"""What the shipped models must get right."""

import pytest

from qa_rte import Engine

TUNISIA = "كم يبلغ عدد مستخدمي الإنترنت في تونس سنة 2016"
# The two examples of Ben-Sghaier, Bakari and Neji, with their printed words put back in order.
DIRECT = "يبلغ عدد مستخدمي الإنترنت في تونس خلال سنة 2016 حوالي 5472618 بنسبة نفاذ قدرها 48,1 %."
WORLDWIDE = (
    "ذكر تقرير جديد صادر عن لجنة النطاق العربي التابعة للأمم المتحدة أن عدد مستخدمي الإنترنت عالمياً "
    "سيصل إلى 3,5 مليار شخص بحلول نهاية عام 2016 الحالي، وهو ما يُمثل 47% من إجمالي سكان العالم"
)


@pytest.mark.parametrize("model", ["paper", "fast"])
def test_the_papers_examples_get_its_labels(model):
    engine = Engine(model)
    assert engine.entail(DIRECT, TUNISIA).entails
    assert not engine.entail(WORLDWIDE, TUNISIA).entails


def test_paper_score_is_twice_the_matching_over_the_word_count():
    found = Engine("paper").explain("قرأ الطالب الكتاب في تركستونيا", "قرأ الطالب", "statement")
    weight = sum(found.matrix[row][column] for row, column in found.matching)
    assert (len(found.hypothesis_words), len(found.text_words)) == (2, 4)
    assert found.similarity == pytest.approx(2 * weight / 6, abs=1e-3)
    assert [(feature.name, feature.value) for feature in found.features] == [
        ("paper_score", found.similarity)
    ]


@pytest.mark.parametrize(
    ("question", "wrong", "right"),
    [
        (
            "من فاز بكأس العالم عام 2018؟",
            "فازت ألمانيا بكأس العالم عام 2014.",
            "فازت فرنسا بكأس العالم عام 2018.",
        ),
        ("من سجل 3 أهداف في المباراة؟", "سجل خالد 5 أهداف في المباراة.", "سجل سعيد ثلاثة أهداف في المباراة."),
        ("أين تقع المكتبة؟", "لا تقع المكتبة في وسط المدينة.", "تقع المكتبة في وسط المدينة."),
        ("من كتب الرواية؟", "لم يكتب طه حسين الرواية.", "كتب نجيب محفوظ الرواية."),
        ("من سجل الهدف؟", "كاد سالم يسجل الهدف.", "سجل بدر الهدف برأسية في الدقيقة الأخيرة."),
        ("متى تأسست الجامعة؟", "تأسست الجامعة بجهود الأهالي.", "تأسست الجامعة عام 1962."),
        ("كم يبلغ طول النهر؟", "يبلغ طول النهر حدا يدهش الزوار.", "يبلغ طول النهر 6650 كيلومترا."),
        ("أين ولد الشاعر؟", "ولد الشاعر عام 1923.", "ولد الشاعر في دمشق."),
        ("ما عاصمة الأردن؟", "إربد مدينة في شمال الأردن.", "عمّان هي عاصمة الأردن."),
        ("ما عاصمة مصر؟", "الإسكندرية مدينة ساحلية كبيرة في شمال مصر.", "القاهرة عاصمة مصر."),
        ("عاصمة الأردن", "يشتهر الأردن بآثاره.", "عمان هي عاصمة الأردن."),
        (
            "السلام عليكم يا جماعة. متى يفتح المتحف؟ وكم سعر التذكرة؟ وشكرا لكم",
            "السلام عليكم، شكرا لكم يا جماعة.",
            "يفتح المتحف في الساعة التاسعة صباحا.",
        ),
    ],
)
def test_right_candidate_ranks_first(engine, question, wrong, right):
    first, second = engine.rank(question, [wrong, right])
    assert (first.text, first.index) == (right, 1)
    assert first.entails
    assert first.score > second.score


@pytest.mark.parametrize("echo", ["أين تقع المكتبة؟", "تقع المكتبة", "يسأل الناس: أين تقع المكتبة؟"])
def test_repeating_the_question_does_not_answer_it(engine, echo):
    assert not engine.entail(echo, "أين تقع المكتبة؟").entails


@pytest.mark.parametrize(
    ("text", "shorter"),
    [
        ("اشترى الرجل سيارة حمراء.", "اشترى الرجل سيارة."),
        ("الجو بارد جدا اليوم", "الجو بارد"),
        ("افتتح وزير الصحة المستشفى الجديد في مدينة إربد صباح الأحد.", "افتتح وزير الصحة المستشفى."),
        ("وصل القطار السريع. نزل الركاب المتعبون.", "وصل القطار. نزل الركاب."),
    ],
)
def test_sentence_entails_itself_and_itself_less_a_modifier(engine, text, shorter):
    assert engine.entail(text, text).entails
    assert engine.entail(text, shorter).entails


@pytest.mark.parametrize(
    "text",
    [
        "تمتص في السنة 1.5 مليار طن، غير أنه انبعثت 5 مليارات طن سنة 2005 و8 مليار طن سنة 2010.",
        "يقع الحي على الطريق 99 (الذي يفصله عن الوسط)، وغربي الطريق 41 وجنوب الشارع (أو الطريق 180 الجديد).",
        "لم يحضر من دعي، وحضر من لم يدع، ولو حضر الجميع لما حضر أحد.",
    ],
)
def test_a_tangled_sentence_entails_itself(engine, text):
    found = engine.explain(text, text)
    assert found.decision.entails
    assert found.clashes == []
    assert engine.verify(text, text).supported


def test_every_sentence_of_a_hypothesis_must_hold(engine):
    assert not engine.entail(
        "وصل القطار السريع إلى المحطة.", "وصل القطار إلى المحطة. أقلعت الطائرة من المطار."
    ).entails


@pytest.mark.parametrize(
    ("text", "hypothesis", "clash"),
    [
        ("لم يفز الفريق بالكأس", "فاز الفريق بالكأس", "polarity: only the text negates «يفز»"),
        ("جرعة الدواء 5 ملغ", "جرعة الدواء 5 غرامات", "unit: the text has «5 ملغ», not «5 غرامات»"),
        ("استقل الأردن عام 1946", "استقل الأردن عام 1956", "date: the text has «عام 1946», not «عام 1956»"),
        ("في الصف 30 طالبا", "في الصف 40 طالبا", "number: the text has «30», not «40»"),
    ],
)
def test_clash_is_a_contradiction_and_is_named(engine, text, hypothesis, clash):
    found = engine.explain(text, hypothesis)
    assert found.decision.label == "contradiction"
    assert found.clashes == [clash]


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("لم تنجح ليلى في الكيمياء، لكنها نجحت في الفيزياء.", "نجحت ليلى في الفيزياء."),
        ("لم يسافر الوفد بالطائرة بل بالقطار.", "سافر الوفد."),
        ("المريض الذي لم يتناول الدواء تعافى.", "تعافى المريض."),
        ("لولا المنحة لما أكملت هبة دراستها.", "أكملت هبة دراستها."),
        ("ليس صحيحا أن المصنع لم يدفع الأجور.", "دفع المصنع الأجور."),
        ("لم تحقق الرواية مبيعات في حياة صاحبها، ثم اشتهرت.", "نالت الرواية مكانتها بعد رحيل كاتبها."),
        (
            "سرعة الصوت في الهواء 343 مترا في الثانية، وفي الماء 1480 مترا.",
            "سرعة الصوت في الماء 1480 مترا في الثانية.",
        ),
        ("خسرت الشركة 60 مليون دينار عام 2020، ثم ربحت 8 ملايين عام 2022.", "ربحت الشركة 8 ملايين دينار."),
        ("حصلت سناء على 5400 صوت مقابل 4100 لمنافسها جلال.", "حصل جلال على 4100 صوت."),
        ("شردت الفيضانات عشرين ألف شخص.", "شردت الفيضانات آلاف الأشخاص."),
    ],
)
def test_a_true_statement_has_no_clash(engine, text, hypothesis):
    assert engine.explain(text, hypothesis).clashes == []


def test_a_figure_belongs_to_its_own_item(engine):
    text = "نقلت الشاحنة 80 صندوقا من البرتقال و25 صندوقا من الليمون."
    assert engine.entail(text, "نقلت الشاحنة 25 صندوقا من الليمون.").entails
    assert engine.entail(text, "نقلت الشاحنة 80 صندوقا من الليمون.").label == "contradiction"


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("كاد الوزير أن يستقيل.", "يستقيل"),
        ("ينوي الوزير أن يستقيل.", "يستقيل"),
        ("ربما استقال الوزير.", "استقال"),
        ("لو استقال الوزير لهدأ الشارع.", "استقال"),
    ],
)
def test_what_is_only_supposed_is_not_entailed_and_is_named(engine, text, word):
    found = engine.explain(text, "استقال الوزير.")
    assert not found.decision.entails
    assert found.clashes == [f"modality: the text does not assert «{word}»"]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("فاز الفريق بالكأس بعد مباراة صعبة.", "نعم"),
        ("لم يفز الفريق بالكأس هذا الموسم.", "لا"),
        ("فاز الفريق بالكأس.", "نعم"),
        ("لم يفز الفريق بالكأس.", "لا"),
        ("هل فاز الفريق بالكأس؟", None),
        ("يتدرب الحارس كل صباح.", None),
    ],
)
def test_yes_no_question_is_answered_either_way(engine, text, answer):
    decision = engine.entail(text, "هل فاز الفريق بالكأس؟")
    assert (decision.entails, decision.answer) == (answer is not None, answer)


def test_answer_fills_the_statements_slot(engine):
    found = engine.explain("استقل الأردن عام 1946 بعد انتهاء الانتداب.", "متى استقل الأردن؟")
    assert found.decision.answer == "عام 1946"
    assert found.answer_type == "time"
    assert found.completed.endswith("عام 1946")


def test_kind_overrides_the_guess(engine):
    assert engine.explain("زار الرئيس مصر", "ما زار الرئيس مصر").answer_type is None
    assert engine.explain("عمان عاصمة الأردن", "عاصمة الأردن", kind="question").answer_type is not None


def test_threshold_moves_the_verdict_and_not_the_score(engine):
    pair = "تقع المكتبة في وسط المدينة.", "أين تقع المكتبة؟"
    strict = Engine(threshold=1).entail(*pair)
    assert strict.score == engine.entail(*pair).score
    assert not strict.entails
    assert strict.label in ("neutral", "contradiction")
