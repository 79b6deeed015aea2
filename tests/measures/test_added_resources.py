from pathlib import Path

import numpy as np
import pytest

from qa_rte.errors import InputError, ResourceError
from qa_rte.lexicon.pos import Pos
from qa_rte.resources.definitions import added_definitions
from qa_rte.resources.store import remove_resource
from qa_rte.resources.wordnet import ili_synsets
from qa_rte.senses.choosers import sense_chooser

DUMP = Path(__file__).parents[1] / "resources" / "files" / "arwiki.xml"
SENTENCES = ("اشترى الرجل سيارة", "اشترى الرجل طرمبيلا")


def lmf(lexicon, *synsets):
    """A wordnet of (WordNet name, Arabic lemma, Arabic gloss), with ids that say nothing of offsets."""
    ilis = ili_synsets(lexicon.taxonomy).tolist()
    entries = definitions = ""
    for number, (name, lemma, gloss) in enumerate(synsets):
        ili = ilis.index(lexicon.taxonomy.find(name)) + 1
        entries += f'<LexicalEntry id="e{number}"><Lemma writtenForm="{lemma}" partOfSpeech="n"/>'
        entries += f'<Sense id="s{number}" synset="x-{number}"/></LexicalEntry>'
        definitions += f'<Synset id="x-{number}" ili="i{ili}"><Definition>{gloss}</Definition></Synset>'
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.4.dtd">\n'
        f'<LexicalResource><Lexicon id="x" language="arb">{entries}{definitions}'
        '<Synset id="new" ili="in"/></Lexicon></LexicalResource>'
    )


@pytest.mark.parametrize(
    ("ili", "name"), [(1, "able.a.01"), (21778, "breathe.v.01"), (35545, "entity.n.01"), (46360, "dog.n.01")]
)
def test_interlingual_index(lexicon, ili, name):
    assert lexicon.taxonomy.name(ili_synsets(lexicon.taxonomy)[ili - 1]) == name


def test_wordnet_gives_new_words_and_arabic_glosses(measures, lexicon, add):
    before = measures.similarities("طرمبيل", "باص")
    wordnet = lmf(
        lexicon, ("car.n.01", "طُرُمْبِيل", "مركبة ذات محرك صغير"), ("bus.n.01", "باص", "مركبة ذات محرك كبير")
    )
    assert add("wordnet", wordnet).counts["synsets outside WordNet 3.0 left out"] == 1
    after = measures.similarities("طرمبيل", "باص")
    assert before["wup"] == 0 < after["wup"]
    assert after["blend"] == before["blend"]
    shared = [match["a"] for match in measures.working("طرمبيل", "باص", "gloss_overlap")["matches"]]
    assert "محرك" in shared


@pytest.mark.parametrize(
    "text", ["<LexicalResource/>", '<a><Synset ili="i1"><Definition>able</Definition></Synset></a>']
)
def test_wordnet_without_linked_arabic_is_refused(add, text):
    with pytest.raises(InputError, match="WN-LMF"):
        add("wordnet", text)


def test_synonym_list_replaces_the_thesaurus_for_ngram_alone(measures, add):
    before = measures.similarities(*SENTENCES)
    add("synonyms", "سيارة، طرمبيلا")
    after = measures.similarities(*SENTENCES)
    assert before.pop("ngram") == pytest.approx(0.75 * 1 / 1.5 + 0.25 * 2 / 3, abs=1e-6)
    assert after.pop("ngram") == 1
    assert after == before
    remove_resource("synonyms")
    assert measures.sentence_similarity(*SENTENCES, "ngram") < 1


def test_wikipedia_joins_the_measures_once_added(measures, add):
    add("wikipedia", DUMP.read_text(encoding="utf-8"))
    scores = measures.similarities("وبالأسد", "نمور")
    assert scores["wikipedia_context"] == pytest.approx(1 - np.log(3 / 2) / np.log(8 / 3), abs=1e-6)
    assert scores["wikipedia_depth"] == 1
    assert measures.working("قط", "قلم", "wikipedia")["unknown"] == ["قلم"]
    assert measures.similarities("حديقة الحيوان", "جاغوار (سيارة)").keys() >= {"wikipedia", "cosine"}


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["(subclass Motion Process)"], "give both"),
        (["00001740 29 v 01 breathe 0 | x &%Breathing="], "give both"),
        (["نص"], "neither"),
        (["(subclass A B) (subclass B A)", "00001740 29 v 01 breathe 0 | x &%A="], "cycle"),
    ],
)
def test_incomplete_sumo_names_what_is_missing(add, texts, cause):
    with pytest.raises(InputError, match=cause):
        add("sumo", *texts)


def test_lesk_reads_only_the_definitions_that_a_model_recorded(measures, lexicon, add, tmp_path):
    analyzer = measures.knowledge.language.analyzer
    entries = np.array([lexicon.entry(word, Pos.NOUN) for word in ("ظهر", "بطيخ", "زيتون", "برتقال")])

    def sense(resources):
        choose = sense_chooser("simplified", lexicon, analyzer, strict=True, resources=resources)
        return lexicon.taxonomy.name(choose(entries, np.array([0, len(entries)]))[0])

    add("wordnet", lmf(lexicon, ("noon.n.01", "ظهر", "موعد البطيخ والزيتون والبرتقال")))
    recorded = added_definitions()
    assert (sense({}), sense(recorded)) == ("back.n.01", "noon.n.01")
    add("wordnet", lmf(lexicon, ("noon.n.01", "ظهر", "منتصف النهار")))
    with pytest.raises(ResourceError, match=r"trained with a wordnet resource.+resources add wordnet"):
        sense(recorded)


def test_sumo_without_nouns_says_so_and_changes_nothing(measures, add, caplog):
    before = measures.similarities("ريف", "قرية")
    add("sumo", "(subclass Breathing Process)", "00001740 29 v 01 breathe 0 | x &%Breathing=")
    assert "WordNetMappings30-noun.txt" in caplog.text
    assert measures.similarities("ريف", "قرية") == before
