"""A statement as tokens around its slot."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from qa_rte.questions.grammar import (
    copula_for,
)
from qa_rte.questions.heads import Head
from qa_rte.questions.rewrite import AnswerType
from qa_rte.questions.rules import rules
from qa_rte.questions.tokens import Token, trimmed


@dataclass(frozen=True)
class Frame:
    """A statement's tokens around its slot, named as in `Slot`."""

    head: Head
    before: list[Token] = field(default_factory=list)
    preposition: list[Token] = field(default_factory=list)
    noun: list[Token] = field(default_factory=list)
    unit: list[Token] = field(default_factory=list)
    after: list[Token] = field(default_factory=list)
    options: list[Token] = field(default_factory=list)  # to be matched, though the slot replaces them


def equation(head: Head, phrase: list[Token], pronoun: Token | None = None) -> Frame:
    """X هو <slot>."""
    copula = copula_for(phrase, pronoun)
    if head.answer_type is AnswerType.DEFINITION:
        phrase = without_meaning_words(phrase)
    elif head.focus is not None and head.focus is not phrase[0] and phrase[0].among("transparent"):
        phrase = [phrase[0].unmatched(), *phrase[1:]]
    return Frame(head, [*phrase, copula])


def without_meaning_words(phrase: Sequence[Token]) -> list[Token]:
    """In معنى كلمة X, a candidate need only match X."""
    about = rules().words["meaning"] | rules().words["mention"] | rules().words["meaning_verbs"]
    count = 0
    while count + 1 < len(phrase) and phrase[count].bare in about:
        count += 1
    return [*(token.unmatched() for token in phrase[:count]), *phrase[count:]]


def with_clause_last(frame: Frame) -> Frame:
    """Put the slot before a closing clause: كان عمره <عدد> حين قتل."""
    before = frame.before
    start = next((i for i in range(2, len(before)) if before[i].among("clause_openers")), 0)
    if (
        not start
        or frame.after
        or before[-1].among("pronouns")
        or frame.head.answer_type is AnswerType.YES_NO
    ):
        return frame
    return replace(frame, before=trimmed(before[:start]), after=before[start:])
