"""Read a number, in digits or in words."""

import math
import re
from typing import NamedTuple

from qa_rte.text.quantities.vocabulary import Words, listed, vocabulary

_MOST_DIGITS = 30
_LARGEST_SCALE = 1e18
_COMMA_GROUPS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?")
_POINT_GROUPS = re.compile(r"[1-9][0-9]{0,2}(?:(?:\.[0-9]{3}){2,}|(?:\.[0-9]{3})+,[0-9]+)")
_DECIMAL = re.compile(r"[0-9]+(?:\.[0-9]+|,[0-9]{1,3})?")
_FRACTION_SLASH = "\u2044"


class Number(NamedTuple):
    value: float
    last: int
    # The largest of ألف, مليون ... in it.
    scale: float = 1.0
    # The upper limit of a vague amount such as مئات, whose lower limit is `value`.
    vague_high: float | None = None
    is_fraction: bool = False


def read_number(words: Words, first: int) -> Number | None:
    """The number that starts at `first`: terms of falling scale, joined by و."""
    number = _read_term(words, first)
    if number is None or number.vague_high or number.is_fraction:
        return number
    value, last, scale = number.value, number.last, number.scale
    while (start := after_and(words, last)) is not None and (term := _read_term(words, start)):
        if term.is_fraction and words[term.last].is_definite <= (scale > 1):
            return Number(value + term.value * scale, term.last, number.scale)
        if scale == 1 or term.vague_high or term.value >= scale:
            break
        value, last, scale = value + term.value, term.last, term.scale
    return Number(value, last, number.scale)


def read_ordinal(words: Words, first: int) -> Number | None:
    """الثالث, الثالث عشر, الثالث والعشرون, العشرون or الـ20."""
    tables = vocabulary()
    word, following = words[first], words[first + 1]
    if word.text in listed("article") and (value := read_integer(words, first + 1)):
        return Number(value, first + 2)
    after = tables.cardinals.get(following.bare, 0)
    has_tens = following.has_and and following.is_definite and 20 <= after <= 90
    cardinal = tables.cardinals.get(word.bare, 0) if word.is_definite else 0
    value = 1 if cardinal == 1 and has_tens else tables.ordinals.get(word.bare)
    if value is None:
        return Number(cardinal, first + 1) if 20 <= cardinal <= 90 else None
    if value < 10 and (has_tens or (after == 10 and following.text == following.bare)):
        return Number(value + after, first + 2)
    return None if word.bare in listed("only_in_compounds") else Number(value, first + 1)


def read_integer(words: Words, index: int) -> int | None:
    """A token of up to four digits and nothing else, as days and years are written."""
    text = words[index].text
    return int(text) if len(text) <= 4 and text.isascii() and text.isdigit() else None


def after_and(words: Words, index: int) -> int | None:
    """Where the next word starts, if a و stands at `index`, alone or attached."""
    word = words[index]
    if word.text == "و":
        return index + 1
    return index if word.has_and and not word.has_preposition else None


def _read_term(words: Words, first: int) -> Number | None:
    """A number below a thousand, or any digits, with the scale words after it."""
    tables = vocabulary()
    bare = words[first].bare
    if words[first].is_digits:
        head = _read_digits(words, first)
    elif bare in tables.cardinals:
        head = _read_cardinal(words, first)
    elif bare in tables.fractions:
        head = Number(1 / tables.fractions[bare], first + 1, is_fraction=True)
    elif scale := tables.scales.get(bare):
        head = Number(scale, first + 1, scale)
    elif scale := tables.dual_scales.get(bare):
        head = Number(2 * scale, first + 1, scale)
    elif scale := tables.plural_scales.get(bare):
        # Tens of thousands are still thousands.
        next_scale = scale * (1000 if scale >= 1000 else 10)
        head = Number(2 * scale, first + 1, scale, vague_high=math.nextafter(next_scale, 0))
    else:
        head = Number(3, first + 1, vague_high=10) if bare in listed("few") else None
    return head and _with_scales(words, head)


def _with_scales(words: Words, number: Number) -> Number:
    tables = vocabulary()
    while True:
        index = number.last + bool(number.vague_high and words[number.last].text in listed("of"))
        word = words[index]
        scale = tables.scales.get(word.bare) or tables.plural_scales.get(word.bare, 0)
        takes_article = number.vague_high or number.is_fraction
        if scale <= max(number.scale, 100) or not word.is_plain or (word.is_definite and not takes_article):
            return number
        if number.scale * scale > _LARGEST_SCALE:
            return number
        high = number.vague_high and number.vague_high * scale
        number = Number(number.value * scale, index + 1, number.scale * scale, high)


def _read_digits(words: Words, first: int) -> Number | None:
    text, last = words[first].text, first + 1
    if len(text) <= 3 and text.isdigit():
        # Thousands set off by spaces.
        while len(words[last].text) == 3 and words[last].text.isdigit() and len(text) < _MOST_DIGITS:
            text, last = f"{text},{words[last].text}", last + 1
    value = _digits_value(text)
    if value is None:
        return None
    if fraction := _read_slashed(words, first):
        return Number(fraction, first + 3, is_fraction=True)
    if words[last + 1].text == _FRACTION_SLASH and (fraction := _read_slashed(words, last)):
        return Number(value + fraction, last + 3)
    return Number(value, last)


def _read_slashed(words: Words, first: int) -> float | None:
    if words[first + 1].text not in ("/", _FRACTION_SLASH):
        return None
    above, below = read_integer(words, first), read_integer(words, first + 2)
    return above / below if above and below and above < below <= 10 else None


def _digits_value(text: str) -> float | None:
    if len(text) > _MOST_DIGITS:
        return None
    if _COMMA_GROUPS.fullmatch(text):
        return float(text.replace(",", ""))
    if _POINT_GROUPS.fullmatch(text):
        return float(text.replace(".", "").replace(",", "."))
    return float(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else None


def _read_cardinal(words: Words, first: int) -> Number | None:
    tables = vocabulary()
    value, last = _read_below_hundred(words, first)
    following = words[last]
    if 3 <= value <= 9 and following.text == following.bare and tables.cardinals.get(following.bare) == 100:
        value, last = value * 100, last + 1
    start = after_and(words, last)
    if value >= 100 and start is not None and 0 < tables.cardinals.get(words[start].bare, 0) < 100:
        rest, last = _read_below_hundred(words, start)
        value += rest
    if last == first + 1 and words[first].bare in listed("only_in_compounds"):
        return None
    if parts := tables.plural_fractions.get(words[last].text):
        return Number(value / parts, last + 1, is_fraction=True)
    if words[last].text in listed("point") and words[last + 1].text in tables.cardinals:
        decimals, last = _read_below_hundred(words, last + 1)
        return Number(float(f"{value}.{decimals}"), last)
    return Number(value, last)


def _read_below_hundred(words: Words, first: int) -> tuple[int, int]:
    cardinals = vocabulary().cardinals
    value = cardinals[words[first].bare]
    if 0 < value < 10:
        if cardinals.get(words[first + 1].text) == 10:
            return value + 10, first + 2
        start = after_and(words, first + 1)
        if start is not None and 20 <= (tens := cardinals.get(words[start].bare, 0)) <= 90:
            return value + tens, start + 1
    return value, first + 1
