"""Statements for كم."""

from qa_rte.lexicon.pos import Pos
from qa_rte.questions.asking import Ask
from qa_rte.questions.frames import Frame, equation
from qa_rte.questions.grammar import may_be_verb, points_back, split_pronoun
from qa_rte.questions.heads import Head, is_measure, measure
from qa_rte.questions.rewrite import AnswerType
from qa_rte.questions.rules import rules
from qa_rte.questions.tokens import Token, folded_words, trimmed
from qa_rte.text.quantities import find_quantities


def how_many(ask: Ask) -> Frame:
    pronoun, rest = split_pronoun(ask.rest)
    price = Head(AnswerType.NUMBER, None, "money" if folded_words(ask.preposition) == ["ب"] else None)
    if not rest:
        return Frame(price, preposition=ask.preposition)
    first = rest[0]
    if first.among("partitive") and len(rest) > 1:
        return _counted(ask, rest[1], trimmed(rest[2:]), partitive=first)
    if (is_measure(first) and first.folded not in rules().measure_verbs) or first.is_definite or pronoun:
        if ask.preposition:
            return Frame(measure(rest) if is_measure(first) else price, rest, ask.preposition)
        return equation(measure(rest), rest, pronoun)
    if (
        first.is_verb
        or first.folded in rules().measure_verbs
        or first.among("copulas")
        or first.among("preverbs")
    ):
        measured = next((i for i, token in enumerate(rest[:4]) if i and is_measure(token)), 0)
        head = measure(rest[measured:]) if measured else price
        if not measured and first.folded in rules().measure_verbs:
            head = Head(AnswerType.NUMBER, None, rules().measure_verbs[first.folded])
        return Frame(head, rest, ask.preposition)
    if price.dimension and not _unit_dimension(first) and len(rest) < 3:  # بكام تذكرة القطار
        return Frame(price, rest, ask.preposition)
    return _counted(ask, first, trimmed(rest[1:]))


def _counted(ask: Ask, noun: Token, rest: list[Token], partitive: Token | None = None) -> Frame:
    """كم سورة في القرآن: the noun follows the slot, with its adjectives."""
    for word_list, dimension in (("time_itself", "duration"), ("money_itself", "money")):
        if noun.bare in rules().words[word_list]:
            return Frame(Head(AnswerType.NUMBER, None, dimension), rest, ask.preposition)
    head = Head(AnswerType.NUMBER, noun, _unit_dimension(noun))
    unit = [partitive.unmatched(), noun] if partitive and noun.is_definite else [noun]
    while (
        rest and rest[0].reading.pos == Pos.ADJ and rest[0].is_definite == noun.is_definite and len(rest) > 1
    ):
        unit, rest = [*unit, rest[0]], rest[1:]
    if len(rest) > 2 and rest[0].among("partitive") and rest[1].is_definite:  # كم نوعا من الطيور
        unit, rest = unit + rest[:2], rest[2:]
    if not ask.preposition and rest and may_be_verb(rest[0]) and points_back(rest):
        return Frame(head, unit=unit, after=rest)
    return Frame(head, rest, ask.preposition, unit=unit)


def _unit_dimension(noun: Token) -> str | None:
    found = find_quantities(["3", noun.word])
    if not found or found[0].unit is None:
        return None
    return "money" if found[0].dimension.startswith("currency") else found[0].dimension
