"""Whether a claimed quantity follows from a stated one."""

import math
from dataclasses import replace
from enum import StrEnum

from qa_rte.text.quantities.calendars import DAY
from qa_rte.text.quantities.dates import dated
from qa_rte.text.quantities.quantity import Bound, Era, Kind, Quantity, WrittenDate

_FLOAT_ERROR = 1e-13
# Covers 1.6 km to a mile, 30 days to a month and 1024 to a kilo.
_ROUGH_CONVERSION = 0.025
# 33% is a third.
_ROUNDED_PERCENT = 0.7
# The sighted Hijri month and the tabular one differ by two days, and the line has gaps of up to three.
_HIJRI_ERROR = 3 * DAY
_STRICT = (Bound.MORE_THAN, Bound.LESS_THAN)


class Agreement(StrEnum):
    ENTAILS = "entails"
    CLASHES = "clashes"
    # Comparable, but the claim neither follows nor is ruled out.
    OPEN = "open"
    UNRELATED = "unrelated"


def compare(stated: Quantity, claimed: Quantity) -> Agreement:
    """What `stated` says of `claimed`, supposing that both are about the same thing."""
    if stated.dimension != claimed.dimension:
        return _compare_dimensions(stated, claimed)
    if stated.date and claimed.date:
        return _compare_dates(stated, stated.date, claimed, claimed.date)
    if stated.dimension == "clock" and not (stated.ends or claimed.ends):
        if not _equal(stated.value % 12, claimed.value % 12):
            return Agreement.CLASHES
        is_same = stated.is_ambiguous or claimed.is_ambiguous or _equal(stated.value, claimed.value)
        return Agreement.ENTAILS if is_same else Agreement.CLASHES
    return _compare_amounts(stated, claimed)


def _compare_amounts(stated: Quantity, claimed: Quantity) -> Agreement:
    slack = _slack(stated, claimed)
    if abs(stated.value - claimed.value) <= slack and not (stated.ends or claimed.ends):
        agreement = _compare_bounds(stated.bound, claimed.bound)
        if agreement:
            return agreement
    agreement = _compare_intervals(stated, claimed, slack)
    if agreement is Agreement.CLASHES:
        gap = max(stated.low - claimed.high, claimed.low - stated.high)
        # Nobody agrees on where مئات starts and ends.
        is_vague = (stated.bound is Bound.VAGUE) != (claimed.bound is Bound.VAGUE)
        reach = max(stated.low, claimed.low) / 2 if is_vague else max(stated.rounding, claimed.rounding)
        if gap < reach and (is_vague or not (stated.rounding and claimed.rounding)):
            return Agreement.OPEN
    elif agreement is Agreement.OPEN and stated.bound is claimed.bound is Bound.VAGUE:
        return agreement if _equal(stated.low, claimed.low) else Agreement.CLASHES
    return agreement


def _compare_bounds(stated: Bound, claimed: Bound) -> Agreement | None:
    """For one figure under two bounds, where their intervals alone would mislead."""
    if stated is claimed or (stated is Bound.ABOUT and claimed is Bound.EXACT):
        return Agreement.ENTAILS
    opposed = {Bound.MORE_THAN: (Bound.LESS_THAN, Bound.AT_MOST), Bound.LESS_THAN: (Bound.AT_LEAST,)}
    if claimed in opposed.get(stated, ()) or stated in opposed.get(claimed, ()):
        return Agreement.CLASHES
    if claimed in _STRICT:
        return Agreement.CLASHES if stated is Bound.EXACT else Agreement.OPEN
    return None


def _compare_intervals(stated: Quantity, claimed: Quantity, slack: float) -> Agreement:
    if claimed.low - slack <= stated.low and stated.high <= claimed.high + slack:
        return Agreement.ENTAILS
    if stated.high < claimed.low - slack or claimed.high + slack < stated.low:
        return Agreement.CLASHES
    return Agreement.OPEN


def _slack(stated: Quantity, claimed: Quantity) -> float:
    size = max(abs(stated.value), abs(claimed.value))
    if stated.unit and claimed.unit:
        if stated.unit.size != claimed.unit.size and (stated.unit.is_rough or claimed.unit.is_rough):
            return max(_ROUGH_CONVERSION * size, 0.3 * (stated.dimension == "temperature"))
        if stated.kind is Kind.PERCENT and any(
            round(each.value, 6) != round(each.value, 5) for each in (stated, claimed)
        ):
            return _ROUNDED_PERCENT
    return _FLOAT_ERROR * size


def _compare_dates(stated: Quantity, given: WrittenDate, claimed: Quantity, asked: WrittenDate) -> Agreement:
    if stated.ends:
        return _compare_period(stated, stated.ends, claimed)
    if given.year is None or asked.year is None:
        return _compare_parts(given, asked)
    if (given.era is Era.HIJRI) == (asked.era is Era.HIJRI):
        agreement = _compare_intervals(stated, claimed, DAY / 2)
        if (
            stated.bound is Bound.ABOUT
            and claimed.bound is Bound.EXACT
            and _equal(stated.value, claimed.value)
        ):
            return Agreement.ENTAILS
        is_neighbour = given.years > 1 and asked.years == given.years and not claimed.ends
        return (
            Agreement.CLASHES
            if is_neighbour and given.year != asked.year and stated.bound is claimed.bound is Bound.EXACT
            else agreement
        )
    if Era.UNMARKED in (given.era, asked.era) and given.year == asked.year:
        return _compare_parts(replace(given, era=Era.HIJRI), replace(asked, era=Era.HIJRI))
    agreement = _compare_intervals(stated, claimed, _HIJRI_ERROR)
    # A Hijri year straddles two Gregorian ones, and writers give either as its equivalent.
    is_as_precise = stated.high - stated.low < 1.2 * (claimed.high - claimed.low)
    if agreement is Agreement.OPEN and is_as_precise and stated.bound is claimed.bound is Bound.EXACT:
        return Agreement.ENTAILS
    return agreement


def _compare_period(stated: Quantity, ends: tuple[Quantity, Quantity], claimed: Quantity) -> Agreement:
    """A period gives the dates on which something began and ended."""
    if claimed.ends:
        found = set(map(compare, ends, claimed.ends))
        return next(each for each in (Agreement.CLASHES, Agreement.OPEN, *found) if each in found)
    if claimed.bound is Bound.EXACT and any(compare(end, claimed) is Agreement.ENTAILS for end in ends):
        return Agreement.ENTAILS
    return _compare_intervals(stated, claimed, DAY / 2)


def _compare_parts(given: WrittenDate, asked: WrittenDate) -> Agreement:
    if (given.era is Era.HIJRI) != (asked.era is Era.HIJRI):
        return Agreement.OPEN
    parts = ((given.year, asked.year), (given.month, asked.month), (given.day, asked.day))
    if any(stated and claimed and stated != claimed for stated, claimed in parts):
        return Agreement.CLASHES
    return Agreement.OPEN if any(claimed and not stated for stated, claimed in parts) else Agreement.ENTAILS


def _compare_dimensions(stated: Quantity, claimed: Quantity) -> Agreement:
    if {stated.dimension, claimed.dimension} == {"count", "date"}:
        return _compare_year_and_count(stated, claimed)
    is_same_figure = _equal(stated.figure, claimed.figure)
    if stated.dimension.startswith("currency") and claimed.dimension.startswith("currency"):
        return Agreement.CLASHES if is_same_figure else Agreement.OPEN
    if (
        is_same_figure
        and Kind.COUNT in (stated.kind, claimed.kind)
        and Kind.DATE not in (stated.kind, claimed.kind)
    ):
        # عمره 75 عاما gives عمره 75; the other way round the unit is a guess.
        drops_unit = claimed.kind is Kind.COUNT and stated.unit and stated.bound is claimed.bound
        return Agreement.ENTAILS if drops_unit else Agreement.OPEN
    return Agreement.UNRELATED


def _compare_year_and_count(stated: Quantity, claimed: Quantity) -> Agreement:
    date, count = (stated, claimed) if stated.date else (claimed, stated)
    if date.is_ambiguous and date.value / 10 <= count.value <= date.value * 10:
        recast = replace(date, kind=Kind.COUNT, dimension="count", high=date.low, date=None)
        return compare(recast, claimed) if date is stated else compare(stated, recast)
    if count.bound is Bound.EXACT and 100 <= count.value <= 2100 and count.value % 1 == 0:
        recast = dated(count.first, count.last, WrittenDate(int(count.value)))
        agreement = compare(stated, recast) if date is stated else compare(recast, claimed)
        is_same_year = date.date and date.date.year == count.value
        if agreement is not Agreement.CLASHES and (is_same_year or (count.is_ambiguous and date.value)):
            return agreement
    return Agreement.UNRELATED


def _equal(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=_FLOAT_ERROR)
