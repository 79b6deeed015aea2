"""Place Gregorian and Hijri dates on one line, measured in Gregorian years."""

import math
from datetime import date

from qa_rte.text.quantities.quantity import Era, WrittenDate

# Every month gets 31 places on the line, which keeps the order of days and needs no leap years.
DAY = 1 / 372
LAST_HIJRI_YEAR = 1600
_HIJRI_EPOCH = date(622, 7, 19).toordinal()
_GREGORIAN_REFORM = date(1582, 10, 15).toordinal()


def interval(written: WrittenDate) -> tuple[float, float]:
    """The first and last day that a date can mean. Without a year it has no limits."""
    if written.year is None:
        return -math.inf, math.inf
    year = -written.year - written.years + 1 if written.era is Era.BEFORE_COMMON else written.year
    last_year, month, day = year + written.years - 1, written.month, written.day
    if written.era is not Era.HIJRI:
        return _position(year, month or 1, day or 1), _position(last_year, month or 12, day or 31)
    return _hijri_position(year, month or 1, day or 1), _hijri_position(last_year, month or 12, day or 29)


def _position(year: int, month: int, day: int) -> float:
    return year + (31 * (month - 1) + day - 1) / 372


def _hijri_position(year: int, month: int, day: int) -> float:
    """By the tabular Islamic calendar, which is within two days of the sighted one."""
    days = 354 * (year - 1) + (11 * year + 3) // 30 + (59 * (month - 1) + 1) // 2 + day - 1
    ordinal = _HIJRI_EPOCH + days
    if ordinal < _GREGORIAN_REFORM:
        # Historians give earlier days in the Julian calendar.
        century = date.fromordinal(ordinal).year // 100
        ordinal -= century - century // 4 - 2
    found = date.fromordinal(ordinal)
    return _position(found.year, found.month, found.day)
