"""The papers' own examples. Where the shipped wordnet differs, the printed depths are the input."""

import numpy as np
import pytest

from qa_rte.arrays import Ragged
from qa_rte.lexicon.hierarchy import Hierarchy
from qa_rte.lexicon.pos import Pos
from qa_rte.measures import formulas
from qa_rte.measures.nasta import order_similarity, semantic_similarity
from qa_rte.measures.ngram import ngram, similarity_value
from qa_rte.measures.text_pairs import TextPairs
from qa_rte.senses import kalta
from qa_rte.senses.awsad import Awsad
from qa_rte.text.normalize import key

LIBRARY = "انصحك ان تذهب إلى المكتبة وتقض فيها وقتاً نافعاً بين عقول المؤلفين."
GOLD = "الذهب هو احد المعادن المهمة في عالم الاقتصاد ومحرك اساسي لحركة الاسواق."


def forked(depth, depth_a, depth_b):
    """Two synsets at these depths, whose paths part at `depth`."""
    parents = [[], *([node] for node in range(depth_a - 1))]
    parents += [[depth - 1], *([node] for node in range(depth_a, depth_a + depth_b - depth - 1))]
    return formulas.Synsets(
        Hierarchy(Ragged.of(parents)), np.array([depth_a - 1]), np.array([len(parents) - 1])
    )


def vectors(*rows):
    arrays = [np.array(row.split(), float) for row in rows]
    return *arrays, np.zeros(len(arrays[0]), int)


@pytest.mark.parametrize(
    ("formula", "printed", "within"),
    [
        (formulas.wup, 0.18181818, 1e-8),
        (formulas.li, 0.08877370, 1e-8),
        (formulas.lch, 0.52287875 / np.log10(30), 1e-8),
        (formulas.path, 0.11111111, 1e-8),
        (formulas.res_meng, 0, 0),
        (formulas.zhou, 0.309, 5e-4),
        (formulas.aldiery, 0.233, 5e-4),
    ],
)
def test_sheikh_and_sepulchre(formula, printed, within):
    assert formula(forked(1, 5, 6)) == pytest.approx(printed, abs=within)


def test_running_and_walking(measures):
    assert formulas.aldiery(forked(5, 6, 6)) == pytest.approx(0.8811, abs=5e-5)
    assert measures.word_similarity("جري", "مشي", "aldiery") == pytest.approx(0.8811, abs=5e-5)


@pytest.mark.parametrize(
    ("length", "depth", "without_sumo", "with_sumo"),
    [(0, 5, 0.82, 0.78), (2, 7, 0.67, 0.71), (5, 3, 0.27, 0.31), (8, 1, 0.06, 0.08)],
)
def test_kalta_a_scores(length, depth, without_sumo, with_sumo):
    assert kalta.NOUNS(length, depth) == pytest.approx(without_sumo, abs=0.005)
    assert kalta.NOUNS_WITH_SUMO(length, depth) == pytest.approx(with_sumo, abs=0.005)


def test_countryside_and_village(measures):
    working = measures.working("ريف", "قرية", "kalta_a")
    assert (working["length"], working["depth"], round(working["score"], 2)) == (0, 5, 0.82)


@pytest.mark.parametrize(
    ("a", "b", "length"),
    [
        ("father.n.01", "mother.n.01", 2),
        ("grandparent.n.01", "father.n.01", 6),
        ("grandparent.n.01", "money_handler.n.01", 5),
    ],
)
def test_path_lengths(lexicon, a, b, length):
    taxonomy = lexicon.shallow_taxonomy
    assert len(taxonomy.path(taxonomy.find(a), taxonomy.find(b))) - 1 == length


def test_journey_and_bus_meet_in_sumo(measures, lexicon, add):
    assert measures.word_similarity("رحلة", "باص", "kalta_a") == 0
    journey, bus = (
        lexicon.taxonomy.offset(lexicon.taxonomy.find(name)) for name in ("journey.n.01", "bus.n.01")
    )
    ontology = """; (subclass TransportationDevice Motion)
        (subclass Physical Entity) (subclass Process Physical) (subclass Motion Process)
        (subclass Translocation Motion) (subclass Transportation Translocation)
        (subclass Object Physical) (subclass Device Object) (subclass TransportationDevice Device)
        (documentation Device EnglishLanguage "a ) (subclass TransportationDevice Motion) ; b")
        (=> (subclass TransportationDevice Motion) (instance ?X Motion))
        (relatedInternalConcept Transportation TransportationDevice)"""
    mapping = (
        f"{journey:08} 04 n 01 journey 0 | x &%Motion+\n{bus:08} 06 n 01 bus 0 | y &%TransportationDevice+\n"
    )
    add("sumo", ontology, mapping + f"{bus:08} 06 n 01 bus 0 | y &%Motion[\n")
    working = measures.working("رحلة", "باص", "kalta_a")
    assert (working["ancestor"]["name"], working["length"], working["depth"]) == ("Motion", 4, 4)
    assert working["score"] == pytest.approx(0.424, abs=5e-4)
    assert measures.word_similarity("ريف", "قرية", "kalta_a") == pytest.approx(0.78, abs=0.005)
    assert measures.word_similarity("رحلة", "باص", "awss") == 0


def test_kalta_f_scores(measures):
    assert kalta.VERBS(0, 9) == pytest.approx(0.9995, abs=5e-5)
    assert kalta.VERBS_WITHOUT_ROOTS(0, 2) == pytest.approx(0.958, abs=5e-4)
    assert kalta.VERBS_WITHOUT_ROOTS(0, 1) == pytest.approx(0.744, abs=5e-4)
    working = measures.working("حسب", "عد", "kalta_f")
    assert working["length"] == 0
    assert working["score"] == pytest.approx(0.9995, abs=0.005)


def test_awsad_takes_the_world_not_the_scholar(measures, lexicon):
    words = measures.knowledge.language.analyzer.describe(GOLD.rstrip(".").split())
    entries = np.array(
        [lexicon.entry(word.lemma, word.pos) * (word.pos in (Pos.NOUN, Pos.VERB)) for word in words]
    )
    senses = Awsad(lexicon).choose(entries, np.array([0, len(entries)]))
    assert "world" in lexicon.taxonomy.words(senses[GOLD.split().index("عالم")])


def test_word_order():
    assert order_similarity(*vectors("1 2 3 4", "1 4 3 2")) == pytest.approx(0.7327, abs=5e-5)


def test_nasta_a_vectors():
    meaning = semantic_similarity(
        *vectors(
            ".260 .025 .489 .078 .227 .394 .025 .376 .321 .074 .197 .212 "
            ".293 0 0 .267 0 .025 .081 0 .087 0 .081 0",
            ".059 0 .293 0 .036 0 .025 .081 0 0 .046 .081 "
            ".179 .081 .144 .363 .154 .025 .107 .149 .716 .177 .113 .138",
        )
    )
    order = order_similarity(
        *vectors(
            "1 2 3 4 5 6 7 8 9 10 11 12 3 0 0 3 0 7 12 0 0 0 0 0",
            "0 0 1 0 0 0 6 0 0 0 0 7 1 2 3 4 5 6 7 8 9 10 11 12",
        )
    )
    assert [*meaning, *order, *(0.85 * meaning + 0.15 * order)] == pytest.approx(
        [0.4631, 0.2967, 0.4381], abs=1e-4
    )


def test_nasta_f_vectors():
    meaning = semantic_similarity(
        *vectors(
            ".260 .025 .489 .078 .227 .394 .025 .376 .321 .074 .197 .212 0 0 0 0 0 .025 0 0 .087 0 0 0",
            "0 0 0 0 .087 0 .025 0 0 0 0 0 .179 .081 .144 .363 .154 .025 .107 .149 .716 .177 .113 .138",
        )
    )
    assert meaning == pytest.approx(0.0982, abs=5e-5)


def test_only_nasta_a_takes_going_for_gold(measures):
    a, f = (measures.working(LIBRARY, GOLD, name) for name in ("nasta_a", "nasta_f"))
    assert {"a": "تذهب", "b": "الذهب", "score": 1} in a["matches"]
    assert "تذهب" not in [match["a"] for match in f["matches"]]
    assert f["score"] < a["score"]


@pytest.mark.parametrize(("unigrams", "bigrams", "value"), [(6, 3, 0.4286), (3, 1, 0.1607), (14, 13, 1)])
def test_ngram_value(unigrams, bigrams, value):
    assert similarity_value(*np.array([unigrams, bigrams, 14])) == pytest.approx(value, abs=5e-5)


def test_ngram_counts_of_the_printed_stems(measures):
    stems = (
        "وزر خرج قوم علق طوب رين رهن عدم دخل شون دخل دول وقف دعم رهب",
        "وزر خرج بحر نظم دعم عدد نظم منها حزب له يمن",
    )
    # The paper's stemmer is not ours, so its stems are put in as the roots of as many nouns.
    texts = TextPairs(measures.knowledge, [tuple("كتاب " * len(side.split()) for side in stems)])
    texts.sentences.readings["root"] = [key(stem) for side in stems for stem in side.split()]
    scores, working = ngram(texts, synonym_weight=0)
    assert working(0)["parts"] == {"unigrams": 3, "bigrams": 1, "length": 14}
    assert scores == pytest.approx(0.1607, abs=5e-5)


def test_users_share_a_synset(measures):
    assert measures.word_similarity("مستعمل", "مستخدم", "wup") == 1


def test_direct_answer_scores_above_the_worldwide_one(measures):
    question = "كم يبلغ عدد مستخدمي الإنترنت في تونس سنة 2016"
    direct = "يبلغ عدد مستخدمي الإنترنت في تونس خلال سنة 2016 حوالي 48,1 % بنسبة نفاذ قدرها 5472618 %."
    worldwide = (
        "ذكر تقرير جديد صادر عن لجنة النطاق العربي التابعة للأمم المتحدة أن عدد مستخدمي الإنترنت عالمياً "
        "سيصل إلى 3,5 مليار شخص يُمثل 47% من إجمالي سكان بحلول نهاية عام 2016 الحالي، وهو ما العالم"
    )
    first, second = measures.sentence_similarity_many(
        [(question, direct), (question, worldwide)], "hungarian"
    )
    assert first > second
