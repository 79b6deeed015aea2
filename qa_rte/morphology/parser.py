"""Find the analyses of an Arabic word, out of context."""

from collections.abc import Callable, Sequence
from operator import itemgetter

from qa_rte.morphology.affixes import Affixes
from qa_rte.morphology.analysis import Analysis, Stem
from qa_rte.morphology.spelling import slip_chance
from qa_rte.text.normalize import fold

_weight = itemgetter(0)


class Parser:
    """Tries every split into prefix, stem and suffix. `stems` looks a folded spelling up."""

    def __init__(self, stems: Callable[[str], Sequence[Stem] | None]) -> None:
        self._stems = stems
        self.affixes = Affixes()

    def parse(self, word: str) -> list[Analysis]:
        """The analyses of every word that folds as `word` does, in no order."""
        folded = fold(word)
        starts, ends = self.affixes.ends(folded)
        stems, frames = self._stems, self.affixes.frames
        return [
            Analysis(stem.weight * frame.weight, frame.prefix + stem.spelling + frame.suffix, stem, frame)
            for start in starts
            for end in ends
            for stem in stems(folded[start:end]) or ()
            for frame in frames(folded[:start], folded[end:], stem.category, stem.kind)
        ]


def as_meant(written: str, analyses: Sequence[Analysis]) -> list[Analysis]:
    """Rank `analyses` for the word that the writer most likely meant.

    A misspelling gets exactly the result of its standard spelling.
    """
    while True:
        ranked = [
            analysis
            if analysis.spelling == written
            else Analysis(analysis.weight * slip_chance(analysis.spelling, written), *analysis[1:])
            for analysis in analyses
        ]
        ranked.sort(key=_weight, reverse=True)
        if ranked[0].spelling == written:
            return ranked
        written = ranked[0].spelling
