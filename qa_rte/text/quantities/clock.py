"""Read the time of day."""

from qa_rte.text.quantities.amounts import read_unit
from qa_rte.text.quantities.numbers import after_and, read_integer, read_number, read_ordinal
from qa_rte.text.quantities.quantity import Kind, Quantity
from qa_rte.text.quantities.vocabulary import Words, listed, vocabulary


def read_clock(words: Words, first: int) -> Quantity | None:
    """14:30, الساعة الثانية والنصف, or 5 مساء."""
    if not words.has_clock:
        return None
    is_announced = words[first].is_definite and words[first].bare in listed("hour")
    start = first + is_announced
    found = _read_hours(words, start)
    if found is None:
        return None
    hours, last = found
    has_colon = words[start + 1].text == ":" and last > start + 1
    half = vocabulary().halves_of_day.starting(words, last + (words[last].text in listed("of")))
    if words[last].bare in listed("night"):
        half = (12 if 6 <= hours < 12 else 0), last + 1
    if half and not (is_announced or has_colon or words[last].text in listed("clock_adverbs")):
        return None
    if half:
        hours, last = hours if hours >= 13 else hours % 12 + half[0], half[1]
    elif not (is_announced or has_colon):
        return None
    is_ambiguous = not half and 1 <= hours < 13 and not words[start].text.startswith("0")
    return Quantity(first, last, Kind.DATE, "clock", hours, hours, hours, is_ambiguous=is_ambiguous)


def _read_hours(words: Words, first: int) -> tuple[float, int] | None:
    hour, last = read_integer(words, first), first + 1
    if hour is not None and words[last].text == ":":
        minutes = read_integer(words, last + 1)
        if hour < 24 and minutes is not None and minutes < 60 and len(words[last + 1].text) == 2:
            has_seconds = words[last + 2].text == ":" and words[last + 3].is_digits
            return hour + minutes / 60, last + 2 + 2 * has_seconds
    if words[first].text in listed("one_oclock"):
        hour = 1
    elif hour is None and (number := read_ordinal(words, first)):
        hour, last = int(number.value), number.last
    elif hour is None:
        hour = vocabulary().cardinals.get(words[first].text)
    if hour is None or hour > 24:
        return None
    sign = -1 if words[last].text in listed("less") else 1
    start = last + 1 if sign < 0 else after_and(words, last)
    if start is not None and (part := read_number(words, start)):
        if part.is_fraction:
            return hour + sign * part.value, part.last
        unit = read_unit(words, part.last)
        if unit and unit[0].size == 60 and part.value < 60:
            return hour + sign * part.value / 60, unit[1]
    return float(hour), last
