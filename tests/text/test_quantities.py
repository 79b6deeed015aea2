import math
from datetime import date

import pytest
from hijridate import Hijri
from hypothesis import given, settings
from hypothesis import strategies as st

from qa_rte.text.normalize import clean, fold
from qa_rte.text.quantities import Agreement, compare, find_quantities, trigger_words
from qa_rte.text.tokens import split_tokens

YEAR = 365.25 * 86400


def find(text):
    return find_quantities(split_tokens(clean(text)))


def only(text):
    (quantity,) = find(text)
    assert find(fold(clean(text))) == [quantity]
    return quantity


def rows(table):
    return [tuple(cell.strip() for cell in line.split("|")) for line in table.strip().splitlines()]


AMOUNTS = {
    "count": {
        "٢٬٤٠٠٫٥": 2400.5,
        "48,1": 48.1,
        "1.234.567": 1234567,
        "1.234,5": 1234.5,
        "12 500 000": 12_500_000,
        "1،500 جندي": 1500,
        "2½": 2.5,
        "بلغت -5": -5,
        "سالب ثلاثة": -3,
        "كوفيد-19": 19,
        "بثلاثة كتب": 3,
        "ست دول": 6,
        "أحد عشر لاعبا": 11,
        "اثنتا عشرة مدرسة": 12,
        "خمسة وعشرون": 25,
        "إحدى وعشرين طلقة": 21,
        "ثلاث مئة وأربعة عشر": 314,
        "مئة وخمسة وعشرون ألفا وثلاثمائة": 125_300,
        "ألف وتسعمائة وستة وأربعون": 1946,
        "حضر ألف شخص": 1000,
        "ألفي جندي": 2000,
        "مليون ونصف": 1_500_000,
        "مليونين ونصف المليون": 2_500_000,
        "ربع مليون": 250_000,
        "3.5 مليار نسمة": 3.5e9,
        "5 ملايين و300 ألف": 5_300_000,
        "ألف مليون": 1e9,
        "ثلاثة فاصلة خمسة": 3.5,
        "خمستاشر كتاب": 15,
        "تلات تلاف": 3000,
    },
    "ordinal": {
        "المركز الأول": 1,
        "ثاني أكبر مدينة": 2,
        "لويس الرابع عشر": 14,
        "الدورة الحادية والعشرون": 21,
        "الذكرى الخمسون": 50,
        "الدورة الـ35": 35,
    },
    "percent": {"٥٪": 5, "%12": 12, "خمسة في المئة": 5, "7 بالمائة": 7, "نصف السكان": 50, "ثلاثة أرباع": 75},
    "length": {
        "2 كم": 2000,
        "خمسة كيلومترات": 5000,
        "30 م": 30,
        "ارتفاعه 1850 م": 1850,
        "متر ونصف": 1.5,
        "مترين": 2,
        "5km": 5000,
    },
    "area": {"5 كم²": 5e6, "200 متر مربع": 200, "3 هكتارات": 3e4},
    "mass": {"5 ملغ": 5e-6, "نصف كيلو": 0.5, "20 طنا": 2e4},
    "volume": {"لترين": 0.002, "4 م3": 4},
    "duration": {
        "عامين": 2 * YEAR,
        "عمره 75 عاما": 75 * YEAR,
        "لمدة عام": YEAR,
        "سنة واحدة": YEAR,
        "ساعتين ونصف": 9000,
        "ساعة وربع": 4500,
        "3 ساعات و20 دقيقة": 12_000,
        "ثلاثين ثانية": 30,
        "نص ساعة": 1800,
    },
    "speed": {"72 كم/س": 20, "72 كيلومترا في الساعة": 20, "72 km/h": 20, "72 كم بالساعة": 20},
    "temperature": {"-5 درجات": -5, "خمس درجات تحت الصفر": -5, "212 فهرنهايت": 100, "37°م": 37},
    "data": {"2 غيغابايت": 2e9},
    "power": {"500 ميغاواط": 5e8},
    "currency:dollar": {"$5": 5, "3 مليارات دولار": 3e9, "ألف دولار": 1000, "كل عام 500 دولار": 500},
    "clock": {
        "14:30": 14.5,
        "الساعة الثانية والنصف مساء": 14.5,
        "الساعة الثامنة إلا ربع": 7.75,
        "الخامسة صباحا": 5,
        "الساعة 12 ظهرا": 12,
    },
    "weekday": {"يوم الأحد": 7, "الإثنين": 1, "للجمعة": 5},
}


@pytest.mark.parametrize(
    ("text", "dimension", "value"),
    [(text, dimension, value) for dimension, values in AMOUNTS.items() for text, value in values.items()],
)
def test_amounts(text, dimension, value):
    quantity = only(text)
    assert (quantity.dimension, quantity.value) == (dimension, pytest.approx(value))


@pytest.mark.parametrize(
    "text",
    [
        "تقع المكتبة في وسط المدينة",
        "كم عدد السكان",
        "ألف الكاتب روايته",
        "من ألف كتاب الأيام",
        "ابن سينا ألف كتاب القانون",
        "قال أحد الشهود",
        "هو واحد من الشعراء",
        "لست متأكدا",
        "قالت الست",
        "ثاني أكسيد الكربون",
        "مارس الرياضة",
        "سجل محمد رمضان",
        "سيارة نيسان",
        "أشعة ألفا",
        "هو أب لطفل",
        "أمين عام",
        "بعد يوم طويل",
        "نصف النهائي",
        "نص القانون",
        "الرجل ميت",
        "انتهت الحرب [7]",
        "192.168.1.1",
        "9" * 400,
    ],
)
def test_words_that_are_not_quantities(text):
    assert find(text) == []


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("حضر أكثر من 50 طالبا عام 1946", ["أكثر من 50", "عام 1946"]),
        ("بلغ السكان 4 ملايين عام 2020", ["4 ملايين", "عام 2020"]),
        ("كان العدد 300 سنة 1950", ["300", "سنة 1950"]),
        ("يعود إلى 4 ملايين عام", ["4 ملايين عام"]),
        ("5 قتلى و7 جرحى", ["5", "7"]),
        ("ارتفع السعر من 50 إلى 70 دولارا", ["50", "70 دولارا"]),
        ("يتراوح بين 5 و10 أمتار", ["بين 5 و 10 أمتار"]),
        ("انتهت المباراة 1-2", ["1", "2"]),
        ("يوم السبت 25 أيار (مايو) 1946م", ["السبت", "25 أيار ( مايو ) 1946 م"]),
        ("في مايو، 20 شخصا", ["مايو", "20"]),
        ("في مارس 300 شخص", ["مارس", "300"]),
    ],
)
def test_spans(text, spans):
    tokens = split_tokens(clean(text))
    assert [" ".join(tokens[each.first : each.last]) for each in find_quantities(tokens)] == spans


@pytest.mark.parametrize(
    ("stated", "agreement", "claimed"),
    rows("""
    ٢٬٤٠٠٫٥ متر | entails | 2400.5 متر
    ٢٬٤٠٠٫٥ متر | clashes | 2400 متر
    ٢٬٤٠٠٫٥ متر | clashes | 2.4 متر
    75 | entails | خمسة وسبعون
    75 | entails | أكثر من 50
    75 | entails | حوالي 75
    73 | entails | نحو 75
    75 | clashes | أقل من 50
    75 | clashes | أكثر من 75
    75 | entails | 75 شخصا على الأقل
    75 | entails | ما لا يقل عن 70
    75 | clashes | لا يزيد عدد الطلاب عن 70
    75 | entails | تجاوز عدد الطلاب 70
    45 درجة | entails | زادت الحرارة في الأحساء على 40 درجة
    35 درجة | clashes | زادت الحرارة في الأحساء على 40 درجة
    75 | entails | لم يزد عدد الطلاب على 80
    75 | entails | يقل عدد الطلاب في مدارس القرية الجديدة عن 80
    75 | clashes | زاد الإقبال ثم حصل الطالب على 70
    75 | clashes | تجاوز الفريق خصمه في الجولة 70
    75 | entails | لم يتجاوز 80
    75 | entails | لايقل عن 70
    75 | entails | بين 70 و80
    75 | entails | عشرات
    75 | clashes | آلاف
    150 | open | مئات
    مئات | clashes | عشرات
    عشرات الآلاف | entails | أكثر من 5000
    عشرات الآلاف | entails | آلاف
    25 ألفا | entails | الآلاف
    آلاف | clashes | ملايين
    أكثر من 50 | open | 70
    أكثر من 50 | clashes | 30
    أكثر من 50 | clashes | لا يزيد عن 50
    أكثر من 50 | entails | 50 على الأقل
    50 على الأقل | open | أكثر من 50
    أكثر من 50 | open | أكثر من 60
    نحو 75 | entails | 75
    نحو 75 | clashes | 200
    من 5 إلى 10 ملايين | entails | أكثر من مليون
    بين 5 آلاف و10 آلاف | open | 7000
    2,430,000 | open | 2.4 مليون
    2.45 مليون | clashes | 2.4 مليون
    2 كم | entails | 2000 متر
    5 ملغ | clashes | 5 غرامات
    10 أميال | entails | 16 كم
    10 أميال | clashes | 10 كم
    ساعتين | entails | 120 دقيقة
    عامين | entails | 24 شهرا
    ربع قرن | entails | 25 سنة
    100 درجة مئوية | entails | 212 فهرنهايت
    ثلث السكان | entails | 33%
    48.1% | clashes | 48.5%
    5 دولارات | clashes | 5 يورو
    5 دولارات | open | 19 ريالا
    5 كم | unrelated | 5 كغ
    5 كم | unrelated | 7
    75 عاما | entails | 75
    الثالث | clashes | الرابع
    25 مايو 1946 | entails | 1946
    25 مايو 1946 | entails | أيار 1946
    25 مايو 1946 | entails | الأربعينيات
    25 مايو 1946 | entails | أربعينات القرن العشرين
    25 مايو 1946 | entails | القرن العشرين
    25 مايو 1946 | entails | الخامس والعشرين من أيار
    25 مايو 1946 | entails | 25/5/1946
    25 مايو 1946 | entails | 1946-05-25
    25 مايو 1946 | entails | 25 ماي من عام ألف وتسعمائة وستة وأربعين
    25 مايو 1946 | entails | 23 جمادى الآخرة 1365 هـ
    25 مايو 1946 | entails | عام 1365 هـ
    25 مايو 1946 | entails | قبل عام 1950
    25 مايو 1946 | entails | بين عامي 1940 و1950
    25 مايو 1946 | clashes | 26 مايو 1946
    25 مايو 1946 | clashes | في حزيران
    25 مايو 1946 | clashes | رمضان 1365
    25 مايو 1946 | clashes | الخمسينيات
    25 مايو 1946 | clashes | بعد عام 1946
    25 مايو 1946 | open | في رمضان
    عام 1946 | open | 25 مايو 1946
    عام 1946 | clashes | 1947
    عام 1946 | unrelated | 1500 جندي
    عام 2000 | entails | 2000
    عام 1365 هـ | entails | عام 1946
    عام 1365 هـ | entails | سنة 1365
    عام 1365 هـ | clashes | عام 1365 م
    عام 1365 هـ | clashes | عام 1366 هـ
    17 رمضان 2 هـ | entails | 13 مارس 624 م
    القرن الثاني الهجري | entails | القرن الثامن الميلادي
    القرن التاسع عشر | clashes | القرن العشرين
    القرن التاسع عشر | open | عام 1850
    323 ق.م | entails | القرن الرابع قبل الميلاد
    300 ق.م | entails | القرن الثالث قبل الميلاد
    323 ق.م | clashes | عام 323 م
    1939-1945 | entails | من عام 1939 حتى عام 1945
    1939-1945 | entails | عام 1945
    1939-1945 | open | عام 1942
    1939-1945 | clashes | من 1939 إلى 1944
    1939-1945 | clashes | عام 1950
    من 5 إلى 9 مايو 2020 | entails | أيار 2020
    1946 | entails | ألف وتسعمائة وستة وأربعون
    1946 جنديا | clashes | 3000 جندي
    1946 | unrelated | 5
    14:30 | entails | الساعة الثانية والنصف
    14:30 | clashes | الساعة الثانية والنصف صباحا
    الأحد | clashes | السبت
    """),
)
def test_compare(stated, agreement, claimed):
    assert compare(only(stated), only(claimed)) == agreement


@pytest.mark.parametrize("year", range(1380, 1500, 7))
def test_hijri_days_agree_with_the_umm_al_qura_calendar(year):
    month = year % 12 + 1
    day = Hijri(year, month, 15).to_gregorian()
    hijri = only(f"15/{month}/{year} هـ")
    assert compare(hijri, only(day.isoformat())) is Agreement.ENTAILS
    assert compare(hijri, only(date.fromordinal(day.toordinal() + 7).isoformat())) is Agreement.CLASHES


def test_trigger_words_are_folded_and_bare():
    words = trigger_words()
    assert {"ثلاثه", "مليون"} <= words["number"]
    assert {"ايار", "رمضان"} <= words["month"]
    assert {"كم", "امتار", "مترين"} <= words["length"]
    assert all(word == fold(word) and "_" not in word for found in words.values() for word in found)


@pytest.mark.parametrize("piece", ["مليون ", "ألف و", "100 ", "1-", "1.", "ساعتين و", "عشرات ", "بين 1 و"])
def test_long_repetitive_text_gives_finite_values(piece):
    assert all(math.isfinite(quantity.value) for quantity in find(piece * 2000))


PIECES = [
    *sorted(word for words in trigger_words().values() for word in sorted(words)[:6]),
    *split_tokens("0 1 5 12 31 100 750 1365 1946 9999 2.5 1,000 و - / : . % $ [ ] ( ) ق م ه من إلى بين عام")
    * 3,
    *split_tokens("القرن الساعة ونصف أكثر لا نحو قبل إلا الثاني مايو رجب الستينات آلاف مليون ال تقريبا") * 3,
]


@settings(derandomize=True, max_examples=500, deadline=None, database=None)
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join))
def test_quantities_are_ordered_and_entail_themselves(text):
    tokens = split_tokens(clean(text))
    found = find_quantities(tokens)
    edges = [0, *(edge for each in found for edge in (each.first, each.last)), len(tokens)]
    assert edges == sorted(edges)
    for one in found:
        assert one.first < one.last
        assert math.isfinite(one.value)
        assert one.low <= one.high
        assert compare(one, one) is Agreement.ENTAILS
        assert all(isinstance(compare(one, other), Agreement) for other in found)
