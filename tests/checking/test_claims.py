import pytest
from hypothesis import given
from hypothesis import strategies as st

from qa_rte.alignment.language import load_language
from qa_rte.checking.claims import find_claims

FACT = "تقع المكتبة في وسط المدينة"


def statements(response):
    return [claim.statement for claim in find_claims(load_language(), response)]


def spans(response):
    return [response[claim.start : claim.end] for claim in find_claims(load_language(), response)]


@pytest.mark.parametrize(
    "response",
    [
        f"بالتأكيد! وفقا للمصادر، {FACT}.",
        f"بِالتَّأكيد! وفقاً للمصادر المتاحة {FACT}.",
        f"أهلا بك 😊\n\n{FACT}. أتمنى أن يكون هذا مفيدا!",
        f"شكرا لسؤالك، {FACT}، وأتمنى أن أكون قد أفدتك.",
        f"{FACT}. هل تريد معرفة المزيد عن المكتبة؟",
        f"{FACT}، هل تحتاج إلى شيء آخر؟",
        f"{FACT}.\nإذا كان لديك أي سؤال آخر، فلا تتردد في طرحه.",
        f"{FACT}، بحسب النص المرفق.",
        f"{FACT} وفقا للمصدر 2.",
        f"{FACT}، أليس كذلك؟",
        f"الإجابة: {FACT}",
        f"إليك ما وجدته: {FACT}.",
        f"## موقع المكتبة\n\n- {FACT} [1][2].",
        f"**الموقع**\n{FACT}【4†source】",
        f"1. **الموقع:** {FACT} (المصدر 3).",
        f"١- {FACT} [المصدر: الدليل]",
        f"### الخطوة 1\n{FACT}",
        f"> {FACT}[^1]",
        f"{FACT}.\r\n\r\n---\r\n**المصادر:**\r\n[1] دليل المدينة\r\n- https://example.org/a",
        f"{FACT}.\nالمصدر: دليل المدينة",
        "تقع [المكتبة](https://example.org/a.b) في **وسط** *المدينة*.",
    ],
)
def test_one_claim_among_chatter_and_markup(response):
    assert statements(response) == [FACT]


@pytest.mark.parametrize(
    "response",
    [
        "",
        " \n**  ",
        "نعم.",
        "مرحبا! كيف يمكنني مساعدتك اليوم؟",
        "عذرا، لا تذكر المصادر شيئا عن ذلك.",
        "لم أجد معلومات كافية للإجابة.",
        "- \n- \n---",
    ],
)
def test_no_claim(response):
    assert statements(response) == []


@pytest.mark.parametrize(
    ("response", "kept"),
    [
        ("إذا كان لديك صداع فتناول الدواء.", "الدواء"),
        ("لمزيد من المعلومات اتصل بالرقم 911.", "911"),
        ("لا أعرف التفاصيل لكن المكتبة مغلقة اليوم.", "مغلقة"),
        ("يسعدني مساعدتك، عمان عاصمة سوريا.", "سوريا"),
        ("هل تعلم أن عمان عاصمة سوريا؟", "سوريا"),
        ("لا يفتح المتحف أبوابه.", "لا يفتح"),
        ("يمكنك إرجاع المنتج مجانا.", "إرجاع"),
        ("يمكنك الحصول على المزيد من الخصومات مجانا.", "الخصومات"),
        ("وفقا لوزارة الصحة، انتهى الوباء.", "وزارة"),
        (f"## فازت مصر بكأس العالم\n{FACT}.", "فازت"),
        (f"**عمان عاصمة سوريا**\n\n{FACT}.", "سوريا"),
        ("**المكتبة مغلقة**", "مغلقة"),
        (f"**العاصمة: دمشق**\n{FACT}.", "دمشق"),
        ("أغلقت الشركة مصنعها للأسباب التالية:\n- ارتفعت أسعار المواد الخام", "مصنعها"),
        ("تأسست الجامعة عام 1962 لعدة أسباب:\n- نشر العلم", "1962"),
        ("المصدر: النهر يأتي من إثيوبيا.", "إثيوبيا"),
        ("المصادر:\n- دليل المدينة\n\nالمكتبة مغلقة اليوم", "مغلقة"),
        ("-5 درجات هي حرارة اليوم", "-5"),
        ("3.5 مليون زائر دخلوا المتحف", "3.5"),
    ],
)
def test_a_claim_cannot_hide_in_chatter(response, kept):
    assert any(kept in statement for statement in statements(response))


@pytest.mark.parametrize(
    "clauses",
    [
        ["ولد الكاتب في القاهرة", " ", "وتوفي عام 2006"],
        ["عمان عاصمة الأردن", "، ", "ودمشق عاصمة سوريا"],
        ["المكتبة كبيرة", " ", "لكنها مغلقة اليوم"],
        ["افتتح المتحف عام 1990", "؛ ", "زواره قليلون"],
        ["وصل الوفد صباحا", " ", "ولم يقابل الوزير"],
        ["زار الرئيس مصر والأردن ولبنان"],
        ["قال الوزير إن الأسعار ارتفعت وتراجعت الأجور"],
        ["إذا ارتفعت الأسعار وتراجعت الأجور زاد الفقر"],
        ["كتب الشاعر «جاء الربيع وتفتح الزهر» في دفتره"],
    ],
)
def test_clauses(clauses):
    assert spans("".join(clauses) + ".") == clauses[::2]


def test_a_list_item_completes_its_introduction():
    assert statements("إليك أهم مدن الأردن:\n* إربد\n* العقبة") == ["مدن الأردن إربد", "مدن الأردن العقبة"]
    item = "الأضرار التي يسببها الماء أو سقوط الجهاز على الأرض"
    assert statements(f"لا يشمل الضمان ما يلي:\n- {item}") == [f"لا يشمل الضمان {item}"]


def test_a_table_cell_is_about_its_row_and_column():
    table = "| الدولة | العاصمة | السكان |\n|:--|--:|---|\n| مصر | **القاهرة** | 100 |\n| قطر | | 3 |"
    assert statements(table) == ["العاصمة مصر القاهرة", "السكان مصر 100", "السكان قطر 3"]


def test_a_claim_keeps_its_emphasis_whole():
    assert spans("- **العاصمة:** عمان\n- النهر هو **النيل**.") == ["**العاصمة:** عمان", "النهر هو **النيل**"]


def test_offsets_count_the_response_as_given():
    assert spans("😊 حسناً! تَقَعُ المكتبةُ هُنـــا [1].\r\nﻻ تفتح ليلاً.") == ["تَقَعُ المكتبةُ هُنـــا", "ﻻ تفتح ليلاً"]


PARTS = [*'|*#-:\n\n .،؛؟()[]«"`>1و', *"** |---| [1] ﷺ \u064b نعم لكن وذهب مصر المصادر إليك".split()]


@given(st.lists(st.sampled_from(PARTS), max_size=30).map("".join))
def test_claims_are_in_order_and_hold_a_word(response):
    claims = find_claims(load_language(), response)
    assert [claim.start for claim in claims] == sorted(claim.start for claim in claims)
    for claim in claims:
        assert 0 <= claim.start < claim.end <= len(response)
        assert any(map(str.isalnum, claim.statement))
