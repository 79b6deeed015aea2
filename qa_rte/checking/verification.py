"""Check each claim of a response against its sources."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from qa_rte.checking.attachment import is_misattached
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
    stretches, misattached = zip(*_search(decider, claims, sources), strict=True)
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
            verdict = _verdict(decider, sources, stretch, decision, is_doubted=is_doubted or misattached[at])
            if turn == 0 or verdict.decision.entails:
                verdicts[at] = verdict
    return verdicts


def _search(
    decider: Decider, claims: list[Assertion], sources: Sources
) -> Iterator[tuple[list[Stretch], bool]]:
    """For each claim, the stretches to try, and whether the sources attach its particulars elsewhere."""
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
    for claim, places in zip(words, shortlists, strict=True):
        near = {place: next(found) for place in places}
        yield (
            likeliest_stretches(sources, claim, {place: overlap.shares for place, overlap in near.items()}),
            is_misattached(claim, [(sources.sentences[place], overlap) for place, overlap in near.items()]),
        )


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
