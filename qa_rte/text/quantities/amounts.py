"""Read counts, ordinals, percentages and measures."""

from qa_rte.text.quantities.numbers import Number, after_and, read_integer, read_number, read_ordinal
from qa_rte.text.quantities.quantity import BARE_YEARS, Bound, Kind, Quantity, Unit
from qa_rte.text.quantities.vocabulary import Words, listed, vocabulary

_POWERS = {2: "area", 3: "volume"}
_PERCENT = Unit("percent", 1)
# A figure with a scale word is taken to be rounded by no more than this share.
_ROUNDING = 0.03


def read_amount(words: Words, first: int) -> Quantity | None:
    """The count, ordinal, percentage or measure that starts at `first`."""
    if ordinal := read_ordinal(words, first):
        if words[ordinal.last].text in listed("not_after_ordinal"):
            return None
        value = float(ordinal.value)
        return Quantity(first, ordinal.last, Kind.ORDINAL, "ordinal", value, value, value)
    found = _read_number_and_unit(words, first)
    if found is None:
        return None
    number, unit = found
    if unit:
        number = _with_smaller_parts(words, number, unit)
    elif words[first - 1].text in listed("before_number") and not words[first - 2].is_digits:
        first -= 1
        unit = (read_unit(words, first) or (None,))[0]
    elif _is_another_word(words, first, number):
        return None
    elif number.is_fraction:
        number, unit = Number(100 * number.value, number.last), _PERCENT
    return amount(first, *_with_sign(words, first, number, unit), unit)


def amount(first: int, signs: int, number: Number, unit: Unit | None) -> Quantity:
    """The quantity for a number in a unit. `signs` tokens before `first` belong to it."""
    low, high = float(number.value), float(number.vague_high or number.value)
    kind, dimension = Kind.COUNT, "count"
    if unit:
        low, high = unit.to_base(low), unit.to_base(high)
        kind, dimension = Kind.PERCENT if unit.dimension == "percent" else Kind.MEASURE, unit.dimension
    bound = Bound.VAGUE if number.vague_high else Bound.EXACT
    rounding = _ROUNDING * abs(low) if number.scale > 1 else 0.0
    return Quantity(
        first - signs, number.last, kind, dimension, low, low, high, bound, unit, rounding=rounding
    )


def read_unit(words: Words, first: int) -> tuple[Unit, int] | None:
    """The unit that starts at `first`, and where it ends."""
    found = vocabulary().units.starting(words, first)
    return _derived(words, *found) if found and words[first].is_plain else None


def _derived(words: Words, unit: Unit, last: int) -> tuple[Unit, int]:
    """Turn a length into an area, a volume or a speed if the words after it say so."""
    if unit.dimension != "length":
        return unit, last
    tables = vocabulary()
    if power := tables.powers.starting(words, last):
        return Unit(_POWERS[power[0]], unit.size ** power[0], is_rough=unit.is_rough), power[1]
    has_per = words[last].text in listed("per")
    time = tables.units.starting(words, last + has_per)
    if time and time[0].dimension == "duration" and time[0].size <= 3600:
        word = words[last + has_per]
        if has_per or (word.has_preposition and word.is_definite):
            return Unit("speed", unit.size / time[0].size, is_rough=True), time[1]
    return unit, last


def _read_number_and_unit(words: Words, first: int) -> tuple[Number, Unit | None] | None:
    number = read_number(words, first)
    if number is None:
        return _read_counted_unit(words, first)
    start = number.last + bool(number.vague_high and words[number.last].text in listed("of"))
    found = read_unit(words, start)
    takes_article = number.vague_high or number.is_fraction or words[first].is_definite
    # 4 ملايين عام 2020 is no span of years.
    opens_date = (
        found and words[start].bare in listed("year") and read_integer(words, start + 1) in BARE_YEARS
    )
    if found is None or opens_date or (words[start].is_definite and not takes_article):
        return number, None
    return number._replace(last=found[1]), found[0]


def _read_counted_unit(words: Words, first: int) -> tuple[Number, Unit] | None:
    """A unit that is its own number: ساعتين, عام واحد, لمدة شهر, متر ونصف."""
    tables = vocabulary()
    word = words[first]
    if unit := tables.dual_units.get(word.bare):
        if word.is_definite and (words[first + 1].is_digits or read_ordinal(words, first + 1)):
            return None
        unit, last = _derived(words, unit, first + 1)
        return Number(2, last + (tables.cardinals.get(words[last].text) == 2)), unit
    if word.is_definite or not (unit := tables.single_units.get(word.bare)):
        return None
    unit, last = _derived(words, unit, first + 1)
    following = words[last]
    if following.text in listed("after_single_unit"):
        return Number(1, last + 1), unit
    has_fraction = following.has_and and following.bare in tables.fractions
    is_introduced = words[first - 1].bare in listed("before_single_unit") or tables.bounds_before.ending(
        words, first
    )
    stands_alone = not following.text.isalnum() or following.text in listed("particles") or following.has_and
    return (Number(1, last), unit) if has_fraction or (is_introduced and stands_alone) else None


def _with_smaller_parts(words: Words, number: Number, unit: Unit) -> Number:
    """Add what follows in ساعتان ونصف and in 3 ساعات و20 دقيقة."""
    size = unit.size
    while not number.vague_high and (start := after_and(words, number.last)) is not None:
        found = _read_number_and_unit(words, start)
        if found is None:
            break
        part, part_unit = found
        if part.is_fraction and (part_unit == unit or (not part_unit and not words[part.last].is_definite)):
            return number._replace(value=number.value + part.value * size / unit.size, last=part.last)
        if not part_unit or part_unit.dimension != unit.dimension or part.value * part_unit.size >= size:
            break
        if part_unit.size >= size or part.vague_high:
            break
        size = part_unit.size
        number = number._replace(value=number.value + part.value * size / unit.size, last=part.last)
    return number


def _with_sign(words: Words, first: int, number: Number, unit: Unit | None) -> tuple[int, Number]:
    """The count of sign tokens before the number, and the signed number."""
    if number.vague_high:
        return 0, number
    if below := vocabulary().below_zero.starting(words, number.last):
        return 0, number._replace(value=-number.value, last=below[1])
    sign, before = words[first - 1], words[first - 2]
    # A dash is far more often punctuation or a range than a minus.
    is_minus = (
        sign.text in listed("dashes")
        and words[first].is_digits
        and not before.is_digits
        and (
            (unit is not None and unit.dimension == "temperature")
            or before.bare in listed("before_minus_sign")
            or not (before.text or words[number.last].text)
        )
    )
    if is_minus or sign.bare in listed("minus"):
        return 1, number._replace(value=-number.value)
    return 0, number


def _is_another_word(words: Words, first: int, number: Number) -> bool:
    """Whether a lone number word with no unit has one of its other senses here."""
    word, following, previous = words[first], words[number.last], words[first - 1]
    if word.is_digits or number.last > first + 1:
        return False
    if word.bare in listed("doubtful") or word.bare in listed("few"):
        return word.bare not in listed("few") and not vocabulary().bounds_before.ending(words, first)
    if number.is_fraction:
        return following.text in listed("not_after_fraction")
    if number.value == 1:
        return (
            word.is_definite or following.text in listed("not_after_one") or previous.bare in listed("each")
        )
    if word.bare in listed("also_verb") and not (
        word.has_preposition or vocabulary().bounds_before.ending(words, first)
    ):
        opens_clause = word.has_and or not previous.text.isalnum() or previous.bare in listed("before_verb")
        has_object = following.is_definite or following.is_digits or following.text.endswith(("ا", "ات"))
        return opens_clause or has_object or following.text in listed("authored") or word.text.endswith("ا")
    return False
