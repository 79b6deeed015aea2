"""Find the analyses of an Arabic word, out of context."""

from collections.abc import Callable, Sequence
from functools import partial

from qa_rte.morphology.affixes import Affixes
from qa_rte.morphology.analysis import Analysis, Stem, by_weight
from qa_rte.morphology.guess import guesses
from qa_rte.morphology.reading import Trait
from qa_rte.morphology.spelling import slip_chance
from qa_rte.text.normalize import fold

_analysis = partial(tuple.__new__, Analysis)  # much quicker than calling the class
_UNKNOWN = int(Trait.UNKNOWN)
# The count per billion words to expect of any one unlisted name, by its letters.
_NAME_COUNTS = [8 * 0.25 ** max(length - 4, 0) for length in range(16)]
_LEAST_NAME_SHARE = 0.02
_LEAST_KNOWN_SHARE = 0.1
_UNSURE_SPELLING = 0.3


class Parser:
    """Tries every split into prefix, stem and suffix. `stems` looks a folded spelling up."""

    def __init__(self, stems: Callable[[str], Sequence[Stem] | None]) -> None:
        self._stems = stems
        self._affixes = Affixes()

    def parse(self, word: str) -> list[Analysis]:
        """The analyses of every word that folds as `word` does, in no order."""
        folded = fold(word)
        prefixes, suffixes = self._affixes.around(folded)
        stems, pairs, frames = self._stems, self._affixes.pairs, self._affixes.frames
        found = []
        for prefix in prefixes:
            for suffix in suffixes:
                if not pairs(prefix, suffix):
                    continue
                for stem in stems(folded[len(prefix) : len(folded) - len(suffix)]) or ():
                    for frame in frames(prefix, suffix, stem.category, stem.kind):
                        spelling = frame.prefix + stem.spelling + frame.suffix
                        found.append(_analysis((stem.weight * frame.weight, spelling, stem, frame)))
        return found


def ranked(written: str, analyses: Sequence[Analysis]) -> list[Analysis]:
    """A word's analyses, likeliest first, with the chance that it is a name which no table lists.

    A misspelling gets exactly the result of its standard spelling.
    """
    likeliest = max(map(by_weight, analyses), default=0)
    as_name = _NAME_COUNTS[min(len(written), len(_NAME_COUNTS) - 1)]
    if likeliest * _LEAST_NAME_SHARE > as_name:
        return _as_meant(written, analyses)
    guessed = guesses(written)
    if likeliest < as_name * _LEAST_KNOWN_SHARE:
        return guessed
    best, *others = _as_meant(written, analyses)
    name = _analysis((min(as_name, best.weight), best.spelling, *guessed[0][2:]))
    return [best, *sorted([*others, name], key=by_weight, reverse=True)]


def _as_meant(written: str, analyses: Sequence[Analysis]) -> list[Analysis]:
    # Each turn moves to a spelling with a heavier analysis, so this ends.
    while True:
        weighed = as_written(written, analyses)
        weighed.sort(key=by_weight, reverse=True)
        if weighed[0].spelling == written:
            return weighed
        written = weighed[0].spelling


def as_written(written: str, analyses: Sequence[Analysis]) -> list[Analysis]:
    """`analyses`, each weighted by the chance that its word is typed as `written`."""
    return [each if each.spelling == written else _misspelt(each, written) for each in analyses]


def _misspelt(analysis: Analysis, written: str) -> Analysis:
    weight, spelling, stem, frame = analysis
    chance = _UNSURE_SPELLING if stem.traits & _UNKNOWN else slip_chance(spelling, written)
    return _analysis((weight * chance, spelling, stem, frame))
