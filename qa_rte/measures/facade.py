"""The measures as users call them: checked input, bounded batches, and a finite score for every pair."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from qa_rte.alignment.sentences import Language
from qa_rte.arrays import Array
from qa_rte.errors import InputError, LimitError
from qa_rte.inputs import check_list
from qa_rte.limits import MAX_QUERY_CHARS, check_text
from qa_rte.measures.knowledge import Encoder, Knowledge
from qa_rte.measures.registry import REGISTRY, Level, Measure
from qa_rte.measures.scored import Scored, Working
from qa_rte.measures.text_pairs import TextPairs
from qa_rte.measures.word_pairs import WordPairs
from qa_rte.resources.store import add_command, is_added, open_resource
from qa_rte.text.normalize import clean
from qa_rte.text.tokens import is_word, split_tokens

Pair = tuple[str, str]
MAX_WORDS = MAX_QUERY_CHARS // 2
_PAIRS_AT_ONCE = 1000
# The product of the two texts' lengths, summed over a batch: it bounds the size of the word matrices.
_AREA_AT_ONCE = 5_000_000
_DIGITS = 6


class Measures:
    """Every score is from 0 to 1. What a measure does not know scores 1 against itself and otherwise 0."""

    def __init__(self, language: Language, sentence_encoder: Encoder | None = None) -> None:
        self.knowledge = Knowledge(language, sentence_encoder)

    def word_similarity(self, a: str, b: str, measure: str = "blend") -> float:
        return self.word_similarity_many([(a, b)], measure)[0]

    def sentence_similarity(self, a: str, b: str, measure: str = "blend") -> float:
        return self.sentence_similarity_many([(a, b)], measure)[0]

    def word_similarity_many(self, pairs: Iterable[Pair], measure: str = "blend") -> list[float]:
        return self.table(pairs, "word", [measure])[measure]

    def sentence_similarity_many(self, pairs: Iterable[Pair], measure: str = "blend") -> list[float]:
        return self.table(pairs, "sentence", [measure])[measure]

    def similarities(self, a: str, b: str, level: Level | None = None) -> dict[str, float]:
        """Every measure of the pair's level that has what it needs. Wikipedia's apply to any two titles."""
        pair, level = _checked((a, b)), level or self.level(a, b)
        scores = self.table([pair], level, available(level))
        if (
            level == "sentence"
            and is_added("wikipedia")
            and all(len(self.knowledge.wikipedia().articles(text)) for text in pair)
        ):
            scores |= self.table(
                [pair], "word", [name for name, one in REGISTRY["word"].items() if one.needs == "wikipedia"]
            )
        return {name: score for name, (score,) in scores.items()}

    def table(self, pairs: Iterable[Pair], level: Level, measures: Sequence[str]) -> dict[str, list[float]]:
        """The scores of many pairs under several measures, which share one analysis."""
        chosen = {name: find_measure(name, level) for name in measures}
        checked = list(map(_checked, check_list(pairs, "pairs")))
        scores = {name: np.zeros(len(checked)) for name in chosen}
        for numbers, batch in self._batches(checked, level):
            for name, measure in chosen.items():
                scores[name][numbers] = _finite(measure.score(batch), batch)
        return {name: values.tolist() for name, values in scores.items()}

    def working(self, a: str, b: str, measure: str = "blend", level: Level | None = None) -> Working:
        """The score and how it came about, ready for JSON."""
        level = level or self.level(a, b, measure)
        chosen = find_measure(measure, level)
        shown = {"measure": measure, "level": level, "score": 0.0}
        for _, batch in self._batches([_checked((a, b))], level):
            scored = chosen.score(batch)
            shown |= {"score": _finite(scored, batch).item(), **scored.working(0)}
        return shown

    def level(self, a: str, b: str, measure: str = "blend") -> Level:
        """The measure's own level. For `blend`: "word" if each text is one word or a listed phrase."""
        if level := level_of_measure(measure):
            return level
        terms = map(self.knowledge.term, _checked((a, b)))
        return "word" if all(term.as_written or not term.is_phrase for term in terms) else "sentence"

    def catalogue(self) -> list[dict[str, Any]]:
        return catalogue()

    def _batches(self, pairs: list[Pair], level: Level) -> Iterator[tuple[list[int], WordPairs | TextPairs]]:
        """The pairs that have a word on both sides, in runs of bounded size."""
        batch = WordPairs if level == "word" else TextPairs
        numbers: list[int] = []
        area = 0
        for number, pair in enumerate(pairs):
            a, b = map(clean, pair)
            if any(map(is_word, split_tokens(a))) and any(map(is_word, split_tokens(b))):
                numbers.append(number)
                area += len(a) * len(b)
            if numbers and (
                number == len(pairs) - 1 or len(numbers) == _PAIRS_AT_ONCE or area > _AREA_AT_ONCE
            ):
                yield numbers, batch(self.knowledge, [pairs[number] for number in numbers])
                numbers, area = [], 0


def catalogue() -> list[dict[str, Any]]:
    """Each measure's name, level and description; whether it can be used and, if not, the remedy."""
    return [
        {
            "name": name,
            "level": level,
            "description": measure.description,
            "available": not missing,
            "remedy": missing,
        }
        for level, measures in REGISTRY.items()
        for name, measure in measures.items()
        for missing in [add_command(measure.needs) if measure.needs and not is_added(measure.needs) else None]
    ]


def available(level: Level) -> list[str]:
    return [name for name, found in _of_level(level).items() if not found.needs or is_added(found.needs)]


def level_of_measure(name: str) -> Level | None:
    """None for `blend`, which has both levels."""
    check_text(name, "measure", MAX_QUERY_CHARS)
    levels = [level for level, measures in REGISTRY.items() if name in measures]
    if not levels:
        names = ", ".join(dict.fromkeys(name for measures in REGISTRY.values() for name in measures))
        raise InputError(f"there is no measure called {name!r}; choose from {names}", "measure")
    return levels[0] if len(levels) == 1 else None


def find_measure(name: str, level: Level) -> Measure:
    """The measure, if it is of this level and has the resource that it needs."""
    measures, own = _of_level(level), level_of_measure(name)
    if name not in measures:
        raise InputError(
            f"{name} is a {own} measure; the {level} measures are {', '.join(measures)}", "measure"
        )
    if needed := measures[name].needs:
        open_resource(needed)
    return measures[name]


def _of_level(level: Level) -> dict[str, Measure]:
    if not isinstance(level, str) or level not in REGISTRY:
        raise InputError(f"level must be 'word' or 'sentence', not {level!r}", "level")
    return REGISTRY[level]


def _checked(pair: object) -> Pair:
    a, b = check_list(pair, "each of the pairs", holding=("a", "b"))
    return _within_limits(a, "a"), _within_limits(b, "b")


def _within_limits(value: object, field: str) -> str:
    text = check_text(value, field, MAX_QUERY_CHARS)
    # Counted after cleaning, where one glyph such as ﷺ becomes four words.
    if len(text) > MAX_WORDS // 8 and (count := sum(map(is_word, split_tokens(clean(text))))) > MAX_WORDS:
        raise LimitError(f"{field} has {count:,} words; the limit is {MAX_WORDS:,}", field)
    return text


def _finite(scored: Scored, batch: WordPairs | TextPairs) -> Array:
    unknown = np.isnan(scored.scores)
    scores = np.where(unknown, batch.same, scored.scores) if unknown.any() else scored.scores
    return scores.astype(np.float64).clip(0, 1).round(_DIGITS)
