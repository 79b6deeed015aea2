import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qa_rte.errors import InputError, LimitError, ResourceError
from qa_rte.measures.facade import available

PAIRS = {
    "word": [
        ("سيارة", "حافلة"),
        ("كتب", "ألف"),
        ("", "قلم"),
        ("زقزوقيوم", "قلم"),
        ("كرة القدم", "رياضة"),
        ("يدرس", "مدرسة"),
        ("جميل", "قبيح"),
    ],
    "sentence": [
        ("اشترى الرجل سيارة جديدة.", "ابتاع الرجل مركبة حديثة أمس"),
        ("في", "من إلى"),
        ("؟", "هطل المطر"),
        ("Python 3.12", "صدر python3.12 أمس"),
        ("لم يفز الفريق بالكأس", "فاز الفريق بالكأس بعد أن فاز الفريق بالدوري"),
    ],
}
EVERY = [(level, name) for level in PAIRS for name in available(level)]


@pytest.mark.parametrize(("level", "name"), EVERY)
def test_a_score_depends_on_its_own_pair_alone(measures, level, name):
    together = measures.table(PAIRS[level], level, [name])[name]
    workings = [measures.working(a, b, name, level) for a, b in PAIRS[level]]
    assert together == [working["score"] for working in workings]
    assert all(0 <= score <= 1 for score in together)
    assert max(together) > 0
    assert json.loads(json.dumps(workings, allow_nan=False)) == workings


@pytest.mark.parametrize(("level", "name"), [one for one in EVERY if one[1] != "hungarian_coverage"])
def test_order_of_the_two_does_not_matter(measures, level, name):
    swapped = [(b, a) for a, b in PAIRS[level]]
    forward, backward = (measures.table(pairs, level, [name])[name] for pairs in (PAIRS[level], swapped))
    assert forward == pytest.approx(backward, abs=1e-5)


def test_unknown_words_equal_only_themselves(measures):
    assert set(measures.similarities("زقزوقيوم", "الزقزوقيوم").values()) == {1}
    scores = measures.similarities("زقزوقيوم", "قلم")
    assert scores.pop("blend") < 0.2
    assert set(scores.values()) == {0}
    assert measures.working("زقزوقيوم", "قلم", "wup")["unknown"] == ["زقزوقيوم"]


def test_blend_falls_back_on_spelling_and_sound(measures):
    assert measures.word_similarity("ديمقراطية", "ديمقراطييية") > 0.5
    assert measures.word_similarity("Python", "بايثون") > 0.5


def test_a_sentence_equals_itself(measures):
    text = "تقع المكتبة الكبيرة في وسط المدينة."
    assert set(measures.similarities(text, text).values()) == {1}


@pytest.mark.parametrize("spelling", ["مَكْتَبَة", "مكتـــبة", "مكتبه", "\u200fم\u06a9تبة.", " مكتبة\n"])
def test_spellings_of_a_word_score_the_same(measures, spelling):
    assert measures.similarities(spelling, "مدرسة") == measures.similarities("مكتبة", "مدرسة")


def test_clitics_and_plurals_find_the_lemma(measures):
    assert measures.word_similarity("وبالمدن", "مدينة", "wup") == 1
    assert measures.word_similarity("وبالمدن", "مدينة") == 1


def test_a_noun_that_arabic_wordnet_lacks_takes_its_widened_senses(measures):
    assert measures.working("حصان", "جمل", "wup")["senses"][1]["name"] == "camel.n.01"


def test_a_name_without_meaning_does_not_hide_the_noun(measures):
    assert "unknown" not in measures.working("سيف", "ديمقراطية")
    assert measures.word_similarity("تل", "جبل") > 0.5


def test_level_follows_the_texts_unless_the_measure_has_one(measures):
    assert measures.level("كرة القدم", "رياضة") == "word"
    assert measures.level("لعب الولد", "رياضة") == "sentence"
    assert measures.level("لعب الولد", "رياضة", "wup") == "word"
    assert measures.level("ولد", "رياضة", "cosine") == "sentence"


def test_working_shows_the_path(measures):
    working = measures.working("جري", "مشي", "wup")
    assert [step["name"] for step in working["path"]] == ["run.n.07", "locomotion.n.02", "walk.n.01"]
    assert working["ancestor"] == working["path"][1]
    assert working["score"] == pytest.approx(2 * working["depth"] / (2 * working["depth"] + 2))


def test_bad_input_names_its_field(measures):
    with pytest.raises(InputError, match="no measure called 'wp'; choose from blend, wup"):
        measures.word_similarity("قط", "هر", "wp")
    with pytest.raises(InputError, match="cosine is a sentence measure"):
        measures.word_similarity("قط", "هر", "cosine")
    with pytest.raises(InputError, match="b must be a string"):
        measures.similarities("قط", None)
    with pytest.raises(InputError, match="pairs"):
        measures.word_similarity_many(["قط"])
    with pytest.raises(LimitError, match="4,000"):
        measures.sentence_similarity("قط " * 2000, "هر")


@pytest.mark.parametrize(
    ("text", "limit"), [("\ufdfa " * 600, "4,000"), ("1a" * 1500, "2,000")], ids=range(2)
)
def test_more_words_than_spaces_allow_are_refused(measures, text, limit):
    with pytest.raises(LimitError, match=limit):
        measures.sentence_similarity("هر", text)


def test_wikipedia_without_an_index_names_the_command(measures):
    with pytest.raises(ResourceError, match="qa-rte resources add wikipedia DUMP"):
        measures.word_similarity("قط", "نمر", "wikipedia")
    assert "wikipedia" not in measures.similarities("قط", "نمر")
    listed = {row["name"]: row for row in measures.catalogue()}
    assert (listed["wikipedia"]["available"], listed["wup"]["available"]) == (False, True)


def test_threads_agree_with_one_thread(measures):
    pairs = [*PAIRS["word"], *PAIRS["sentence"]] * 3
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda pair: measures.similarities(*pair), pairs)) == [
            measures.similarities(*pair) for pair in pairs
        ]


TEXTS = st.text(max_size=12) | st.text("ابتلمنوهية ًـ[]7،؟a", max_size=20)


@settings(max_examples=40)
@given(TEXTS, TEXTS)
def test_any_two_strings_get_finite_scores(measures, a, b):
    for level in PAIRS:
        assert all(0 <= score <= 1 for score in measures.similarities(a, b, level).values())
