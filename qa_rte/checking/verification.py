"""Check each claim of a response against its sources."""

from dataclasses import replace
from typing import NamedTuple

from qa_rte.checking.claims import Assertion, find_claims
from qa_rte.checking.fitted import scorer
from qa_rte.checking.particulars import is_in_doubt
from qa_rte.checking.phrase import read_phrases
from qa_rte.checking.sources import Sources
from qa_rte.checking.stretches import Stretch, find_matches, likeliest_stretches
from qa_rte.checking.ties import find_ties, weakest_ties
from qa_rte.decisions import DECIMALS, Decider
from qa_rte.models.classifiers import probability
from qa_rte.results import Claim, Decision, Evidence, Verification

# What is left of a score when a particular is in doubt.
_DOUBTED = 0.2
# The least score for a claim that repeats whole clauses of its source.
_COPIED = 0.95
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
    language = decider.pipeline.language
    phrases = read_phrases(language, (claim.statement for claim in claims))
    matches = find_matches(language, [(phrase, sources.shortlist(phrase.words)) for phrase in phrases])
    stretches = list(map(likeliest_stretches, phrases, matches))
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
        ties = [find_ties(phrases[at], stretch.matches, matches[at]) for at, stretch in trials]
        tied = probability(weakest_ties(scorer("statement"), ties)).tolist()
        for (at, stretch), decision, chance in zip(trials, decisions, tied, strict=True):
            score = min(decision.score, chance)
            if any(match.sentence.has_clauses(phrases[at]) for match in stretch.matches):
                score = max(decision.score, _COPIED)
            if is_in_doubt(sources, claims[at], phrases[at], stretch.matches):
                score *= _DOUBTED
            verdict = _verdict(decider, sources, stretch, decision, round(score, DECIMALS))
            if turn == 0 or verdict.decision.entails:
                verdicts[at] = verdict
    return verdicts


def _verdict(
    decider: Decider, sources: Sources, stretch: Stretch, decision: Decision, score: float
) -> _Verdict:
    """The decision with this score, and with its evidence placed in the source."""
    first, last = stretch.matches[0].sentence, stretch.matches[-1].sentence
    if first is not last and decision.evidence:
        last_start = len(stretch.text) - len(last.line.text)
        first, last = (
            last if decision.evidence.start >= last_start else first,
            last if decision.evidence.end > last_start else first,
        )
    start, end = first.evidence.start, last.evidence.end
    evidence = Evidence(sources.texts[first.source][start:end], start, end)
    if score == decision.score:
        return _Verdict(replace(decision, evidence=evidence), first.source)
    contradiction = decision.probabilities.get(
        decider.pipeline.model.card.labels.get("contradiction", ""), 0.0
    )
    return _Verdict(decider.decision(score, contradiction, evidence, None), first.source)
