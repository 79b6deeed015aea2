"""Which prefixes and suffixes a stem can take, and how often it does."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from math import prod
from typing import NamedTuple

from qa_rte.lexicon.buckwalter import Morpheme, read_compatible, read_morphemes, to_arabic
from qa_rte.morphology.analysis import Frame
from qa_rte.morphology.reading import Trait
from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import fold

_PARTICLES = re.compile("/(?:CONJ|PREP|SUBJUNC|EMPHATIC|RESULT)")
_PRONOUN = re.compile(r"([^+/]*)/[A-Z_]*(?:PRON|_DO)")


class _Affix(NamedTuple):
    spelling: str
    category: str
    tag: str


class Affixes:
    """Buckwalter's prefix and suffix tables, with the verb affixes of the dialects added."""

    def __init__(self) -> None:
        self._rules = word_lists("morphology")
        self._prefixes = _by_folded_form(self._with_dialect_prefixes(), lambda form: form[:-1])
        self._suffixes = _by_folded_form(self._with_dialect_suffixes(), lambda form: form[1:])
        self._prefix_suffix = read_compatible("tableAC")
        self._stems_after = _grouped(read_compatible("tableAB"))
        self._stems_before = _grouped(pair[::-1] for pair in read_compatible("tableBC"))
        self.pairs = lru_cache(maxsize=1 << 13)(self._pairs)
        self.frames = lru_cache(maxsize=1 << 16)(self._frames)
        self._frame = lru_cache(maxsize=1 << 15)(self._weigh)

    def around(self, folded: str) -> tuple[list[str], list[str]]:
        """The prefixes that `folded` starts with and the suffixes that it ends with, the empty ones too."""
        prefixes, suffixes = [""], [""]
        for length in range(1, len(folded)):
            if (listed := self._prefixes.get(prefix := folded[:length])) is None:
                break
            if listed:
                prefixes.append(prefix)
        for length in range(1, len(folded)):
            if (listed := self._suffixes.get(suffix := folded[-length:])) is None:
                break
            if listed:
                suffixes.append(suffix)
        return prefixes, suffixes

    def _pairs(self, prefix: str, suffix: str) -> tuple[tuple[_Affix, _Affix], ...]:
        """The ways in which these folded affixes can stand on one word."""
        return tuple(
            (before, after)
            for before in self._prefixes[prefix]
            for after in self._suffixes[suffix]
            if (before.category, after.category) in self._prefix_suffix
            and ("/DET" not in before.tag if "/NEG" in after.tag else "/NEG" not in before.tag)
        )

    def _frames(self, prefix: str, suffix: str, category: str, kind: str) -> tuple[Frame, ...]:
        """The likeliest frame for each standard spelling of these folded affixes."""
        fitting = [
            self._frame(before, after, kind)
            for before, after in self.pairs(prefix, suffix)
            if category in self._stems_after[before.category]
            and category in self._stems_before[after.category]
        ]
        if not fitting:
            return ()
        if category.startswith("IV_0") and not suffix:
            # A weak verb loses its last letter only in the jussive: يصل is far more often وصل than صلى.
            fitting = [
                frame._replace(weight=frame.weight * self._rules["stems"]["jussive"]) for frame in fitting
            ]
        fitting.sort(key=lambda frame: frame.weight)
        return tuple({(frame.prefix, frame.suffix): frame for frame in fitting}.values())

    def _weigh(self, before: _Affix, after: _Affix, kind: str) -> Frame:
        tags = f"{before.tag}+{after.tag}"
        particles = len(_PARTICLES.findall(before.tag))
        is_imperfect = "/IV" in before.tag
        pronoun = _PRONOUN.search(after.tag)
        clitic = to_arabic(pronoun[1]) if pronoun else ""
        return Frame(
            before.spelling,
            after.spelling,
            prod(share for matches, share in _shares(kind) if matches(tags)),
            sum(trait for matches, trait in _traits() if matches(tags)),
            particles,
            len(before.spelling) - is_imperfect,
            min(len(clitic) + ("/NEG" in after.tag), len(after.spelling)),
            "ACC_INDEF" in after.tag,
        )

    def _with_dialect_prefixes(self) -> Iterator[_Affix]:
        for prefix in map(_affix, read_morphemes("dictPrefixes")):
            yield prefix
            conjunction = int("/CONJ" in prefix.tag)
            if len(prefix.spelling) == conjunction + ("/IV" in prefix.tag) and prefix.category[0] != "N":
                for marker in self._rules["dialect_prefixes"]:
                    if re.search(marker["before"], prefix.category):
                        head, person = prefix.spelling[:conjunction], prefix.spelling[conjunction:]
                        spelling = head + marker["letters"] + ("" if "elides" in marker else person)
                        yield _Affix(spelling, prefix.category, f"{prefix.tag}+{marker['tag']}")

    def _with_dialect_suffixes(self) -> Iterator[_Affix]:
        for suffix in map(_affix, read_morphemes("dictSuffixes")):
            yield suffix
            if suffix.category.startswith(("PV", "IV", "Suff-0")):
                # The plural's silent alif is written only at the end of a word: كتبوا, مكتبوش.
                spelling = re.sub("وا$", "و", suffix.spelling)
                yield _Affix(spelling + "ش", suffix.category, f"{suffix.tag}+$/NEG")


@cache
def _shares(kind: str) -> list[tuple[Callable[[str], object], float]]:
    shares = word_lists("morphology")["affixes"]
    return [(re.compile(tag).search, share) for tag, share in (shares["any"] | shares[kind]).items()]


@cache
def _traits() -> list[tuple[Callable[[str], object], int]]:
    traits = word_lists("morphology")["traits"]
    return [(re.compile(tag).search, int(Trait[name])) for name, tag in traits.items()]


def standard_spelling(morpheme: Morpheme) -> str:
    """The tables list common misspellings too; the vowelled column has the right letters."""
    spelling = to_arabic(morpheme.vocalized)
    return spelling if fold(spelling) == fold(morpheme.form) else morpheme.form


def _affix(morpheme: Morpheme) -> _Affix:
    return _Affix(standard_spelling(morpheme), morpheme.category, morpheme.tag)


def _grouped(pairs: Iterable[tuple[str, ...]]) -> defaultdict[str, set[str]]:
    groups = defaultdict(set)
    for first, second in pairs:
        groups[first].add(second)
    return groups


def _by_folded_form(affixes: Iterator[_Affix], shorten: Callable[[str], str]) -> dict[str, list[_Affix]]:
    """Every shorter run of an affix's letters is a key too, so a search can stop at the first miss."""
    table: dict[str, list[_Affix]] = {}
    for affix in dict.fromkeys(affixes):
        form = fold(affix.spelling)
        table.setdefault(form, []).append(affix)
        while form := shorten(form):
            table.setdefault(form, [])
    return table
