"""Check each claim of a response against its sources."""

from dataclasses import replace
from typing import NamedTuple

from qa_rte.checking.claims import Assertion, find_claims
from qa_rte.checking.clauses import read_words
from qa_rte.checking.overlap import overlaps
from qa_rte.checking.particulars import DOUBTED, doubts
from qa_rte.checking.sources import Sources
from qa_rte.checking.stretches import Stretch, likeliest_stretches
from qa_rte.decisions import Decider
from qa_rte.results import Claim, Decision, Evidence, Verification
from qa_rte.text.tokens import split_tokens

# Claims are matched with the sources in runs of this many, which bounds the memory.
_CLAIMS_AT_ONCE = 256


class _Verdict(NamedTuple):
    decision: Decision
    source: int | None


def verify(decider: Decider, response: str, sources: list[str]) -> Verification:
    """A response is supported if it makes at least one claim, and the sources entail every one."""
    language = decider.pipeline.language
    assertions, index = find_claims(language, response), Sources(language, sources)
    distinct = list(dict.fromkeys(assertion._replace(start=0, end=0) for assertion in assertions))
    verdicts: dict[Assertion, _Verdict] = {}
    for start in range(0, len(distinct), _CLAIMS_AT_ONCE):
        some = distinct[start : start + _CLAIMS_AT_ONCE]
        verdicts |= zip(some, _judge(decider, some, index), strict=True)
    claims = [
        Claim(
            response[found.start : found.end],
            found.start,
            found.end,
            *verdicts[found._replace(start=0, end=0)],
        )
        for found in assertions
    ]
    return Verification(bool(claims) and all(claim.decision.entails for claim in claims), claims)


def _judge(decider: Decider, claims: list[Assertion], sources: Sources) -> list[_Verdict]:
    """Try each claim's stretches until one entails it. Failing that, the closest one's verdict stands."""
    stretches = _stretches(decider, claims, sources)
    verdicts = [_Verdict(decider.decision(0.0, 0.0, None, None), None)] * len(claims)
    for turn in range(max(map(len, stretches))):
        trials = [
            (at, found[turn])
            for at, found in enumerate(stretches)
            if turn < len(found) and not verdicts[at].decision.entails
        ]
        decisions = decider.decide(
            [(stretch.text, claims[at].statement) for at, stretch in trials], "statement"
        )
        doubted = doubts(
            decider.pipeline.language, sources, [(claims[at], stretch) for at, stretch in trials]
        )
        for (at, stretch), decision, is_doubted in zip(trials, decisions, doubted, strict=True):
            verdict = _verdict(decider, sources, stretch, decision, is_doubted=is_doubted)
            if turn == 0 or verdict.decision.entails:
                verdicts[at] = verdict
    return verdicts


def _stretches(decider: Decider, claims: list[Assertion], sources: Sources) -> list[list[Stretch]]:
    language = decider.pipeline.language
    tokens = [split_tokens(claim.statement) for claim in claims]
    words = read_words(language, tokens)
    shortlists = [sources.shortlist(found) for found in words]
    pairs = [
        (sources.sentences[place].pieces, tuple(phrase))
        for phrase, places in zip(tokens, shortlists, strict=True)
        for place in places
    ]
    found = overlaps(language, pairs)
    return [
        likeliest_stretches(sources, claim, {place: next(found).shares for place in places})
        for claim, places in zip(words, shortlists, strict=True)
    ]


def _verdict(
    decider: Decider, sources: Sources, stretch: Stretch, decision: Decision, *, is_doubted: bool
) -> _Verdict:
    """The decision with its evidence placed in the source, and lowered if a particular is in doubt."""
    first, last = sources.sentences[stretch.first], sources.sentences[stretch.last]
    start, end = first.evidence.start, last.evidence.end
    if first is not last and decision.evidence:
        start, end = start + decision.evidence.start, start + decision.evidence.end
    evidence = Evidence(sources.texts[first.source][start:end], start, end)
    if is_doubted:
        name = decider.pipeline.model.card.labels.get("contradiction", "")
        contradiction = decision.probabilities.get(name, 0.0)
        decision = decider.decision(round(decision.score * DOUBTED, 7), contradiction, evidence, None)
    return _Verdict(replace(decision, evidence=evidence), first.source)
