"""Decide whether a passage supports a short answer."""

from dataclasses import replace

from qa_rte.decisions import Decider
from qa_rte.results import Decision


def validate(decider: Decider, question: str, options: list[str], passage: str) -> Decision:
    """The decision for the best supported option; the first of equals."""
    rewrite = decider.pipeline.rewriter.rewrite(question, "question")
    decisions = decider.decide([(passage, rewrite.fill(option)) for option in options], "statement")
    decision, option = max(zip(decisions, options, strict=True), key=lambda pair: pair[0].score)
    return replace(decision, answer=option if decision.entails else None)
