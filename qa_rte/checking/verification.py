"""Check each claim of a response against its sources."""

from qa_rte.decisions import Decider
from qa_rte.results import Claim, Verification
from qa_rte.text.normalize import OffsetMap, clean
from qa_rte.text.sentences import sentence_spans


def verify(decider: Decider, response: str, sources: list[str]) -> Verification:
    offsets = OffsetMap(response)
    claims = []
    for span in sentence_spans(clean(response)):
        start, end = offsets.span(*span)
        decisions = decider.decide([(source, response[start:end]) for source in sources or [""]], "statement")
        best = max(range(len(decisions)), key=lambda index: decisions[index].score)
        source = best if decisions[best].evidence else None
        claims.append(Claim(response[start:end], start, end, decisions[best], source))
    return Verification(bool(claims) and all(claim.decision.entails for claim in claims), claims)
