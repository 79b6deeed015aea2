import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qa_rte.text.normalize import clean
from qa_rte.text.sentences import sentence_spans
from qa_rte.text.tokens import split_tokens


def sentences(text):
    cleaned = clean(text)
    return [cleaned[start:end] for start, end in sentence_spans(cleaned)]


@pytest.mark.parametrize(
    "marked",
    [
        "هل فتح المتحف؟| نعم، والتذكرة بسعر 2.5 دينار.",
        "ما أجمل البحر!| هل رأيته؟!| نعم",
        "قال د. أحمد إن أ.د. سعاد سافرت.| ثم عادت.",
        "شكر المدير الطلاب ود. سعاد.| ثم خرج.",
        "كتبت ج. ك. رولينغ الرواية.| ونجحت.",
        "كتبت جي. كي. رولينغ الرواية.| ونجحت.",
        "حكم جورج دبليو. بوش ثماني سنوات.",
        "بني عام 300 ق.م. على يد الأنباط.",
        "بني عام 300 ق.م.| هدمه الرومان.",
        "بني عام 300 ق. م في البتراء.",
        "توفي عام 1946م.| دفن في عمان.",
        "توفي عام 1365 هـ.| دفن في عمان.",
        "توفي ابن خلدون (ت. 808 هـ) في القاهرة.",
        "ولد عام 1946.| 25 شخصا حضروا.",
        "زار the U.S. Army ثم Dr. Smith أمس.",
        "زر https://ar.example.org/a.b?x=1 الآن.| أو www.example.sa أو example.com غدا.",
        "راسل a.bc@mail.example.sa اليوم.",
        "انتهت الحرب.|عاد الجنود.",
        "انتهت الحرب .| عاد الجنود .",
        "انتهت الحرب.[3][12]| عاد الجنود.[بحاجة لمصدر]| فرح الناس.",
        "قال: «انتهت الحرب.»| عاد الجنود.",
        'قال: "انتهت الحرب."| عاد الجنود.',
        'انتهت الحرب.|"عاد الجنود" عنوان الصحيفة.',
        "قرأت «لماذا نكتب؟»، وهو كتاب قصير.",
        "1. اغسل الأرز.|\n2. أضف الماء.",
        "الخطوات: 1. اغسل الأرز.| 2. أضف الماء.",
        "بعد طول انتظار.. افتتاح المتحف",
        "العنوان|\r\nنص الخبر|\n\nخبر آخر",
        "تقع المكتبة في\nوسط المدينة.",
        "افتتحت المكتبة الوطنية الجديدة أبوابها للقراء صباح يوم\r\n"
        "أمس بعد أعمال ترميم استمرت ثلاث سنوات وشملت القاعات\r\nكلها.|\r\nوحضر الوزير.",
        "افتتحت المكتبة الوطنية الجديدة أبوابها للقراء صباح أمس|\n"
        "ارتفعت أسعار النفط في الأسواق العالمية للأسبوع الثالث|\n"
        "فاز المنتخب الوطني على ضيفه بهدفين في مباراة ودية أمس",
    ],
)
def test_sentences_end_at_the_bars(marked):
    assert sentences(marked.replace("|", "")) == [clean(part).strip() for part in marked.split("|")]


@pytest.mark.parametrize("text", ["", " ", "؟", "...\n!!", "\n\n"])
def test_wordless_text_has_no_sentence(text):
    assert sentence_spans(text) == []


@pytest.mark.parametrize(
    ("piece", "count"), [(".", 0), ("د. ", 1), ("a.", 1), ("1.", 1), ("\n ", 0), ("في\n", 1), (".[", 0)]
)
def test_long_repetitive_text(piece, count):
    assert len(sentence_spans(piece * 10_000)) == count


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.text(max_size=40) | st.text('دقم اب.؟!\n12[]"»aw/:،', max_size=30))
def test_sentences_are_trimmed_in_order_and_lose_no_word(text):
    cleaned = clean(text)
    spans = sentence_spans(cleaned)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    found = [cleaned[start:end] for start, end in spans]
    assert all(sentence and sentence == sentence.strip() for sentence in found)
    kept = [token for sentence in found for token in split_tokens(sentence) if token[0].isalnum()]
    assert kept == [token for token in split_tokens(cleaned) if token[0].isalnum()]
