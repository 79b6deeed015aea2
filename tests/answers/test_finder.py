"""The answer's span in sentences that the model was not fitted on."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qa_rte.answers import AnswerFinder
from qa_rte.answers.features import Evidence
from qa_rte.answers.spans import ranked_spans
from qa_rte.lexicon import load_lexicon
from qa_rte.morphology import load_analyzer
from qa_rte.questions import Rewriter


@pytest.fixture(scope="module")
def find():
    analyzer, lexicon = load_analyzer(), load_lexicon()
    rewriter, finder = Rewriter(analyzer, lexicon), AnswerFinder(analyzer, lexicon)
    return lambda question, sentence: finder.spans(rewriter.rewrite(question), sentence)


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
def test_best_span(find, question, sentence, answer):
    best = find(question, sentence)[0]
    assert sentence[best.start : best.end] == answer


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
def test_no_span(find, question, sentence):
    assert find(question, sentence) == []


def test_spelling_does_not_change_the_probability(find):
    plain = find("أين تقع المكتبة؟", "تقع المكتبة في وسط المدينة.")[0]
    marked = "\u200fتَقَعُ الم\u06a9تبة فِي وَسَطِ المَدِينَةِ."
    span = find("اين تقع المكتبه", marked)[0]
    assert marked[span.start : span.end] == "وَسَطِ المَدِينَةِ"
    assert span.probability == pytest.approx(plain.probability)


def test_overlap_is_expected_f1():
    # Two spans are equally likely: token 0, and tokens 0 to 1. Each overlaps the other with F1 2/3.
    scores = np.array([[0, 0, 0], [-99, 0, 0]], np.float32)
    both = np.array([True, True])
    best = next(ranked_spans(scores, Evidence(["a", "b"], scores, both, both, both, np.zeros(2), [])))
    assert best == (0, 0, pytest.approx((1 + 2 / 3) / 2))


WORDS = [*'()«»"[].،%', "عام", "1946", "الأردن", "هو", "في", "ﷺ", "\u064b", "Amman", "طه", "ولد"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from([case[0] for case in CASES] + ["متى؟"]), st.lists(st.sampled_from(WORDS), max_size=60))
def test_spans_are_ordered_apart_and_inside(find, question, words):
    sentence = " ".join(words)
    spans = find(question, sentence)
    assert all(0 <= span.start < span.end <= len(sentence) and 0 <= span.probability <= 1 for span in spans)
    assert [span.probability for span in spans] == sorted((span.probability for span in spans), reverse=True)
    assert all(a.end <= b.start or b.end <= a.start for a, b in combinations(spans, 2))
