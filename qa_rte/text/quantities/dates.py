"""Read days, months, years, decades, centuries and weekdays."""

from dataclasses import replace

from qa_rte.text.quantities.amounts import read_unit
from qa_rte.text.quantities.calendars import LAST_HIJRI_YEAR, interval
from qa_rte.text.quantities.numbers import read_integer, read_number, read_ordinal
from qa_rte.text.quantities.quantity import BARE_YEARS, Era, Kind, Quantity, WrittenDate
from qa_rte.text.quantities.vocabulary import Word, Words, listed, vocabulary

_USUAL_CENTURY = 1900
_LAST_YEAR = 9999
_CUE_REACH = 4


def read_date(words: Words, first: int) -> Quantity | None:
    """The date that starts at `first`."""
    tables = vocabulary()
    word = words[first]
    if word.is_digits:
        return (
            _read_numeric(words, first) or _read_day_and_month(words, first) or _read_lone_year(words, first)
        )
    if word.bare in listed("year"):
        found = _read_year(words, first)
        is_rate = words[first - 1].bare in listed("each")
        return dated(first, found[2], WrittenDate(found[0], era=found[1])) if found and not is_rate else None
    if word.bare in tables.periods:
        return _read_period(words, first)
    if word.bare in tables.decades:
        return _read_decade(words, first)
    if word.bare in tables.weekdays:
        return _read_weekday(words, first)
    return _read_day_and_month(words, first)


def dated(first: int, last: int, written: WrittenDate, *, is_ambiguous: bool = False) -> Quantity:
    """The quantity for a written date."""
    if written.era is Era.HIJRI and written.year is not None and not 0 < written.year <= LAST_HIJRI_YEAR:
        # As in رمضان 2020: the year is Gregorian, and only the year can be placed.
        written = WrittenDate(written.year, years=written.years)
    low, high = interval(written)
    value = 0.0 if written.year is None else low
    return Quantity(first, last, Kind.DATE, "date", value, low, high, date=written, is_ambiguous=is_ambiguous)


def _read_era(words: Words, first: int) -> tuple[Era, int]:
    found = vocabulary().eras.starting(words, first)
    return found if found and words[first].is_plain else (Era.UNMARKED, first)


def _read_year(words: Words, first: int) -> tuple[int, Era, int] | None:
    """A year where one is expected, with or without عام before it."""
    is_announced = words[first].bare in listed("year")
    start = first + is_announced
    year, last = read_integer(words, start), start + 1
    if is_announced and not words[start].is_digits and words[start].is_plain:
        number = read_ordinal(words, start) or read_number(words, start)
        if number and not number.vague_high and 1 <= number.value <= _LAST_YEAR and number.value % 1 == 0:
            year, last = int(number.value), number.last
    if not year:
        return None
    era, end = _read_era(words, last)
    if era is Era.UNMARKED:
        unit = read_unit(words, last)
        is_amount = (unit and not words[last].is_definite) or words[last].text in vocabulary().scales
        is_short = year < 100 and not (
            is_announced and words[start].is_digits and not words[first].is_definite
        )
        if is_short or (is_amount and year not in BARE_YEARS) or year > 3000:
            return None
    return year, era, end


def _read_lone_year(words: Words, first: int) -> Quantity | None:
    """A year in digits that neither عام nor a month announces."""
    year = read_integer(words, first)
    if not year:
        return None
    era, last = _read_era(words, first + 1)
    unit = read_unit(words, first + 1)
    previous, following = words[first - 1], words[first + 1]
    follows_time_word = previous.bare in listed("before_time")
    if era is not Era.UNMARKED:
        is_year = not unit or (unit[1] == last and _is_year_not_metres(words, first, year))
        return dated(first, last, WrittenDate(year, era=era)) if is_year else None
    if (
        year not in BARE_YEARS
        or (unit and not following.is_definite)
        or previous.text in listed("before_number")
    ):
        return None
    number = read_number(words, first)
    if number is None or number.last > first + 1:
        return None
    is_likely = year % 100 != 0 and (year > _USUAL_CENTURY or not _may_be_counted(following))
    if follows_time_word or is_likely:
        return dated(first, last, WrittenDate(year), is_ambiguous=True)
    return None


def _is_year_not_metres(words: Words, first: int, year: int) -> bool:
    before = [words[index].bare for index in range(first - _CUE_REACH, first)]
    if not listed("lengths").isdisjoint(before):
        return False
    return (
        year in BARE_YEARS or before[-1] in listed("before_time") or not listed("dating").isdisjoint(before)
    )


def _read_numeric(words: Words, first: int) -> Quantity | None:
    """25/5/1946, 1946-05-25 or 25.5.1946. The day comes before the month unless it cannot."""
    separator = words[first + 1].text
    if separator in ("/", "-", "\\") and words[first + 3].text == separator:
        parts, last = [words[first + offset].text for offset in (0, 2, 4)], first + 5
    else:
        parts, last = words[first].text.split(".", 3), first + 1
    if len(parts) != 3 or not all(part.isascii() and part.isdigit() and len(part) <= 4 for part in parts):
        return None
    if len(parts[0]) > 2:
        parts.reverse()
    day, month, year = map(int, parts)
    if month > 12:
        day, month = month, day
    if not (1 <= day <= 31 and 1 <= month <= 12 and year >= 100):
        return None
    era, last = _read_era(words, last)
    return dated(first, last, WrittenDate(year, month, day, era))


def _read_day_and_month(words: Words, first: int) -> Quantity | None:
    if not words.has_month:
        return None
    day, start = _read_day(words, first)
    found = _read_month(words, start)
    if found is None or (day and not words[start].is_plain):
        return None
    month, is_hijri, last = found
    if not day and words[last + 1].text in (",", "،") and 1 <= (read_integer(words, last) or 0) <= 31:
        day, last = read_integer(words, last), last + 1
    year = _read_year_of_month(words, last)
    if not (day or year or last > start + 1) and not _is_month_alone(words, start):
        return None
    if year is None:
        return dated(first, last, WrittenDate(None, month, day, Era.HIJRI if is_hijri else Era.UNMARKED))
    number, era, last = year
    if era is not Era.UNMARKED and is_hijri != (era is Era.HIJRI):
        return dated(first, last, WrittenDate(number, era=era))
    return dated(first, last, WrittenDate(number, month, day, Era.HIJRI if is_hijri else era))


def _read_year_of_month(words: Words, first: int) -> tuple[int, Era, int] | None:
    start = first + (words[first].text in listed("before_year"))
    year = None if words[start].has_and else _read_year(words, start)
    if year and words[start].is_digits and year[1] is Era.UNMARKED and year[0] not in BARE_YEARS:
        return None if start > first or _may_be_counted(words[start + 1]) else year
    return year


def _may_be_counted(word: Word) -> bool:
    """Whether a word could be the noun that the number before it counts."""
    is_cut_off = word.text.startswith("و") or word.text in listed("particles")
    return word.text.isalpha() and not (word.is_definite or is_cut_off)


def _read_day(words: Words, first: int) -> tuple[int | None, int]:
    """A day of the month, and where the month's name would start."""
    day, last = read_integer(words, first), first + 1
    if day is None and (ordinal := read_ordinal(words, first)):
        day, last = int(ordinal.value), ordinal.last
    if not day or day > 31:
        return None, first
    last += words[last].text in listed("of") or words[last].text in ("/", "-")
    return day, last + (words[last].text in listed("month"))


def _read_month(words: Words, first: int) -> tuple[int, bool, int] | None:
    """The month, whether it is Hijri, and its end, past a second name: مايو/أيار, أيار (مايو)."""
    tables = vocabulary()
    if hijri := tables.hijri_months.starting(words, first):
        return hijri[0], True, hijri[1]
    found = tables.months.starting(words, first)
    if found is None or words[first].is_definite:
        return None
    month, last = found
    mark = words[last].text
    again = tables.months.starting(words, last + (mark in ("/", "(", "-", "\\")))
    if again and again[0] == month:
        last = again[1] + (mark == "(" and words[again[1]].text == ")")
    return month, False, last


def _is_month_alone(words: Words, index: int) -> bool:
    if words[index].bare not in listed("doubtful_months"):
        return True
    return not words[index].is_definite and (
        words[index - 1].bare in listed("before_time") or words[index + 1].text in listed("after_month")
    )


def _read_period(words: Words, first: int) -> Quantity | None:
    """القرن العشرون, القرن 20 or الألفية الثالثة."""
    years = vocabulary().periods[words[first].bare]
    count, last = read_integer(words, first + 1), first + 2
    if count is None and (ordinal := read_ordinal(words, first + 1)):
        count, last = int(ordinal.value), ordinal.last
    if not count or count * years > _LAST_YEAR:
        return None
    era, last = _read_era(words, last)
    # Writers disagree on whether 1900 opens the twentieth century, so it lies in both.
    start = max(1, (count - 1) * years)
    return dated(first, last, WrittenDate(start, era=era, years=count * years - start + 1))


def _read_decade(words: Words, first: int) -> Quantity | None:
    """الأربعينيات, of the twentieth century unless another follows."""
    start = first + 1 + (words[first + 1].text in listed("of"))
    if words[start].text in listed("age"):
        return None
    decade = WrittenDate(_USUAL_CENTURY + vocabulary().decades[words[first].bare], years=10)
    century = _read_period(words, start) if words[start].bare in vocabulary().periods else None
    if century and century.date and century.date.year and decade.year:
        year = century.date.year // 100 * 100 + decade.year - _USUAL_CENTURY
        return dated(first, century.last, replace(decade, year=year, era=century.date.era))
    return dated(first, first + 1, decade)


def _read_weekday(words: Words, first: int) -> Quantity | None:
    tables = vocabulary()
    day = float(tables.weekdays[words[first].bare])
    is_number = words[first].bare[2:] in tables.cardinals and (
        words[first - 1].bare in listed("not_before_monday") or words[first + 1].text in tables.cardinals
    )
    return None if is_number else Quantity(first, first + 1, Kind.DATE, "weekday", day, day, day)
