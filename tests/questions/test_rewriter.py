"""Telling questions from statements, types and terms, posts, and filling the slot."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qa_rte.errors import InputError
from qa_rte.lexicon import load_lexicon
from qa_rte.morphology import load_analyzer
from qa_rte.questions import AnswerType, Rewriter
from qa_rte.questions.rules import rules
from qa_rte.text.normalize import clean, fold
from qa_rte.text.tokens import split_tokens


def rewrite(text, kind=None):
    return Rewriter(load_analyzer(), load_lexicon()).rewrite(text, kind)


@pytest.mark.parametrize(
    "text",
    [
        "ما زار الرئيس مصر",
        "ما كتب الطالب الدرس",
        "ما زال المطر يهطل",
        "ما هو إلا حلم",
        "ما محمد إلا رسول",
        "ما أجمل السماء",
        "ما كان السبب واضحا",
        "من المتوقع أن يرتفع السعر",
        "من القاهرة إلى بيروت.. رحلة كتاب",
        "من أهم المدن العربية دمشق",
        "من مؤلفات طه حسين كتاب الأيام",
        "من جد وجد",
        "من يعمل بجد ينجح",
        "من رئيس إلى سجين",
        "مما أدى إلى إغلاق الطريق",
        "لم يفز الفريق بالكأس",
        "لما وصل الضيف أكرمناه",
        "ألم الظهر شائع",
        "أي شخص يمكنه الدخول",
        "كم هو جميل هذا اليوم!",
        "عرف المصريون القدماء الكتابة",
        "أعطى الأب ابنه كتابا",
        "أي حرب قادمة ستغير المنطقة",
        "لمن يهمه الأمر",
        "حدد البنك سعر الفائدة",
        "عدد ضحايا الفيضان يتجاوز المئة",
        "آية الكرسي في سورة البقرة",
        "لا أعرف أين يسكن",
        'سأل المعلم: "أين الكتاب؟" ثم خرج',
        "السلام في المنطقة بعيد",
        "",
    ],
)
def test_a_statement_is_left_alone(text):
    result = rewrite(text)
    assert (result.statement, result.answer_type, result.is_question) == (text, None, False)
    assert result.terms == tuple(split_tokens(clean(text)))
    assert result.fill("عمان") == text


def test_a_plain_statement_needs_neither_analyser_nor_lexicon():
    assert not Rewriter(None, None).rewrite("في عمان مدرج روماني").is_question


def test_kind_overrides_the_guess():
    assert not rewrite("أين تقع البتراء؟", "statement").is_question
    assert rewrite("ما زار الرئيس مصر", "question").answer_type is AnswerType.YES_NO
    with pytest.raises(InputError, match="kind"):
        rewrite("أين تقع البتراء؟", "query")


@pytest.mark.parametrize(
    ("keywords", "statement"),
    [
        ("عاصمة الأردن", "عاصمة الأردن هي <مكان>"),
        ("عدد سكان تونس", "عدد سكان تونس هو <عدد>"),
        ("أعراض فقر الدم", "أعراض فقر الدم هي <قائمة>"),
        ("مؤسس علم الجبر", "مؤسس علم الجبر هو <شخص>"),
        ("ابن خلدون", "ابن خلدون هو <تعريف>"),
        ("البتراء أين تقع", "البتراء تقع في <مكان>"),
    ],
)
def test_keywords_are_a_request(keywords, statement):
    assert rewrite(keywords, "question").statement == statement


@pytest.mark.parametrize(
    "variant",
    [
        "اين تقع المكتبه",
        "أَيْنَ تَقَعُ المَكْتَبَةُ؟",
        "\u200fأين \u2067تقع الم\u06a9تبة ?",
        "أيـــن تقع ال\ufee3\ufedc\ufe98\ufe92\ufe94؟؟",
        "- أين تقع المكتبة 🙂",
        "«أين تقع المكتبة؟»",
        "1- أين تقع المكتبة",
        "لو سمحت، وين تقع المكتبة",
    ],
)
def test_spelling_changes_neither_type_nor_terms(variant):
    result = rewrite(variant)
    assert result.answer_type is AnswerType.PLACE
    assert [fold(term) for term in result.terms] == ["تقع", "المكتبه"]


@pytest.mark.parametrize(
    ("question", "terms", "focus", "dimension"),
    [
        ("ما هي عاصمة الأردن؟", "عاصمة الأردن", "عاصمة", None),
        ("ما اسم عاصمة الأردن؟", "عاصمة الأردن", "عاصمة", None),
        ("في أي سنة استقل الأردن؟", "استقل الأردن سنة", "سنة", None),
        ("ما معنى كلمة قسورة؟", "قسورة", None, None),
        ("كم عدد سكان مصر؟", "عدد سكان مصر", "سكان", None),
        ("كم جزيرة في البحرين؟", "في البحرين جزيرة", "جزيرة", None),
        ("كم يبلغ متوسط وزن الفيل؟", "يبلغ متوسط وزن الفيل", "وزن", "mass"),
        ("كم تبعد جدة عن مكة؟", "تبعد جدة عن مكة", None, "length"),
        ("كم يوما استمرت الحرب؟", "استمرت الحرب يوما", "يوما", "duration"),
        ("ما درجة غليان الماء؟", "درجة غليان الماء", "غليان", "temperature"),
        ("بكم بيعت اللوحة؟", "بيعت اللوحة", None, "money"),
        ("هل الشمس نجم أم كوكب؟", "الشمس نجم كوكب", None, None),
    ],
)
def test_terms_focus_and_dimension(question, terms, focus, dimension):
    result = rewrite(question)
    assert (result.terms, result.focus, result.dimension) == (tuple(terms.split()), focus, dimension)


def test_a_post_keeps_its_topic_and_loses_its_greetings():
    post = rewrite("السلام عليكم ورحمة الله، أنا مسافر إلى الأردن. أين تقع البتراء؟ وكم سعر التذكرة؟ وشكرا")
    assert [part.statement for part in post.parts] == ["تقع البتراء في <مكان>", "سعر التذكرة هو <عدد>"]
    assert post.answer_type is AnswerType.PLACE
    assert post.terms == ("أنا", "مسافر", "إلى", "الأردن", "تقع", "البتراء", "سعر", "التذكرة")
    assert post.fill("معان") == "أنا مسافر إلى الأردن. تقع البتراء في معان. سعر التذكرة هو <عدد>"


def test_joined_questions_share_their_words():
    assert [part.statement for part in rewrite("متى وأين ولد المتنبي؟").parts] == [
        "ولد المتنبي في <زمان>",
        "ولد المتنبي في <مكان>",
    ]
    assert rewrite("أين ولد المتنبي ومتى توفي؟").parts[1].terms == ("توفي", "المتنبي")
    assert rewrite("أين ولد المتنبي؟").parts == ()


@pytest.mark.parametrize(
    ("question", "answer", "filled"),
    [
        ("أين تقع البتراء؟", "الأردن", "تقع البتراء في الأردن"),
        ("أين تقع البتراء؟", "في الأردن.", "تقع البتراء في الأردن"),
        ("أين تقع البتراء؟", "بالأردن", "تقع البتراء بالأردن"),
        ("أين ولد الرصافي؟", "بغداد", "ولد الرصافي في بغداد"),
        ("في أي عام استقل الأردن؟", "1946", "استقل الأردن في عام 1946"),
        ("في أي عام استقل الأردن؟", "سنة 1946", "استقل الأردن في سنة 1946"),
        ("في أي عام استقل الأردن؟", "25 أيار 1946", "استقل الأردن في 25 أيار 1946"),
        ("في أي مدينة ولد المتنبي؟", "مدينة الكوفة", "ولد المتنبي في مدينة الكوفة"),
        ("كم سورة في القرآن؟", "١١٤", "في القرآن ١١٤ سورة"),
        ("كم سورة في القرآن؟", "114 سورة", "في القرآن 114 سورة"),
        ("كم عاما حكم المأمون؟", "عشرين", "حكم المأمون عشرين عاما"),
        ("كم عاما حكم المأمون؟", "عشرين سنة", "حكم المأمون عشرين سنة"),
        ("بم يقاس الضغط؟", "البارومتر", "يقاس الضغط بالبارومتر"),
        ("بم يقاس الضغط؟", "بالبارومتر", "يقاس الضغط بالبارومتر"),
        ("لمن تعود القناة؟", "الدولة", "تعود القناة للدولة"),
        ("لماذا أغلق الطريق؟", "الثلوج", "أغلق الطريق بسبب الثلوج"),
        ("لماذا أغلق الطريق؟", "لأن الثلج تراكم", "أغلق الطريق لأن الثلج تراكم"),
        ("ما هو النسر؟", "هو طائر جارح", "النسر هو طائر جارح"),
        ("من اكتشف البنسلين؟", "فلمنغ", "فلمنغ اكتشف البنسلين"),
        ("هل الحوت سمكة؟", "لا", "الحوت سمكة"),
    ],
)
def test_fill(question, answer, filled):
    assert rewrite(question).fill(answer) == filled


RULE_WORDS = sorted({*rules().ask_openers, *rules().filler_openers, "هو", "الذي", "كان", "أم", "و", "وأين"})
OTHER_WORDS = [
    *'؟،.!"(-\n',
    "اسم",
    "أكبر",
    "عدد",
    "عام",
    "مصر",
    "المدن",
    "ولد",
    "يقع",
    "5",
    "ﷺ",
    "\u064b",
    "x",
]
TEXTS = st.lists(st.sampled_from(RULE_WORDS) | st.sampled_from(OTHER_WORDS), max_size=7).map(" ".join)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(TEXTS, st.sampled_from([None, "question"]), TEXTS)
def test_any_text_gives_a_consistent_rewrite(text, kind, answer):
    result = rewrite(text, kind)
    assert result.is_question == (result.answer_type is not None)
    assert result.is_question or kind is None
    assert result.focus is None or result.focus in result.terms
    assert all(split_tokens(term) == [term] for term in result.terms)
    assert result.slot is None or result.slot.statement == result.statement
    assert result.slot is not None or result.fill(answer) == result.statement
    assert result.slot is None or "1946" in result.fill("1946")


def test_a_batch_is_rewritten_as_each_of_its_texts_alone():
    texts = [
        "ما عاصمة الأردن؟",
        "زار الرئيس مصر.",
        "السلام عليكم. عندي حمى منذ أمس. ما سببها وكيف أعالجها؟",
        "من وكم ربح الجائزة؟",
        "شكرا",
        "أفاز الفريق؟",
        "عدد سكان مصر",
        "من كتب الأيام",
    ]
    asked = [(text, kind) for kind in (None, "question", "statement") for text in texts]
    rewriter = Rewriter(load_analyzer(), load_lexicon())
    assert rewriter.rewrite_many(asked) == [rewrite(*each) for each in asked]
    assert rewriter.rewrite_many([]) == []
