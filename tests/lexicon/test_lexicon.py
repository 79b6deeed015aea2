import numpy as np
import pytest

from qa_rte.lexicon import load_lexicon
from qa_rte.lexicon.classes import WordClass
from qa_rte.lexicon.lexicon import NO_TOPIC
from qa_rte.lexicon.pos import Pos
from qa_rte.lexicon.relations import Relation
from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import key

POS = {"n": Pos.NOUN, "v": Pos.VERB, "a": Pos.ADJ, "p": Pos.NAME}


@pytest.fixture(scope="module")
def lexicon():
    return load_lexicon()


def entry(lexicon, tagged):
    found = lexicon.entry(tagged[2:], POS[tagged[0]])
    assert found, tagged
    return found


def related(lexicon, a, b):
    bits = lexicon.relations(np.array([entry(lexicon, a)]), np.array([entry(lexicon, b)]))[0]
    return {relation.name for relation in Relation if bits & relation}


def names(lexicon, synsets):
    return [lexicon.taxonomy.name(synset) for synset in synsets]


def test_the_unknown_entry_is_empty(lexicon):
    assert lexicon.entry("ظظظظ", Pos.NOUN) == lexicon.entry("", Pos.NOUN) == 0
    assert len(lexicon.senses[0]) == len(lexicon.strict_senses[0]) == lexicon.classes[0] == 0
    assert not lexicon.vectors[0].any()
    assert (lexicon.first_senses[0], lexicon.topics[0], lexicon.glosses(0)) == (-1, NO_TOPIC, [])


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("كِتَاب", "كتاب"),
        ("كتـــاب", "كتاب"),
        ("\u06a9تاب", "كتاب"),
        ("مكتبه", "مكتبة"),
        ("امير", "أمير"),
        (" كتاب ", "كتاب"),
    ],
)
def test_spellings_find_one_entry(lexicon, written, plain):
    assert lexicon.entry(written, Pos.NOUN) == lexicon.entry(plain, Pos.NOUN) > 0


def test_the_written_form_wins(lexicon):
    assert "ask" in lexicon.glosses(entry(lexicon, "v سأل"))
    assert "flow" in lexicon.glosses(entry(lexicon, "v سال"))


def test_part_of_speech_chooses_and_falls_back(lexicon):
    keys = np.array([key(word) for word in ("ذهب", "ذهب", "مكتبة", "ذهب", "ذهب")], np.uint64)
    found = lexicon.entries(keys, np.array([Pos.NOUN, Pos.VERB, Pos.ADJ, Pos.PARTICLE, Pos.PUNCT], np.uint8))
    assert found.dtype == np.int32
    assert [lexicon.glosses(number)[:1] for number in found] == [["gold"], ["go"], ["library"], [], []]


def test_names_are_found_with_or_without_the_article(lexicon):
    for name in ("الأردن", "أردن", "الاردن"):
        assert names(lexicon, lexicon.senses[entry(lexicon, f"p {name}")])[0].startswith("jordan.n")


@pytest.mark.parametrize(
    ("word", "synset"),
    [
        ("n مدينة", "city.n.01"),
        ("n ملك", "king.n.01"),
        ("p مارس", "march.n.01"),
        ("n سيارة", "car.n.01"),
        ("n مستشفى", "hospital.n.01"),
        ("v اشترى", "buy.v.01"),
        ("p فرنسا", "france.n.01"),
    ],
)
def test_the_common_sense_comes_first(lexicon, word, synset):
    assert names(lexicon, lexicon.senses[entry(lexicon, word)])[0] == synset


def test_senses_are_few_and_in_order_of_their_shares(lexicon):
    lengths = np.diff(lexicon.senses.offsets)
    starts = lexicon.senses.offsets[:-1][lengths > 0]
    shares = lexicon.sense_shares.values
    assert lengths.max() <= 8
    assert np.allclose(np.add.reduceat(shares, starts), 1, atol=1e-5)
    assert set(np.flatnonzero(np.diff(shares) > 0) + 1) <= set(starts)
    assert (lexicon.first_senses[lengths > 0] == lexicon.senses.values[starts]).all()


def test_strict_senses_are_arabic_wordnets(lexicon):
    assert lexicon.taxonomy.in_arabic_wordnet[lexicon.strict_senses.values].all()
    a, b = (set(lexicon.strict_senses[entry(lexicon, word)]) for word in ("n مستعمل", "n مستخدم"))
    assert a & b
    assert "city.n.01" not in names(lexicon, lexicon.strict_senses[lexicon.entry("مدن", Pos.NOUN)])


def test_verbs_added_in_bulk_do_not_join_the_strict_senses(lexicon):
    assert "arrive.v.01" in names(lexicon, lexicon.strict_senses[entry(lexicon, "v وصل")])
    assert "arrive.v.01" not in names(lexicon, lexicon.strict_senses[entry(lexicon, "v أثار")])
    assert "calculate.v.01" in names(lexicon, lexicon.strict_senses[entry(lexicon, "v حسب")])


def test_a_root_leads_to_the_senses_listed_under_it(lexicon):
    keys = np.array([key(root) for root in ("مدن", "سءل", "سأل", "ظظظ")], np.uint64)
    city, ask, ask_again, none = lexicon.root_entries(
        keys, np.array([Pos.NOUN, Pos.VERB, Pos.VERB, Pos.NOUN])
    )
    assert "city.n.01" in names(lexicon, lexicon.strict_senses[city])
    assert ask == ask_again > 0 == none
    assert (lexicon.taxonomy.pos[lexicon.strict_senses[ask]] == Pos.VERB).all()


def test_vectors_have_one_length_or_none(lexicon):
    lengths = np.linalg.norm(lexicon.vectors.astype(np.float32), axis=1)
    assert lexicon.vectors.dtype == np.int8
    assert ((lengths == 0) | (abs(lengths - 127) < 3)).all()
    assert not lexicon.vectors[entry(lexicon, "p أحمد")].any()


@pytest.mark.parametrize(
    "words", ["n سيارة,n شاحنة,n تفاح", "v مشى,v ركض,v كتب", "n طبيب,n مستشفى,n جبل", "a ضخم,a كبير,a أزرق"]
)
def test_vectors_put_the_nearer_word_nearer(lexicon, words):
    word, near, far = (lexicon.vectors[entry(lexicon, word)] / 127 for word in words.split(","))
    assert word @ near > word @ far + 0.15


@pytest.mark.parametrize(
    ("word_class", "inside", "outside"),
    [
        ("PERSON", "n مؤلف,n رئيس,n مخترع", "n كتاب,p أحمد,v قاد"),
        ("PERSON_NAME", "p أحمد,p فاطمة,p ناصر,p جورج", "p مصر,n رئيس,p حماس"),
        ("PLACE", "n عاصمة,n نهر,n مطار,n دولة", "n مصدر,p باريس,n سيارة"),
        ("PLACE_NAME", "p مصر,p باريس,p الطائف,p البتراء,p النيل", "p سالم,n مدينة"),
        ("NATIONALITY", "a مصري,a ياباني,a إماراتي,a هولندي", "a طبي,a إسلامي"),
        ("ORGANIZATION", "n شركة,n حزب,p حماس", "n دين,n نهر"),
        ("TIME", "n سنة,n قرن,p رمضان,p سبتمبر,p مارس", "n كتاب,a عام"),
        ("QUANTITY", "n متر,n عدد,n سعر", "n قلم"),
        ("COUNTRY", "p الأردن,p اليابان", "p باريس,n دولة"),
        ("CITY", "p بغداد,p طوكيو", "p العراق"),
        ("COLOR", "a أحمر,a أزرق", "a كبير"),
        ("ANIMAL", "n كلب,n حصان", "n إنسان,n شجرة"),
    ],
)
def test_classes(lexicon, word_class, inside, outside):
    words = [*inside.split(","), *outside.split(",")]
    found = [word for word in words if lexicon.classes[entry(lexicon, word)] & WordClass[word_class]]
    assert found == inside.split(",")


@pytest.mark.parametrize(
    ("relation", "pairs"),
    [
        ("SYNONYM", "n بيت-n منزل,v مات-v توفي,n سعر-n ثمن,p أيلول-p سبتمبر,v اعتقل-v احتجز"),
        ("DERIVED", "v فاز-n فوز,n فوز-n فائز,p مصر-a مصري,v اخترع-n مخترع,n نفط-a نفطي"),
        ("ANTONYM", "n ارتفاع-v انخفض,a كبير-a صغير,v وافق-n رفض,v فاز-v خسر,n زواج-n طلاق,n ملك-n ملكة"),
        ("HYPERNYM", "n حيوان-n قط,v مات-v قتل,n وفاة-n مقتل,n مبنى-n فندق,n طائر-n نسر,n مدينة-p باريس"),
        ("SIBLING", "a أحمر-a أزرق,p مصر-p تونس,n قط-n كلب,a مصري-a سوري,p باريس-p لندن,n شاي-n قهوة"),
        ("SYNONYM", "v أعلن-v قال,v تسبب-v أدى,v احتل-n استيلاء,n هبوط-v انخفض,n لقاح-n تطعيم"),
        ("HYPERNYM", "n عملة-n ليرة,n حبوب-n قمح,n سلاح-n خنجر,a عربي-a فلسطيني,a أوربي-a إسباني"),
        ("SIBLING", "n قمح-n شعير,n قطن-n صوف,n غداء-n عشاء,a أموي-a عباسي"),
        ("CONVERSE", "v اشترى-v باع,v أقرض-v اقترض,v فاز-v خسر,n شراء-v باع"),
    ],
)
def test_related_pairs(lexicon, relation, pairs):
    assert [pair for pair in pairs.split(",") if relation not in related(lexicon, *pair.split("-"))] == []


@pytest.mark.parametrize(
    ("relation", "pairs"),
    [
        ("SYNONYM", "n مكتب-n كاتب,v اشترى-v باع,p أحمد-p محمد,n ضفة-n مصرف,v ارتفع-v انخفض"),
        ("DERIVED", "v أقرض-v اقترض,n ذهب-v ذهب,n شعر-n شعير"),
        ("ANTONYM", "v فاز-v هزم,v ارتفع-v زاد,n قصر-a واسع"),
        ("HYPERNYM", "n قط-n حيوان,v قتل-v مات,n فوز-n هزيمة"),
        (
            "SIBLING",
            "p أمريكا-p أميركا,n طائر-n نسر,n سنة-n عام,p مصر-p القاهرة,a مصري-n مصري,p عمان-p الأردن",
        ),
        ("SYNONYM", "n عمة-n خالة,n عم-n خال,n قمح-n شعير,v ولد-n طفل,n عين-n تنصيب"),
        ("SIBLING", "n قمح-n حنطة,a عربي-a مصري"),
        ("CONVERSE", "n هزيمة-n خسارة,n سبب-n ناتج"),
    ],
)
def test_pairs_that_only_look_related(lexicon, relation, pairs):
    assert [pair for pair in pairs.split(",") if relation in related(lexicon, *pair.split("-"))] == []


def test_relations_mirror_and_do_not_contradict(lexicon):
    words = " ".join(word_lists("lexicon_relations")["opposites"]).split()
    common = np.unique([lexicon.entry(word, pos) for word in words for pos in (Pos.NOUN, Pos.VERB)])
    bits = lexicon.relations(np.repeat(common, len(common)), np.tile(common, len(common))).reshape(
        len(common), -1
    )
    has = {relation: bits & relation > 0 for relation in Relation}
    assert (has[Relation.HYPERNYM] == has[Relation.HYPONYM].T).all()
    for relation in set(Relation) - {Relation.HYPERNYM, Relation.HYPONYM}:
        assert has[relation].any()
        assert (has[relation] == has[relation].T).all()
    assert not (has[Relation.SYNONYM] & (has[Relation.ANTONYM] | has[Relation.CONVERSE])).any()
    assert not bits.diagonal().any()
    assert not bits[0].any()


def test_every_listed_word_is_known(lexicon):
    lists = word_lists("lexicon_relations")
    lines = [line for name in ("opposites", "converses", "implies", "synonyms") for line in lists[name]]
    words = " ".join(lines).replace("|", "").split()
    assert [word for word in words if not lexicon.entry(word, Pos.NOUN)] == []


def test_definitions_are_split_by_sense(lexicon):
    definitions = lexicon.dictionary.definitions("مَدِينَة")
    assert len(definitions) >= 3
    assert "بغداد" in definitions[1]
    assert lexicon.dictionary.definitions("مدينه") == definitions
    assert lexicon.dictionary.definitions("ظظظظ") == []


def test_the_thesaurus_reads_both_ways(lexicon):
    assert "أمات" in lexicon.thesaurus.synonyms("قَتَلَ")
    assert "قتل" in lexicon.thesaurus.synonyms("امات")
    assert lexicon.thesaurus.synonyms("ظظظظ") == []
