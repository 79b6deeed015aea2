"""Text as it is really typed, pasted or extracted scores exactly as the plain spelling does."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

Q = "أين تقع المكتبة؟"
P = "تقع المكتبة في وسط المدينة."


def verdict(engine, text, hypothesis):
    decision = engine.entail(text, hypothesis)
    assert text[decision.evidence.start : decision.evidence.end] == decision.evidence.text
    return decision.score, decision.label


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("تقع ال\ufee3\ufedc\ufe98\ufe92\ufe94 في وسط المدينة.", Q),
        ("تقع الم\u06a9تبة ف\u06cc وسط المدينة.", Q),
        (P, "اين تقع المكتبه"),
        ("تقع المكتبه فى وسط المدينه.", Q),
        ("تَقَعُ المَكْتَبَةُ فِي وَسَطِ المَدِينَةِ.", Q),
        (P + " \u0670 ـــ \u064b", Q),
        ("تقع المكتـــبة في وسط المدينة.", Q),
        (P, "\u200f" + Q),
        ("تقع \u061cالمكتبة في \u2067وسط المدينة.", "\u2067أين تقع المكتبة؟"),
        (P, unicodedata.normalize("NFD", Q)),
    ],
)
def test_variant_scores_as_the_plain_spelling(engine, text, question):
    assert verdict(engine, P, Q)[1] == "entailment"
    assert verdict(engine, text, question) == verdict(engine, P, Q)


def test_ligature_still_negates(engine):
    negated = verdict(engine, "لا " + P, Q)
    assert verdict(engine, "\ufefb " + P, Q) == negated
    assert negated[1] != "entailment"


def test_vowelled_sentence_has_five_tokens_that_slice_the_text(engine):
    text = "تَقَعُ المَكْتَبَةُ فِي وَسَطِ المَدِينَةِ \u0670 ـــ"
    tokens = engine.analyze(text)
    assert [token.text for token in tokens] == text.split()[:5]
    assert all(text[token.start : token.end] == token.text for token in tokens)


def test_written_form_wins_over_folding(engine):
    assert engine.analyze("وصل علي إلى البيت")[1].pos == "name"
    links = engine.explain("سأل الطفل", "سال الماء").aligned
    assert not any(link.relation in ("form", "lemma") for link in links)


def test_vowels_and_kashida_find_the_same_sense(engine):
    senses = {engine.analyze(word)[0].sense for word in ("كتاب", "كِتَاب", "كتـــاب")}
    assert len(senses) == 1
    assert None not in senses


@pytest.mark.parametrize(
    ("written", "plain"),
    [("وبالمكتبة", "مكتبة"), ("للمكتبة", "مكتبة"), ("مكتبتهم", "مكتبة"), ("مدن", "مدينة")],
)
def test_clitics_and_plurals_align(engine, written, plain):
    (link,) = engine.explain(written, plain).aligned
    assert link.relation in ("form", "lemma")


def test_initial_waw_is_kept_and_a_shared_root_is_no_synonym(engine):
    assert engine.analyze("وزير")[0].lemma == "وزير"
    assert all(
        link.relation not in ("form", "lemma", "synonym") for link in engine.explain("مكتب", "كاتب").aligned
    )


@pytest.mark.parametrize(("number", "entails"), [("2400.5", True), ("2400", False), ("2.4", False)])
def test_arabic_digits_and_separators_make_one_number(engine, number, entails):
    assert engine.entail("طول الجسر ٢٬٤٠٠٫٥ متر", f"طول الجسر {number} متر").entails is entails


def test_latin_word_is_kept_and_its_case_ignored(engine):
    found = engine.explain("صدر python3.12 أمس", "ما إصدار Python؟")
    pairs = [
        (found.hypothesis_words[link.hypothesis].text, found.text_words[link.text].text)
        for link in found.aligned
    ]
    assert ("Python", "python") in pairs


PAIRS = [
    (P, Q),
    (
        "أعلنت الحكومة الأردنية زيادة أسعار الكهرباء بنسبة 15% في أبريل 2020.",
        "ارتفعت أسعار الكهرباء في الأردن",
    ),
    ("لم يفز الفريق بالكأس. أقيمت المباراة في إسبانيا عام 1982.", "متى أقيمت المباراة؟"),
]
SAME_LETTERS = {
    "ك": "ک",
    "0": "٠",
    "1": "١",
    "2": "۲",
    "5": "٥",
    "8": "٨",
    "9": "٩",
    " ": "\u00a0",
    "م": "\ufee3",
}
MARKS = "\u064e\u064f\u0650\u0651\u0652\u0640\u200f\u200e\u061c\u2067\u200d"


@st.composite
def respelled(draw, text):
    letters = []
    for letter in text:
        letters.append(SAME_LETTERS.get(letter, letter) if draw(st.booleans()) else letter)
        if letter.isalpha() and draw(st.integers(0, 3)) == 0:
            letters.append(draw(st.sampled_from(MARKS)))
    return "".join(letters)


@settings(max_examples=40)
@given(data=st.data(), pair=st.sampled_from(PAIRS))
def test_any_mixture_of_variants_scores_the_same(engine, data, pair):
    assert verdict(engine, *(data.draw(respelled(side)) for side in pair)) == verdict(engine, *pair)
