"""Statements for yes/no questions, and for those that offer a choice."""

from collections.abc import Sequence

from qa_rte.questions.frames import Frame
from qa_rte.questions.heads import Head
from qa_rte.questions.rewrite import AnswerType
from qa_rte.questions.rules import rules
from qa_rte.questions.tokens import PAUSES, Token, folded_words, trimmed


def whether(claim: list[Token]) -> Frame:
    phrases = rules().phrases
    claim = trimmed(claim[phrases["claim_openers"].opening(folded_words(claim)) :]) or claim
    claim = trimmed(claim[: len(claim) - phrases["claim_tags"].ending(folded_words(claim))]) or claim
    start = _options_start(claim)
    for position in range(1, len(claim) - 1):  # أم أنه ... only restates the denial
        if claim[position].among("alternative") and claim[position + 1].among("subordinators"):
            return Frame(Head(AnswerType.YES_NO), trimmed(claim[:position]))
    if start:
        return Frame(Head(AnswerType.ENTITY), trimmed(claim[:start]), options=_options(claim[start:]))
    return Frame(Head(AnswerType.YES_NO), claim)


def either(rest: list[Token]) -> Frame:
    start = _options_start(rest) or len(rest)
    return Frame(Head(AnswerType.ENTITY), after=trimmed(rest[:start]), options=_options(rest[start:]))


def _options_start(tokens: Sequence[Token]) -> int:
    """Where "A أم B" starts, or 0. Without a pause, A is taken to be as long as B."""
    for position in range(len(tokens) - 2, 1, -1):
        # أم is also "mother": أم كلثوم follows a verb or a preposition, and an option follows its like.
        left, right = tokens[position - 1], tokens[position + 1]
        if (
            tokens[position].among("alternative")
            and not right.among("after_umm")
            and not left.among("pronouns")
        ):
            pause = next((i + 1 for i in range(position - 2, 0, -1) if tokens[i].word in PAUSES), 0)
            return pause or max(1, 2 * position + 1 - len(tokens))
    return 0


def _options(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if not token.among("alternative")]
