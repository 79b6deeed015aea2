"""Promises that hold for any input: independence, offsets, limits and clear errors."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qa_rte import Engine, InputError, LimitError

Q = "أين تقع المكتبة؟"
P = "تقع المكتبة في وسط المدينة."
WEATHER = [f"بلغت درجة الحرارة {degrees} درجة وهبت رياح خفيفة." for degrees in range(200)]
WORDS = (
    "لم لا إلا غير دون من ما أين هل كم فاز خسر الفريق الكأس عام 1946 5 ملغ أكثر كل بعض قد يزور الرئيس "
    "مصر إلى في و ب . ، ؟ [ ] ( \n python ٣٫٥ \u064e \ufefb \ufdfa"
).split(" ")
texts = st.text(st.characters(), max_size=40) | st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join)


def test_score_is_the_same_alone_last_and_twice(engine):
    alone = engine.rank(Q, [P])[0].score
    best = engine.rank(Q, [*WEATHER[:49], P])[0]
    assert (best.index, best.score) == (49, alone)
    assert [(answer.index, answer.score) for answer in engine.rank(Q, [P, P])] == [(0, alone), (1, alone)]
    assert engine.entail(P, Q).score == alone


@pytest.mark.parametrize("model", ["fast", "paper"])
def test_scores_ignore_batch_order_and_threads(model):
    engine, chance = Engine(model), random.Random(0)
    pairs = [
        (
            " ".join(chance.choices(WORDS, k=chance.randint(1, 40))),
            " ".join(["مصر", *chance.choices(WORDS, k=5)][::-1]),
        )
        for _ in range(150)
    ]
    together = engine.entail_many(pairs)
    assert engine.entail_many(pairs[::-1])[::-1] == together
    assert engine.entail_many(pairs * 30)[-150:] == together
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda pair: engine.entail(*pair), pairs)) == together


def test_answer_at_the_end_of_a_long_passage_is_found(engine):
    passage = " ".join([*WEATHER, P])
    (answer,) = engine.rank(Q, [passage])
    assert answer.entails
    assert answer.evidence.text == P == passage[answer.evidence.start : answer.evidence.end]


def test_length_by_itself_wins_nothing(engine):
    short, long = (engine.entail(" ".join([*WEATHER[:count], P]), Q).score for count in (0, 200))
    assert long <= short + 0.01


def test_unpunctuated_text_is_searched_to_its_end(engine):
    passage = " ".join(WEATHER).replace(".", "") + " " + P
    assert "المكتبة" in engine.entail(passage, Q).evidence.text


def test_statement_may_rest_on_two_neighbouring_sentences(engine):
    text = "الجو حار. افتتح الوزير المصنع الجديد. يقع المصنع في مدينة العقبة. نام الأطفال."
    evidence = engine.entail(text, "افتتح الوزير المصنع الجديد في مدينة العقبة").evidence
    assert evidence.text == "افتتح الوزير المصنع الجديد. يقع المصنع في مدينة العقبة."


def test_blank_candidates_score_zero_and_keep_their_index(engine):
    assert engine.rank(Q, []) == []
    ranked = engine.rank(Q, ["", " ", P, "؟!"])
    assert [answer.index for answer in ranked] == [2, 0, 1, 3]
    assert [(answer.score, answer.entails, answer.evidence) for answer in ranked[1:]] == [
        (0, False, None)
    ] * 3


def test_rank_many_and_top_k(engine):
    requests = [(Q, [WEATHER[0], P]), ("كم بلغت درجة الحرارة؟", iter([P, WEATHER[30]])), (Q, ())]
    assert [[answer.index for answer in found] for found in engine.rank_many(requests, top_k=1)] == [
        [1],
        [1],
        [],
    ]


@pytest.mark.parametrize(
    ("call", "error", "field"),
    [
        (lambda e: e.rank("؟", [P]), InputError, "question"),
        (lambda e: e.rank(Q, P), InputError, "candidates"),
        (lambda e: e.rank(Q, [P, None]), InputError, "candidates[1]"),
        (lambda e: e.rank(Q, [P], top_k=0), InputError, "top_k"),
        (lambda e: e.rank(Q, ["ا" * 200_001]), LimitError, "candidates[0]"),
        (lambda e: e.entail(P, "ا" * 4_001), LimitError, "hypothesis"),
        (lambda e: e.entail(P, Q, kind="query"), InputError, "kind"),
        (lambda e: e.entail_many([(P, Q, Q)]), InputError, "pairs[0]"),
        (lambda e: e.entail_many((P, Q)), InputError, "pairs[0]"),
        (lambda e: Engine(threshold=float("nan")), InputError, "threshold"),
    ],
)
def test_bad_input_names_its_field(engine, call, error, field):
    with pytest.raises(error) as raised:
        call(engine)
    assert raised.value.field == field


@settings(max_examples=250)
@given(text=texts, hypothesis=texts, kind=st.sampled_from([None, "question", "statement"]))
def test_any_strings_give_a_sound_result_or_an_input_error(engine, text, hypothesis, kind):
    tokens = engine.analyze(text)
    assert all(text[token.start : token.end] == token.text for token in tokens)
    if not engine.analyze(hypothesis):
        with pytest.raises(InputError, match="no words"):
            engine.explain(text, hypothesis, kind)
        return
    found = engine.explain(text, hypothesis, kind)
    decision = found.decision
    assert decision == engine.entail(text, hypothesis, kind)
    assert 0 <= decision.score <= 1
    assert sum(decision.probabilities.values()) == pytest.approx(1)
    assert (decision.evidence is None) == (not tokens)
    if decision.evidence:
        assert text[decision.evidence.start : decision.evidence.end] == decision.evidence.text
    assert all(text[token.start : token.end] == token.text for token in found.text_words)
    json.dumps(found.to_dict(), allow_nan=False)
