import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qa_rte.errors import InputError
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology import load_analyzer
from qa_rte.morphology.reading import READING, Trait
from qa_rte.text.normalize import clean, key
from qa_rte.text.tokens import split_tokens


def tokens(text):
    return split_tokens(clean(text))


def read(text):
    return load_analyzer().read([tokens(text)])


def word(text):
    """The word of `text` that is marked with a star, or its only word."""
    place = len(tokens(text.partition("*")[0])) if "*" in text else 0
    return load_analyzer().describe(tokens(text.replace("*", "")))[place]


@pytest.mark.parametrize(
    ("text", "parts", "lemma", "root"),
    [
        ("وبالمكتبة", ("وبال", "مكتبة", ""), "مكتبة", "كتب"),
        ("للمكتبة", ("لل", "مكتبة", ""), "مكتبة", "كتب"),
        ("مكتبتهم", ("", "مكتبت", "هم"), "مكتبة", "كتب"),
        ("وزير", ("", "وزير", ""), "وزير", "وزر"),
        ("المدن", ("ال", "مدن", ""), "مدينة", "مدن"),
        ("وسيكتبونها", ("وس", "يكتبون", "ها"), "كتب", "كتب"),
        ("يرى", ("", "يرى", ""), "رأى", "رءي"),
        ("فبمستشفياتهن", ("فب", "مستشفيات", "هن"), "مستشفى", "شفي"),
    ],
)
def test_clitics_lemma_and_root(text, parts, lemma, root):
    found = word(text)
    assert ((found.prefix, found.stem, found.suffix), found.lemma, found.root) == (parts, lemma, root)


def test_form_keeps_the_article_and_drops_particles():
    assert set(read("المكتبة وبالمكتبة للمكتبة")["form"]) == {key("المكتبة")}


@pytest.mark.parametrize(
    ("text", "lemma", "pos"),
    [
        ("*كتب الطالب الدرس", "كتب", Pos.VERB),
        ("قرأت في *كتب التاريخ", "كتاب", Pos.NOUN),
        ("لم *يفز الفريق", "فاز", Pos.VERB),
        ("خاتم من *ذهب", "ذهب", Pos.NOUN),
        ("وقد *ذهب إلى السوق", "ذهب", Pos.VERB),
        ("وصل *علي إلى البيت", "علي", Pos.NAME),
        ("قال *علي ذلك", "علي", Pos.NAME),
        ("خالد بن *سعيد", "سعيد", Pos.NAME),
        ("هذا يوم *سعيد", "سعيد", Pos.ADJ),
        ("*سأل الطفل", "سأل", Pos.VERB),
        ("*سال الماء", "سال", Pos.VERB),
        ("بنى البيت *بشكل جيد", "شكل", Pos.NOUN),
        ("دفع *بعملة أجنبية", "عملة", Pos.NOUN),
        ("تقع في *شبه الجزيرة", "شبه", Pos.NOUN),
        ("حوله *شبهات كثيرة", "شبهة", Pos.NOUN),
        ("هو *أحد العلماء", "أحد", Pos.NOUN),
        ("أين *يوجد النفط", "وجد", Pos.VERB),
        ("رجل *يدعى خالدا", "سمى", Pos.VERB),
        ("رجل *يدعي المرض", "ادعى", Pos.VERB),
        ("الاتفاق *يعزز التجارة", "عزز", Pos.VERB),
        ("وصلت *منى إلى البيت", "منى", Pos.NAME),
        ("أخذ *مني الكتاب", "من", Pos.PARTICLE),
        ("*ثلاثة", "ثلاث", Pos.NUMBER),
        ("*مليون", "مليون", Pos.NUMBER),
        ("*٢٬٤٠٠٫٥", "2400.5", Pos.NUMBER),
        ("*Python", "python", Pos.NAME),
    ],
)
def test_reading_in_context(text, lemma, pos):
    found = word(text)
    assert (found.lemma, found.pos) == (lemma, pos)


@pytest.mark.parametrize(
    ("standard", "variant"),
    [
        ("أين تقع المكتبة", "اين تقع المكتبه"),
        ("ذهب إلى الأردن في الصيف", "ذهب الى الاردن فى الصيف"),
        ("مستشفى على مستوى عال", "مستشفي على مستوي عال"),
        ("المكتبة في مستشفى على التل", "المکتبة فی مستشفی علی التل"),
        ("تقع المكتبة في وسط المدينة", "تَقَعُ المَكْتَبَةُ فِي وَسَطِ المَدِينَةِ"),
        ("أعلن أوباما استخدام الأسلحة", "اعلن اوباما إستخدام الاسلحه"),
        ("وبالأكاديميات المتأخرة", "وبالاكاديميات المتاخره"),
        ("هذا كاتب ألماني", "هذا كاتب الماني"),
        ("آلاف الزوار في الإمارات", "الاف الزوار في الامارات"),
        ("زار أزغنغانة", "زار ازغنغانه"),
    ],
)
def test_spellings_of_one_word_read_the_same(standard, variant):
    assert read(standard).tobytes() == read(variant).tobytes()


@pytest.mark.parametrize(
    "text", tokens("في وفيها إلى عليه هو هذه التي أين ماذا هل كان يتم كنت لي فقد و ب ل ه ها ، ؟ وين اللي")
)
def test_stop_words(text):
    assert word(text).traits & (Trait.STOP | Trait.NEGATOR) == Trait.STOP


@pytest.mark.parametrize(
    "text",
    [
        *tokens("لا ولا لم ولم لن ليس ليست وليسوا غير دون بدون بلا عدم وعدم مش مو ماعرفش"),
        "*ما زار الرئيس مصر",
        "أنا *ما بعرف الجواب",
        "*ما بده يسافر",
        "*ما بيحب السمك",
        "أخوي *ما بيحب السمك",
        "أحمد *ما بده يسافر",
        "*ما عندي وقت",
        "أنا *ما معي فلوس",
        "*ما في مشكلة",
        "قرر *ألا يسافر",
        "وعد *بألا يسافر",
        "أسرع *لئلا يتأخر",
        *tokens("مجوش مكتبوش مراحوش محدش"),
    ],
)
def test_negators(text):
    assert word(text).traits & (Trait.STOP | Trait.NEGATOR) == Trait.NEGATOR


@pytest.mark.parametrize(
    "text",
    [
        "*ما عاصمة الأردن",
        "*ما حكم الصيام",
        "*ما سبب الحرب",
        "هذا كل *ما قاله",
        "انفجرت ، *ما أدى إلى حريق",
        "*ما زال حيا",
        "*لا يزال حيا",
        "يتحدث لغة *الإيديش",
        "مصر *وغيرها",
        "*غير أن الخطة نجحت",
        "أعطيته *ما عندي",
        "أخذ كل *ما في البيت",
        "*ما في الصندوق ذهب",
        "الدنيا *وما فيها",
        "زي *ما بيقول الناس",
        "له هدف واحد *ألا وهو الفوز",
    ],
)
def test_look_alikes_of_negators_do_not_negate(text):
    assert not word(text).traits & Trait.NEGATOR


@pytest.mark.parametrize(
    ("dialect", "lemma"),
    [
        ("عايز", "أراد"),
        ("بدي", "أراد"),
        ("أبغى", "أراد"),
        ("شافت", "رأى"),
        ("الفلوس", "مال"),
        ("كويسة", "جيد"),
        ("دلوقتي", "الآن"),
        ("امبارح", "أمس"),
        ("بيكتبوا", "كتب"),
        ("مابيعرفش", "عرف"),
        ("عربية", "عربي"),
        ("جابت", "أحضر"),
        ("بده", "أراد"),
        ("اتخرجت", "تخرج"),
        ("استنينا", "انتظر"),
        ("الدريول", "سائق"),
        ("خربانة", "معطل"),
    ],
)
def test_dialect_words_get_standard_lemmas(dialect, lemma):
    assert word(dialect).lemma == lemma


@pytest.mark.parametrize("name", ["أوباما", "ميسي", "مورينيو", "شنتغوفسكي"])
def test_an_unlisted_name_keeps_its_lemma_under_proclitics(name):
    readings = read(f"{name} . و{name} . ل{name}")[::2]
    assert len(set(readings["lemma"])) == 1
    assert set(readings["pos"]) == {Pos.NAME}


def test_the_other_guess_is_kept():
    assert key("وشنتغوفسكي") == read("وشنتغوفسكي")["other_lemma"][0]


@pytest.mark.parametrize(
    "spellings",
    [
        "غوغل جوجل google",
        "لندن london",
        "باريس paris",
        "محمد mohammed muhammad",
        "ميسي messi",
        "أميركا أمريكا america",
    ],
)
def test_spellings_of_a_name_sound_alike(spellings):
    sounds = set(read(spellings)["sound"])
    assert len(sounds) == 1
    assert read("برلين")["sound"][0] not in sounds


def test_common_lemmas_have_higher_zipf():
    assert word("في").zipf > word("مدينة").zipf > word("زرافة").zipf > word("شنتغوفسكي").zipf == 0


def test_nothing_to_read():
    analyzer = load_analyzer()
    assert analyzer.read([]).dtype == READING
    assert len(analyzer.read([[], []])) == 0
    assert analyzer.describe([]) == []


def test_an_unknown_analyzer_is_refused():
    with pytest.raises(InputError, match="embedded or camel"):
        load_analyzer("farasa")


WORDS = st.sampled_from(tokens("ما كتب ذهب بن سعيد في لم علي . حسن")) | st.text(
    "والبكتمهةيىأنش1aی", max_size=9
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.lists(WORDS, max_size=6).map(" ".join).map(tokens), max_size=4))
def test_a_sentence_reads_the_same_alone_in_a_batch_and_described(sentences):
    analyzer = load_analyzer()
    together = analyzer.read(sentences)
    analyzer.forget()
    assert together.tobytes() == b"".join(analyzer.read([sentence]).tobytes() for sentence in sentences)
    described = analyzer.describe_many(sentences)
    assert described == list(map(analyzer.describe, sentences))
    words = [each for sentence in described for each in sentence]
    assert [key(each.lemma) for each in words] == together["lemma"].tolist()
    assert [each.prefix + each.stem + each.suffix for each in words] == [t for s in sentences for t in s]
