from unittest.mock import patch

import pytest

from qa_rte import Engine
from qa_rte.checking import stretches

MAHFOUZ = (
    "نجيب محفوظ روائي مصري. ولد في القاهرة عام 1911. درس الفلسفة في الجامعة. "
    "حصل على جائزة نوبل في الأدب عام 1988، وتوفي عام 2006."
)
HUSSEIN = "ولد طه حسين في المنيا عام 1889. توفي عام 1973."
JORDAN = "عمّان هي عاصمة الأردن. يبلغ عدد سكانها 4 ملايين نسمة.\nمن أهم مدن الأردن إربد والزرقاء والعقبة."
SOURCES = [MAHFOUZ, HUSSEIN, JORDAN]


def verdicts(engine, response, sources=SOURCES):
    return [claim.decision.entails for claim in engine.verify(response, sources).claims]


def test_each_claim_has_its_source_and_offsets(engine):
    response = "بالتأكيد! وفقا للمصادر، وُلد طه حسين في المنيا [2]. عاصمة الأردن هي عمّان. هل تريد المزيد؟"
    result = engine.verify(response, SOURCES)
    assert result.supported
    assert [(claim.text, claim.source) for claim in result.claims] == [
        ("وُلد طه حسين في المنيا", 1),
        ("عاصمة الأردن هي عمّان", 2),
    ]
    for claim in result.claims:
        evidence = claim.decision.evidence
        assert response[claim.start : claim.end] == claim.text
        assert SOURCES[claim.source][evidence.start : evidence.end] == evidence.text
    assert result.claims[1].decision.evidence.text == "عمّان هي عاصمة الأردن."


@pytest.mark.parametrize(
    ("response", "expected"),
    [
        ("ولد نجيب محفوظ في القاهرة وتوفي عام 2006.", [True, True]),
        ("ولد نجيب محفوظ في القاهرة وتوفي عام 2010.", [True, False]),
        ("ولد نجيب محفوظ في القاهرة وتوفي عام 1973.", [True, False]),
        ("ولد طه حسين في المنيا. حصل على جائزة نوبل في الأدب.", [True, False]),
        ("حصل نجيب محفوظ على جائزة نوبل عام 1988.", [True]),
        ("درس نجيب محفوظ الفلسفة.", [True]),
        ("حصل طه حسين على جائزة نوبل عام 1988.", [False]),
        ("يبلغ عدد سكان عمان أربعة ملايين نسمة.", [True]),
        ("من أهم مدن الأردن:\n1. إربد\n2. حلب", [True, False]),
        ("| الكاتب | الوفاة |\n|---|---|\n| طه حسين | 1973 |\n| نجيب محفوظ | 1973 |", [True, False]),
    ],
)
def test_verdicts(engine, response, expected):
    assert verdicts(engine, response) == expected
    assert engine.verify(response, SOURCES).supported == all(expected)


def test_a_copy_of_the_source_is_supported(engine):
    source = (
        "ولد أحمد شوقي في القاهرة، وكان حافظ إبراهيم صديقه. في عام 1915 نفي إلى إسبانيا. "
        "عاد إلى بلاده بعد الحرب، وكتب مسرحيات شعرية. توفي عام 1932."
    )
    assert engine.verify(source, source).supported


def test_a_claim_may_rest_on_two_neighbours(engine):
    source = "الطقس معتدل. افتتح المتحف الجديد عام 2010. ويضم ألف قطعة أثرية نادرة."
    (claim,) = engine.verify("يضم المتحف الجديد ألف قطعة أثرية نادرة.", source).claims
    assert claim.decision.entails
    assert claim.decision.evidence.text == source.removeprefix("الطقس معتدل. ")


def test_neighbours_about_different_people_are_not_joined(engine):
    source = "ولد نجيب محفوظ في القاهرة. ولد طه حسين في المنيا."
    assert verdicts(engine, "ولد نجيب محفوظ في المنيا.", source) == [False]


@pytest.mark.parametrize(("old", "new"), [("ألمانيا", "فرنسا"), ("2007", "2009")])
def test_one_wrong_particular_in_a_long_claim(engine, old, new):
    fact = "في عام 2007 اختيرت الجامعة واحدة من جامعات النخبة في ألمانيا ضمن مبادرة الامتياز العلمي الحكومية."
    source = f"زار رئيس الجامعة فرنسا عام 2009. {fact}"
    assert verdicts(engine, fact, source) == [True]
    assert verdicts(engine, fact.replace(old, new), source) == [False]


@pytest.mark.parametrize("pause", ["،", "."])
def test_a_claim_pieced_together_from_two_events(engine, pause):
    source = f"ولد نجيب محفوظ في القاهرة عام 1911{pause} وتوفي في الجيزة عام 2006."
    true = ["توفي نجيب محفوظ عام 2006.", "ولد نجيب محفوظ في القاهرة.", "توفي نجيب محفوظ في الجيزة."]
    false = ["توفي نجيب محفوظ عام 1911.", "ولد نجيب محفوظ في الجيزة.", "ولد نجيب محفوظ عام 2006."]
    assert verdicts(engine, " ".join(true + false), source) == [True] * 3 + [False] * 3


def test_a_name_is_not_borrowed_from_the_next_sentence(engine):
    source = "ولد المخترع في أوهايو عام 1847. وعاش في نيويورك، ثم زار مصر والأردن ولبنان."
    assert verdicts(engine, "ولد المخترع في نيويورك عام 1847. زار لبنان.", source) == [False, True]


def test_a_contradicting_source_is_named(engine):
    (claim,) = engine.verify("ولد طه حسين في المنيا عام 1900.", SOURCES).claims
    assert (claim.decision.label, claim.source) == ("contradiction", 1)
    assert sum(claim.decision.probabilities.values()) == pytest.approx(1)


@pytest.mark.parametrize("sources", [[], [""], [" ... "]])
def test_nothing_is_supported_without_sources(sources):
    result = Engine(threshold=0).verify("عمان عاصمة الأردن.", sources)
    assert not result.supported
    assert [(claim.source, claim.decision.evidence) for claim in result.claims] == [(None, None)]


@pytest.mark.parametrize("response", ["", "أهلا بك! كيف أساعدك؟"])
def test_a_response_without_claims_is_not_supported(engine, response):
    result = engine.verify(response, SOURCES)
    assert (result.supported, result.claims) == (False, [])


def test_the_paper_model_verifies_too():
    assert verdicts(Engine("paper"), "عمان هي عاصمة الأردن. ولد طه حسين في المنيا عام 1900.") == [True, False]


def test_each_claim_meets_only_a_few_sentences(engine):
    facts = [f"يضم المستودع رقم {number} بضائع وزنها {3 * number + 1000} طن." for number in range(300)]
    with patch.object(stretches, "overlaps", wraps=stretches.overlaps) as compared:
        result = engine.verify(" ".join(reversed(facts)), " ".join(facts))
    assert [claim.decision.evidence.text for claim in result.claims] == facts[::-1]
    assert sum(len(call.args[1]) for call in compared.call_args_list) <= 10 * len(facts)
