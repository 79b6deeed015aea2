"""What the counts of written forms teach: how common each lemma is, and which words are unlisted."""

from collections.abc import Mapping
from itertools import islice

import numpy as np

from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.analysis import Analysis, Frame, Stem
from qa_rte.morphology.guess import guesses
from qa_rte.morphology.parser import Parser, as_written
from qa_rte.morphology.reading import Trait
from qa_rte.text.normalize import fold

_UNKNOWN, _DEFINITE, _STOP = int(Trait.UNKNOWN), int(Trait.DEFINITE), int(Trait.STOP)
_NOMINAL = frozenset({Pos.NOUN, Pos.ADJ})
_RECOUNTED_FORMS = 30_000
_ROUNDS = 4
_MOST_FROM_ONE_FORM = 4
_LEAST_SCALE = 0.3
# A frame at least this common is evidence for its stem; a rarer one may be a name's chance likeness.
_PLAIN_FRAME = 0.04
_BARE_FRAME = 0.3  # a listed word is never taken for an unlisted one
_COMMON_STEM = 3000
_SMOOTHING = 200  # counts per billion words
# A form this many times commoner than its analyses can account for is a word of its own.
_SURPRISE = 10

_Word = tuple[str, int]


def recount(frequencies: Mapping[str, float], parser: Parser, stems: dict[str, list[Stem]]) -> None:
    """Rescale each word's stems so that together they account for the counts of their forms.

    This is expectation maximisation. It starts from counts in news text, which miss many words.
    """
    words: dict[_Word, int] = {}
    rows = [
        (
            row,
            words.setdefault(_word(stem), len(words)),
            weight,
            count,
            spelling == form and _is_evidence(stem, frame),
        )
        for row, (form, count) in enumerate(islice(frequencies.items(), _RECOUNTED_FORMS))
        for weight, spelling, stem, frame in as_written(form, parser.parse(form))
    ]
    form_of, word_of, weights, counts, evidence = map(np.array, zip(*rows, strict=True))
    expected = np.bincount(word_of, weights * evidence) + _SMOOTHING
    is_verb = np.array([pos == Pos.VERB for _, pos in words])
    scales = np.ones(len(words))
    for _ in range(_ROUNDS):
        scaled = weights * scales[word_of]
        credited = counts * scaled / np.bincount(form_of, scaled)[form_of]
        totals, commonest = np.bincount(word_of, credited * evidence), np.zeros(len(words))
        np.maximum.at(commonest, word_of, credited * evidence)
        # A real verb shows in several forms; one form alone is a look-alike, as يمكنك is of "mechanise".
        totals = np.where(is_verb, np.minimum(totals, _MOST_FROM_ONE_FORM * (totals - commonest)), totals)
        scales = ((totals + _SMOOTHING) / expected).clip(_LEAST_SCALE)
    scale_of = dict(zip(words, scales.tolist(), strict=True))
    for group in stems.values():
        for place, stem in enumerate(group):
            if stem.kind != "PARTICLE" and (scale := scale_of.get(_word(stem))):
                group[place] = stem._replace(weight=stem.weight * scale)


def _is_evidence(stem: Stem, frame: Frame) -> bool:
    """A bare noun or name looks like too many other words to be counted: كنت is seldom Kent."""
    if stem.kind == "PARTICLE":  # these have their forms' counts already
        return False
    if stem.pos in _NOMINAL or stem.pos == Pos.NAME:
        return bool(frame.traits & _DEFINITE) and frame.weight >= _PLAIN_FRAME
    return frame.weight >= _PLAIN_FRAME and not stem.traits & Trait.PASSIVE


def _word(stem: Stem) -> _Word:
    """Noun and adjective are one word here, since only context can share out their counts."""
    return stem.lemma, Pos.NOUN if stem.pos in _NOMINAL else stem.pos


def parse_learning(form: str, count: float, parser: Parser, stems: dict[str, list[Stem]]) -> list[Analysis]:
    """Parse `form`, first adding it to `stems` if they cannot account for its count.

    Forms must come commonest first, so that أوباما is learned before وأوباما is met.
    """
    analyses = parser.parse(form)
    if any(count < _SURPRISE * _allowance(analysis) for analysis in analyses):
        return analyses
    # Had a lone letter been a proclitic, the word would have been met without it already.
    found = guesses(form)
    guess = found[0] if found[0].frame.traits & _DEFINITE else min(found, key=lambda each: each.frame.lead)
    start = guess.frame.lead
    spelling = form[start : start + len(guess.stem.spelling)]
    stem = guess.stem._replace(spelling=spelling, kind=guess.stem.kind if start else "FOREIGN", weight=count)
    stems.setdefault(fold(stem.spelling), []).append(stem)
    return parser.parse(form)


def _allowance(analysis: Analysis) -> float:
    """The count that an analysis accounts for. Real words often favour one rare inflection."""
    weight, _, stem, frame = analysis
    if stem.traits & _UNKNOWN:
        return weight * 2
    is_long = len(stem.spelling) >= (3 if stem.kind == "PARTICLE" else 4)  # too long to match by chance
    if frame.weight >= _BARE_FRAME or (is_long and (frame.weight >= _PLAIN_FRAME or stem.traits & _STOP)):
        return float("inf")
    return stem.weight * frame.weight ** (0.1 if stem.weight > _COMMON_STEM else 0.5)
