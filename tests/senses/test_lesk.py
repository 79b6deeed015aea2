import numpy as np
import pytest

from qa_rte.arrays import Ragged
from qa_rte.errors import InputError
from qa_rte.lexicon import load_lexicon
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology import load_analyzer
from qa_rte.senses import Lesk
from qa_rte.senses.signatures import content_entries

SENTENCES = [
    "درس الطالب في كلية الهندسة في الجامعة ونال شهادة التعليم العالي",
    "",
    "ظهر في برنامج على التلفزيون والراديو",
    "شرب الرجل من عين الماء",
    "ظظظ",
    "مدينة",
]


@pytest.fixture(scope="module")
def lexicon():
    return load_lexicon()


@pytest.fixture(scope="module", params=[("simplified", False), ("original", True)], ids=["widened", "paper"])
def view(request, lexicon):
    method, strict = request.param
    return Lesk(lexicon, load_analyzer(), method, strict), lexicon.strict_senses if strict else lexicon.senses


def choose(lesk, sentences):
    batch = Ragged.of(sentences)
    return lesk.choose(batch.values, batch.offsets)


def sense(lesk, lexicon, *nouns):
    """The name of the first noun's sense among the others."""
    return lexicon.taxonomy.name(choose(lesk, [[lexicon.entry(noun, Pos.NOUN) for noun in nouns]])[0])


@pytest.mark.parametrize(
    ("word", "context", "expected"),
    [
        ("كلية", "جامعة تعليم", "college.n.02"),
        ("كلية", "بول دم", "kidney.n.01"),
        ("برنامج", "تلفزيون راديو", "broadcast.n.02"),
        ("برنامج", "تفاح", "plan.n.01"),
    ],
)
def test_the_context_decides(lexicon, word, context, expected):
    assert sense(Lesk(lexicon, load_analyzer()), lexicon, word, *context.split()) == expected


def test_without_context_the_first_sense_stands(view, lexicon):
    lesk, senses = view
    entries = np.flatnonzero(np.diff(senses.offsets) > 1)[::50]
    chosen = choose(lesk, [[entry, entry, 0] for entry in entries]).reshape(-1, 3)
    assert chosen.tolist() == [[senses[entry][0], senses[entry][0], -1] for entry in entries]


def test_a_choice_is_one_of_the_words_senses_and_depends_on_its_sentence_alone(view, lexicon):
    lesk, senses = view
    sentences = content_entries(SENTENCES, lexicon, load_analyzer()) * 12
    entries, together = Ragged.of(sentences).values, choose(lesk, sentences)
    assert together.dtype == np.int32
    assert together.tolist() == [synset for sentence in sentences for synset in choose(lesk, [sentence])]
    assert all(
        synset in (senses[entry].tolist() or [-1]) for entry, synset in zip(entries, together, strict=True)
    )
    assert any(
        synset != senses[entry][0] for entry, synset in zip(entries, together, strict=True) if synset >= 0
    )


def test_no_words_and_a_very_long_sentence(view, lexicon):
    lesk, senses = view
    assert len(choose(lesk, [])) == len(choose(lesk, [[], []])) == 0
    entries = np.arange(40_000)
    assert ((choose(lesk, [entries]) >= 0) == (senses.lengths(entries) > 0)).all()


def test_added_definitions_feed_the_signatures(lexicon, tmp_path, monkeypatch):
    analyzer = load_analyzer()
    plain = Lesk(lexicon, analyzer, strict=True)
    last = int(lexicon.strict_senses[lexicon.entry("برنامج", Pos.NOUN)][-1])

    class Added:
        files = (tmp_path / "added",)

        def of_synset(self, synset):
            return ["زرافة وبرتقال"] if synset == last else []

        def of_lemma(self, lemma):
            return []

    Added.files[0].write_text("one synset", encoding="utf-8")
    monkeypatch.setenv("QA_RTE_CACHE", str(tmp_path))
    words = ("برنامج", "زرافة", "برتقال")
    with_added = sense(Lesk(lexicon, analyzer, strict=True, extra=Added()), lexicon, *words)
    assert with_added == lexicon.taxonomy.name(last) != sense(plain, lexicon, *words)


def test_an_unknown_method_is_refused(lexicon):
    with pytest.raises(InputError, match="simplified, original"):
        Lesk(lexicon, load_analyzer(), "fancy")
