"""Widen a quantity by the words around it: أكثر من, على الأقل, نحو, بين .. و, من .. إلى."""

import math
from dataclasses import replace

from qa_rte.text.quantities.amounts import amount
from qa_rte.text.quantities.calendars import DAY
from qa_rte.text.quantities.dates import dated
from qa_rte.text.quantities.numbers import Number, after_and, read_integer, read_number
from qa_rte.text.quantities.quantity import Bound, Era, Kind, Quantity
from qa_rte.text.quantities.vocabulary import Words, listed, vocabulary

_ABOUT_SHARE = 0.1
_ABOUT_YEARS = 5
_VERB_REACH = 5
_PREPOSITION_REACH = 8
_CHANGE_REACH = 8
_NEGATED = {Bound.MORE_THAN: Bound.AT_MOST, Bound.LESS_THAN: Bound.AT_LEAST}


def with_bound(words: Words, quantity: Quantity, floor: int) -> Quantity:
    """Apply the bound that stands beside a quantity. Tokens before `floor` belong to another."""
    if quantity.bound is not Bound.EXACT or quantity.kind is Kind.ORDINAL:
        return quantity
    tables = vocabulary()
    first, last = quantity.first, quantity.last
    if quantity.kind is Kind.DATE:
        bound = tables.date_bounds.get(words[first - 1].bare)
        if bound and quantity.date and quantity.date.year and first > floor:
            return _widened(quantity, bound, first - 1, last)
        return quantity
    start = first - (words[first - 1].text in listed("clitics"))
    before = tables.bounds_before.ending(words, start)
    if before and before[1] >= floor:
        bound, start = before
        if bound in _NEGATED and words[start - 1].bare in listed("negators"):
            return _widened(quantity, _NEGATED[bound], start - 1, last)
        return _widened(quantity, bound, start, last)
    if bound := _bound_of_verb(words, first, floor):
        return _widened(quantity, bound, first, last)
    # The counted noun may come first: خمسة أشخاص على الأقل.
    for gap in range(3 if quantity.kind is Kind.COUNT else 1):
        if after := tables.bounds_after.starting(words, last + gap):
            return _widened(quantity, after[0], first, last if gap else after[1])
        if not words[last + gap].text.isalpha() or words[last + gap].bare in tables.number_words:
            break
    return quantity


def as_range(words: Words, start: Quantity, end: Quantity) -> Quantity | None:
    """The range that two neighbouring quantities make, if they make one."""
    if end.first - start.last > 1 or start.ends or Bound.VAGUE in (start.bound, end.bound):
        return None
    opener, link = words[start.first - 1].bare, words[start.last].text if end.first > start.last else ""
    is_between = opener in listed("between") and after_and(words, start.last) == end.first
    is_dashed = link in listed("dashes")
    if not (is_between or is_dashed or link in listed("to")):
        return None
    if not (is_between or is_dashed) and start.kind is not Kind.DATE and _follows_change(words, start.first):
        return None
    start, end = _sharing(words, start, end)
    if start.dimension != end.dimension or start.kind is Kind.ORDINAL or not start.high < end.low:
        return None
    # A dash between small bare numbers is a score or a code.
    if is_dashed and end.kind is Kind.COUNT and end.value < 10 and opener not in listed("between"):
        return None
    first = start.first - (opener in listed("between") or opener in listed("from"))
    return replace(
        end,
        first=first,
        value=start.value,
        low=start.low,
        bound=Bound.RANGE,
        ends=(start, end),
        is_ambiguous=False,
    )


def _sharing(words: Words, start: Quantity, end: Quantity) -> tuple[Quantity, Quantity]:
    """Give each end what only the other spells out: من 5 إلى 10 ملايين دولار, بين عامي 750 و800 م."""
    if start.date and start.date.year and end.kind is Kind.COUNT and (year := read_integer(words, end.first)):
        if len(words[end.first].text) == len(str(start.date.year)) and end.last == end.first + 1:
            end = dated(end.first, end.last, replace(start.date, year=year, month=None, day=None))
        return start, end
    if end.date and end.date.year:
        if start.date and start.date.year is None:
            start = dated(start.first, start.last, replace(start.date, year=end.date.year, era=end.date.era))
        elif start.date and start.date.era is Era.UNMARKED and end.date.era is not Era.UNMARKED:
            start = dated(start.first, start.last, replace(start.date, era=end.date.era))
        elif start.kind is Kind.COUNT and (number := read_integer(words, start.first)):
            if end.date.day and number <= 31:
                start = dated(start.first, start.last, replace(end.date, day=number))
            elif end.date.era is not Era.UNMARKED or number >= 1000:
                start = dated(start.first, start.last, replace(end.date, year=number, month=None, day=None))
        return start, end
    if start.kind is Kind.COUNT and end.kind in (Kind.COUNT, Kind.MEASURE, Kind.PERCENT):
        written = read_number(words, end.first)
        scale = written.scale if written and start.value * written.scale < written.value else 1
        start = amount(start.first, 0, Number(start.value * scale, start.last), end.unit)
    return start, end


def _follows_change(words: Words, first: int) -> bool:
    return any(words[index].bare in listed("changes") for index in range(first - _CHANGE_REACH, first))


def _bound_of_verb(words: Words, first: int, floor: int) -> Bound | None:
    """The bound in لا يزيد وزن الحقيبة عن 20 and تجاوز عدد السكان مليونا."""
    has_preposition = words[first - 1].text in listed("bound_prepositions")
    if words[first].has_preposition:
        return None
    # A verb that its own preposition ties to the number may stand further off.
    reach = _PREPOSITION_REACH if has_preposition else _VERB_REACH
    for index in range(first - 1 - has_preposition, max(floor, first - reach - 1) - 1, -1):
        word = words[index]
        if bound := vocabulary().bounding_verbs.get(word.bare):
            if has_preposition != (word.bare in listed("verbs_with_preposition")):
                return None
            return _NEGATED.get(bound, bound) if words[index - 1].bare in listed("negators") else bound
        if has_preposition and word.text in listed("within_subject"):
            continue
        if not word.text.isalpha() or word.text in listed("particles") or word.text in listed("clitics"):
            break
    return None


def _widened(quantity: Quantity, bound: Bound, first: int, last: int) -> Quantity:
    low, high = quantity.low, quantity.high
    is_date = quantity.kind is Kind.DATE
    if bound is Bound.ABOUT:
        size = abs(quantity.unit.from_base(low) * quantity.unit.size) if quantity.unit else abs(low)
        margin = _ABOUT_YEARS if is_date else _ABOUT_SHARE * size
        low, high = low - margin, high + margin
    elif bound in (Bound.MORE_THAN, Bound.AT_LEAST):
        low, high = high + (DAY if is_date else 0), math.inf
    else:
        low, high = -math.inf, low - (DAY if is_date else 0)
    return replace(quantity, first=first, last=last, low=low, high=high, bound=bound, is_ambiguous=False)
