"""What a number, a measure or a date says."""

from dataclasses import dataclass
from enum import StrEnum

# A number in this range may be a year with nothing to say so.
BARE_YEARS = range(1000, 2101)


class Kind(StrEnum):
    COUNT = "count"
    ORDINAL = "ordinal"
    PERCENT = "percent"
    MEASURE = "measure"
    DATE = "date"


class Bound(StrEnum):
    EXACT = "exact"
    ABOUT = "about"
    MORE_THAN = "more_than"
    AT_LEAST = "at_least"
    LESS_THAN = "less_than"
    AT_MOST = "at_most"
    RANGE = "range"
    VAGUE = "vague"


class Era(StrEnum):
    UNMARKED = "unmarked"
    COMMON = "common"
    BEFORE_COMMON = "before_common"
    HIJRI = "hijri"


@dataclass(frozen=True, slots=True)
class Unit:
    dimension: str
    size: float
    zero: float = 0.0
    is_rough: bool = False

    def to_base(self, amount: float) -> float:
        return (amount - self.zero) * self.size

    def from_base(self, value: float) -> float:
        return value / self.size + self.zero


@dataclass(frozen=True, slots=True)
class WrittenDate:
    """The parts of a date as the text gives them. `years` is 10 for a decade and 100 for a century."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    era: Era = Era.UNMARKED
    years: int = 1


@dataclass(frozen=True, slots=True)
class Quantity:
    """Tokens `first` to `last` (exclusive) say that something lies between `low` and `high`.

    The span takes in the unit and any bound that touches the number. `dimension` is `count`, `ordinal`,
    `percent`, a measure's (`length`, `currency:dollar` ...), or for a date `date`, `clock` or `weekday`.
    Values are in the dimension's base unit: SI units, degrees Celsius, bytes, Gregorian years with a
    fraction, hours since midnight, and 1 for Monday. A date without a year has value 0 and no limits.
    """

    first: int
    last: int
    kind: Kind
    dimension: str
    value: float
    low: float
    high: float
    bound: Bound = Bound.EXACT
    unit: Unit | None = None
    date: WrittenDate | None = None
    # The two ends of a range.
    ends: "tuple[Quantity, Quantity] | None" = None
    # How far the truth may be from a rounded figure such as 2.4 مليون.
    rounding: float = 0.0
    # A bare 1946 may be a year or a count, and a bare 5:30 morning or evening.
    is_ambiguous: bool = False

    @property
    def figure(self) -> float:
        """The number as written, before its unit is applied."""
        return self.unit.from_base(self.value) if self.unit else self.value
