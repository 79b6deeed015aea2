"""The answer's span in sentences that the model was not fitted on."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qa_rte.alignment.language import load_language
from qa_rte.answers import Pointed, find_answers
from qa_rte.answers.limits import Limits
from qa_rte.answers.model import shipped_span_model
from qa_rte.answers.spans import contenders
from qa_rte.questions import Rewriter
from qa_rte.text.normalize import clean
from qa_rte.text.tokens import split_tokens


def rewrite(question):
    language = load_language()
    return Rewriter(language.analyzer, language.lexicon).rewrite(question)


def find(*pairs):
    return find_answers(load_language(), [(rewrite(question), sentence) for question, sentence in pairs])


def spans(*pairs):
    asked = [(rewrite(question), split_tokens(clean(sentence))) for question, sentence in pairs]
    pointed = Pointed(load_language(), shipped_span_model(), asked)
    return [list(pointed.spans(number)) for number in range(len(pairs))]


CASES = [
    ("ما عاصمة الأردن؟", "عمّان هي عاصمة الأردن وأكبر مدنه.", "عمّان"),
    ("ما عاصمة الأردن؟", "عاصمة الأردن هي عمّان.", "عمّان"),
    ("متى استقل الأردن؟", "استقل الأردن عام 1946 بعد انتهاء الانتداب.", "عام 1946"),
    ("متى استقل الأردن؟", "استقل الأردن في ٢٥ أيار ١٩٤٦.", "٢٥ أيار ١٩٤٦"),
    ("متى ولد طه حسين؟", "طه حسين (1889 - 1973) أديب مصري.", "1889"),
    ("متى توفي طه حسين؟", "طه حسين (1889 - 1973) أديب مصري.", "1973"),
    ("من مؤلف كتاب الأيام؟", "كتاب الأيام سيرة ذاتية من تأليف طه حسين، صدر عام 1929.", "طه حسين"),
    ("من اكتشف البنسلين؟", "اكتشف ألكسندر فلمنغ البنسلين عام 1928.", "ألكسندر فلمنغ"),
    ("أين ولد المتنبي؟", "ولد المتنبي في الكوفة سنة 915.", "الكوفة"),
    ("كم يبلغ طول الجسر؟", "افتتح الجسر عام 1986 ويبلغ طوله 25 كيلومترا.", "25 كيلومترا"),
    ("كم آية في القرآن؟", "يتكون القرآن من 114 سورة وفيه 6236 آية.", "6236 آية"),
    ("ما عاصمة المغرب؟", "الرباط هي عاصمة المملكة المغربية منذ عام 1912.", "الرباط"),
    ("ما هو النسر؟", "النسر هو طائر جارح كبير.[3]", "طائر جارح كبير"),
    ("لماذا أغلق الطريق؟", "أغلق الطريق صباحا بسبب تراكم الثلوج.", "بسبب تراكم الثلوج"),
]


@pytest.mark.parametrize(("question", "sentence", "answer"), CASES, ids=range(len(CASES)))
def test_best_span(question, sentence, answer):
    assert find((question, sentence)) == [answer]


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        ("هل استقل الأردن؟", "استقل الأردن عام 1946."),
        ("استقل الأردن", "استقل الأردن عام 1946."),
        ("متى استقل الأردن؟", ""),
        ("متى استقل الأردن؟", " ... [1]"),
        ("متى استقل الأردن؟", "استقل الأردن."),
    ],
)
def test_no_span(question, sentence):
    assert find((question, sentence), CASES[0][:2]) == [None, CASES[0][2]]


def test_spelling_does_not_change_the_answer_or_its_chance():
    plain = "أين تقع المكتبة؟", "تقع المكتبة في وسط المدينة."
    marked = "اين تقع المكتبه", "\u200fتَقَعُ الم\u06a9تبة فِي وَسَطِ المَدِينَةِ."
    assert find(marked) == ["وَسَطِ المَدِينَةِ"]
    assert spans(marked)[0][0] == pytest.approx(spans(plain)[0][0])


def test_overlap_is_expected_f1():
    # Two spans are equally likely: token 0, and tokens 0 to 1. Each overlaps the other with F1 2/3.
    scores = np.array([[0, 0, 0], [-99, 0, 0]], np.float32)
    both = np.array([True, True])
    found = contenders(scores, Limits(both, both, both, np.zeros(2)), np.array([0, 2]))
    assert [column[0, 0] for column in found] == [0, 0, pytest.approx((1 + 2 / 3) / 2, abs=1e-5)]


WORDS = [*'()«»"[].،%', "عام", "1946", "الأردن", "هو", "في", "ﷺ", "\u064b", "Amman", "طه", "ولد"]


QUESTIONS = st.sampled_from([case[0] for case in CASES] + ["متى؟"])
SENTENCES = st.lists(st.sampled_from(WORDS), max_size=60).map(lambda words: " ".join([*words, "عمان"]))


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(st.tuples(QUESTIONS, SENTENCES), min_size=1, max_size=3))
def test_spans_are_ordered_inside_and_the_same_in_any_batch(pairs):
    for pair, found in zip(pairs, spans(*pairs), strict=True):
        count = len(split_tokens(clean(pair[1])))
        assert all(0 <= first <= last < count and 0 < chance <= 1 for first, last, chance in found)
        assert [span[2] for span in found] == sorted((span[2] for span in found), reverse=True)
        assert [*sum(found[:1], ())] == pytest.approx([*sum(spans(pair)[0][:1], ())], abs=1e-4)
