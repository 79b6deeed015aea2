import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qa_rte.text.normalize import OffsetMap, clean, fold, key
from qa_rte.text.tokens import is_word, split_tokens, token_spans

PASSAGE = "تقع المكتبة في وسط المدينة."
AWKWARD = (
    "اأإآويىیئؤةهکلبـ \r\n،.12٣٫½²ﷺﻻﹰۀÉßİᾳ한\u064b\u064e\u0651\u0653\u0654\u0655\u0670\u06e1\u0301\u200f"
)
TEXTS = st.text(max_size=40) | st.text(AWKWARD, max_size=20)
seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)


def words(text):
    return split_tokens(fold(clean(text)))


def pieces(text):
    return [text[start:end] for start, end in token_spans(text)]


@pytest.mark.parametrize(
    "variant",
    [
        "تقع ال\ufee3\ufedc\ufe98\ufe92\ufe94 في وسط المدينة.",
        "تقع الم\u06a9تبة ف\u06cc وسط المد\u06ccنة.",
        "تَقَعُ المَكْتَبَةُ فِي وَسَطِ المَدِينَةِ.",
        "تقع المكتـــبه فى وسط المدينه.",
        PASSAGE + " \u0670 ـــ \u064b",
        "\u200fتقع \u061cالمكتبة \u2067في\u00a0وسط\tالمدينة.",
    ],
)
def test_variants_give_the_same_tokens(variant):
    assert words(variant) == words(PASSAGE)


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("\ufefb تقع", "لا تقع"),
        ("٢٬٤٠٠٫٥", "2,400.5"),
        ("۱۹۴۶", "1946"),
        ("1،500", "1,500"),
        ("1990،1991", "1990،1991"),
        ("2½", "2 1\u20442"),
        ("1946¹", "1946 1"),
        ("Python Café", "python cafe"),
        ("سطر\r\nسطر\rسطر", "سطر\nسطر\nسطر"),
        ("سا\u064e\u0654ل", "سأل"),
        ("على\u0670\u0653", "على"),
        ("علي إلى سأل", "علي إلى سأل"),
        ("ف\u06cc", "ف\u06cc"),
    ],
)
def test_clean(text, cleaned):
    assert clean(text) == cleaned


def test_spans_take_in_a_words_marks():
    text = "تَقَعُ المَكْتَبَةُ فِي وَسَطِ المَدِينَةِ"
    assert pieces(text) == text.split()


def test_spans_after_a_glyph_that_expands():
    assert pieces("النبي ﷺ قال") == ["النبي", "ﷺ", "ﷺ", "ﷺ", "ﷺ", "قال"]


def test_tokens_of_mixed_text():
    tokens = split_tokens(clean("صدر Python3.12 في ڨفصة، بـ5%"))
    assert tokens == ["صدر", "python", "3.12", "في", "ڨفصة", "،", "ب", "5", "%"]
    assert [token for token in tokens if not is_word(token)] == ["،", "%"]


def test_keys_are_xxh3():
    assert key("") == 0x2D06800538D394C2


@seeded
@given(TEXTS)
def test_clean_is_idempotent(text):
    assert clean(clean(text)) == clean(text)


@seeded
@given(TEXTS)
def test_composed_and_decomposed_text_clean_alike(text):
    assert clean(unicodedata.normalize("NFD", text)) == clean(unicodedata.normalize("NFC", text))


@seeded
@given(TEXTS)
def test_each_span_slices_its_token_from_the_users_text(text):
    tokens = split_tokens(clean(text))
    for token, piece in zip(tokens, pieces(text), strict=True):
        assert fold(token) in fold(clean(piece))
    assert OffsetMap(text).span(0, len(clean(text)))[1] == len(text)
