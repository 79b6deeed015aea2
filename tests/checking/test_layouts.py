"""Sources as people write them: with titles, lists, tables, and questions with their answers."""

import pytest

TABLE = """| الباقة | السعر | السعة |
|---|---|---|
| الفضية | 50 ريالا | 10 غيغابايت |
| الذهبية | 90 ريالا | 40 غيغابايت |"""
LIST = "تشمل الوثائق المطلوبة:\n- جواز السفر\n- شهادة الميلاد\n- صورة شخصية"
FAQ = "هل يقبل المتجر الدفع نقدا؟\nنعم.\nهل يفتح المتجر يوم الجمعة؟\nلا."
TITLED = "# متحف اللوفر\nافتتح عام 1793.\n\n# متحف برادو\nافتتح عام 1819."


@pytest.mark.parametrize(
    ("source", "true", "false"),
    [
        (TABLE, "سعر الباقة الذهبية 90 ريالا.", "سعر الباقة الذهبية 50 ريالا."),
        (TABLE, "سعة الباقة الفضية 10 غيغابايت.", "سعة الباقة الفضية 40 غيغابايت."),
        (LIST, "تشمل الوثائق المطلوبة شهادة الميلاد.", "تشمل الوثائق المطلوبة رخصة القيادة."),
        (FAQ, "يقبل المتجر الدفع نقدا.", "لا يقبل المتجر الدفع نقدا."),
        (FAQ, "لا يفتح المتجر يوم الجمعة.", "يفتح المتجر يوم الجمعة."),
        (TITLED, "افتتح متحف برادو عام 1819.", "افتتح متحف برادو عام 1793."),
        ("زار عبدالله بن سالم المعرض.", "زار عبد الله بن سالم المعرض.", "زار عبد الرحمن بن سالم المعرض."),
        ("رفضت واشنطن الاتفاق.", "رفضت أمريكا الاتفاق.", "رفضت روسيا الاتفاق."),
    ],
)
def test_source_supports_what_it_says_and_no_more(engine, source, true, false):
    (claim,) = engine.verify(true, source).claims
    assert claim.decision.entails
    assert source[claim.decision.evidence.start : claim.decision.evidence.end] == claim.decision.evidence.text
    assert not engine.verify(false, source).supported


def test_a_question_without_its_answer_asserts_nothing(engine):
    assert not engine.verify("يقبل المتجر الدفع نقدا.", "هل يقبل المتجر الدفع نقدا؟").supported
