"""The words and phrases of numbers, units and dates, and how a sentence's tokens are matched to them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import fold
from qa_rte.text.quantities.quantity import Bound, Era, Unit

T = TypeVar("T")

# Shortest first, so that the longest listed word wins.
_PREFIXES = sorted(map("".join, product(("", "و", "ف"), ("", "ب", "ل", "ال", "بال", "لل"))), key=len)
_SHORTEST_WITH_CLITIC = 2
_LONGEST_WORD = 24


class Word(NamedTuple):
    """A folded token, and the listed word that is left of it without its clitics."""

    text: str
    bare: str
    has_and: bool = False
    has_preposition: bool = False
    is_definite: bool = False

    @property
    def is_digits(self) -> bool:
        return "0" <= self.text < ":"

    @property
    def is_plain(self) -> bool:
        """Whether it can go on the phrase before it: no conjunction or preposition cuts it off."""
        return not (self.has_and or self.has_preposition)


class Words(dict[int, Word]):
    """A sentence's folded tokens, each looked up when first asked for. Past either end they are blank."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self._tokens = tokens
        # Most sentences have neither, and then no number is tried as a day or an hour.
        self.has_month = not vocabulary().month_forms.isdisjoint(tokens)
        self.has_clock = not vocabulary().clock_forms.isdisjoint(tokens)

    def __missing__(self, index: int) -> Word:
        token = self._tokens[index] if 0 <= index < len(self._tokens) else ""
        word = self[index] = _word(token) if len(token) <= _LONGEST_WORD else Word(token, token)
        return word


class Phrases(Generic[T]):
    """Phrases with a meaning each. Only a phrase's first word may carry clitics that are not listed."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._by_first: dict[str, list[tuple[list[str], T]]] = {}
        self._by_last: dict[str, list[tuple[list[str], T]]] = {}
        phrases = [(phrase.split("_"), meaning) for text, meaning in entries for phrase in fold(text).split()]
        for entry in sorted(phrases, key=lambda entry: -len(entry[0])):
            self._by_first.setdefault(entry[0][0], []).append(entry)
            self._by_last.setdefault(entry[0][-1], []).append(entry)

    @property
    def first_words(self) -> Iterable[str]:
        return self._by_first

    def starting(self, words: Words, first: int) -> tuple[T, int] | None:
        """The meaning of the longest phrase that starts at `first`, and where it ends."""
        for phrase, meaning in self._by_first.get(words[first].bare, ()):
            if all(words[first + offset].text == phrase[offset] for offset in range(1, len(phrase))):
                return meaning, first + len(phrase)
        return None

    def ending(self, words: Words, last: int) -> tuple[T, int] | None:
        """The meaning of the longest phrase that ends just before `last`, and where it starts."""
        for phrase, meaning in self._by_last.get(words[last - 1].bare, ()):
            first = last - len(phrase)
            if all(part in words[first + offset][:2] for offset, part in enumerate(phrase)):
                return meaning, first
        return None


class Vocabulary:
    """The tables of numbers.toml, units.toml and dates.toml, folded."""

    def __init__(self) -> None:
        numbers, units, dates = map(word_lists, ("numbers", "units", "dates"))
        self._known: set[str] = set()
        self.cardinals = self._table(numbers["cardinals"], int)
        self.scales = self._table(numbers["scales"], float)
        self.dual_scales = self._table(numbers["dual_scales"], float)
        self.plural_scales = self._table(numbers["plural_scales"], float)
        self.fractions = self._table(numbers["fractions"], float)
        self.plural_fractions = self._table(numbers["plural_fractions"], float)
        self.ordinals = self._table(numbers["ordinals"], int)
        self.bounding_verbs = self._table(numbers["bounding_verbs"], Bound)
        self.bounds_before = self._phrases(numbers["bounds_before"], Bound)
        self.bounds_after = self._phrases(numbers["bounds_after"], Bound)
        self.below_zero = self._phrases({"-1": numbers["words"]["below_zero"]}, int)
        self.powers = self._phrases(units["powers"], int)
        self.months = self._phrases(dates["months"], int)
        self.hijri_months = self._phrases(dates["hijri_months"], int)
        self.weekdays = self._table(dates["weekdays"], int)
        self.decades = self._table(dates["decades"], int)
        self.periods = self._table(dates["periods"], int)
        self.eras = self._phrases(dates["eras"], Era)
        self.halves_of_day = self._phrases(dates["halves_of_day"], int)
        self.date_bounds = self._table(dates["bounds_before"], Bound)
        self.sets = {
            name: frozenset(fold(text).split())
            for lists in (numbers, units, dates)
            for name, text in lists["words"].items()
        }
        self._known.update(word for words in self.sets.values() for word in words if word[:2] != "ال")
        self._known.update(self.sets["whole"])
        self._read_units()
        self.number_words = frozenset().union(
            self.cardinals,
            self.scales,
            self.dual_scales,
            self.plural_scales,
            self.fractions,
            self.sets["few"],
        )
        self.month_words = frozenset((*self.months.first_words, *self.hijri_months.first_words))
        self.month_forms = _with_clitics(self.month_words)
        self.clock_forms = _with_clitics(self.sets["hour"] | self.sets["clock_adverbs"]) | {":"}
        self.triggers = self.month_forms | _with_clitics(
            self.number_words.union(
                self.ordinals,
                self.single_units,
                self.dual_units,
                self.weekdays,
                self.decades,
                self.periods,
                self.sets["year"],
            )
        )

    def split_clitics(self, text: str) -> Word:
        for prefix in filter(text.startswith, _PREFIXES):
            rest = text[len(prefix) :]
            has_and = prefix[:1] in ("و", "ف")
            has_preposition = prefix[has_and:][:1] in ("ب", "ل")
            has_article = prefix.endswith(("ال", "لل"))
            for bare in (rest, "ال" + rest) if has_article else (rest,):
                if bare in self._known and (not prefix or len(bare) >= _SHORTEST_WITH_CLITIC):
                    return Word(text, bare, has_and, has_preposition, has_article)
        return Word(text, text, is_definite=text.startswith("ال"))

    def _table(self, lists: dict[str, str], meaning: Callable[[str], T]) -> dict[str, T]:
        table = {word: meaning(name) for name, text in lists.items() for word in fold(text).split()}
        self._known.update(table)
        return table

    def _phrases(self, lists: dict[str, str], meaning: Callable[[str], T]) -> Phrases[T]:
        phrases = Phrases((text, meaning(name)) for name, text in lists.items())
        self._known.update(phrases.first_words)
        return phrases

    def _read_units(self) -> None:
        lists = word_lists("units")
        self.single_units: dict[str, Unit] = {}
        self.dual_units: dict[str, Unit] = {}
        self.unit_names: list[tuple[str, Unit]] = []
        for dimension, rows in lists["units"].items():
            for size, names, *duals in rows:
                name = names.split()[0]
                unit = Unit(dimension, size, lists["zeros"].get(name, 0.0), fold(name) in self.sets["rough"])
                self.unit_names += [
                    (form, unit) for written in names.split() for form in _inflections(written)
                ]
                if duals:
                    self.single_units |= dict.fromkeys((fold(name), fold(name) + "ا"), unit)
                    self.dual_units |= dict.fromkeys(fold(duals[0]).split(), unit)
        self.units = Phrases(self.unit_names)
        self._known.update(self.units.first_words, self.dual_units)


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary()


@cache
def listed(name: str) -> frozenset[str]:
    """One of the sets under `[words]` in the three data files."""
    return vocabulary().sets[name]


def trigger_words() -> dict[str, frozenset[str]]:
    """Folded words without clitics, under `number`, `ordinal`, `month`, `weekday`, `era` and each dimension.

    Weekdays keep their article. Many of the words have other senses too (عام, كم, مارس).
    """
    tables = vocabulary()
    words = {
        "number": set(tables.number_words - listed("only_in_compounds") - listed("doubtful")),
        "ordinal": set(tables.ordinals),
        "month": {word for word in tables.month_words if word not in listed("not_month_alone")},
        "weekday": set(tables.weekdays),
        "era": {word for text in word_lists("dates")["eras"].values() for word in fold(text).split()},
    }
    for name, unit in (*tables.unit_names, *tables.dual_units.items()):
        words.setdefault(unit.dimension, set()).add(fold(name))
    return {kind: frozenset(word for word in found if "_" not in word) for kind, found in words.items()}


@lru_cache(maxsize=1 << 15)
def _word(token: str) -> Word:
    return vocabulary().split_clitics(token)


def _with_clitics(words: frozenset[str]) -> frozenset[str]:
    forms = {prefix + word for word in words for prefix in _PREFIXES}
    return frozenset(forms | {form.replace("لال", "لل", 1) for form in forms})


def _inflections(name: str) -> tuple[str, ...]:
    if len(name) < 3 or name.isascii() or "_" in name:
        return (name,)
    return (name, name[:-1] + "ات") if name.endswith("ة") else (name, name + "ا", name + "ات")
