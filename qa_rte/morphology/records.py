"""Turn a token's ranked analyses into the records that every analyser hands out."""

import struct
from collections.abc import Sequence
from functools import lru_cache
from math import log10
from typing import NamedTuple

from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.analysis import Analysis
from qa_rte.morphology.context import CUES, NO_RIVAL, RIVALS, faces
from qa_rte.morphology.reading import READING, Trait
from qa_rte.morphology.spelling import grams, sound
from qa_rte.text.normalize import fold, key

# These are shares of the likeliest analysis's weight.
_RIVAL_SHARE = 0.004  # no context outweighs more than this
_MAYBE_SHARE = 0.02
_OTHER_LEMMA_SHARE = 0.02

_pack_reading = struct.Struct("=7QI2BH").pack
_pack_cues = struct.Struct(f"{CUES}b").pack
# Plain integers: this module runs for every unseen word, and enum arithmetic is slow.
_MAYBE = {int(Pos.NAME): int(Trait.MAYBE_NAME), int(Pos.VERB): int(Trait.MAYBE_VERB)}
_DEFINITE, _FEMININE, _PLURAL = int(Trait.DEFINITE), int(Trait.FEMININE), int(Trait.PLURAL)
_NEGATOR, _STOP = int(Trait.NEGATOR), int(Trait.STOP)


class Entry(NamedTuple):
    """All that is known of a token out of context."""

    cues: bytes  # `context.CUES` signed bytes
    readings: bytes  # a `READING` for each rival
    notes: str  # for each rival: lemma, root, and letters of prefix and suffix, all tab-separated

    def reading(self, rival: int) -> bytes:
        return self.readings[rival * READING.itemsize : (rival + 1) * READING.itemsize]


def entry_of(analyses: Sequence[Analysis]) -> Entry:
    """Keep the best analysis for each of the likeliest ways to behave in context."""
    top = analyses[0].weight
    maybe = 0
    rivals: dict[tuple[int, int], Analysis] = {}
    for analysis in analyses:
        weight, _, stem, frame = analysis
        if weight < top * _RIVAL_SHARE:
            break
        if weight >= top * _MAYBE_SHARE:
            maybe |= _MAYBE.get(stem.pos, 0)
        if len(rivals) < RIVALS:
            rivals.setdefault(
                faces(stem.pos, stem.traits | frame.traits, stem.role, frame.accusative), analysis
            )
    cues = [NO_RIVAL] * RIVALS + [0] * (2 * RIVALS)
    readings, notes = [], []
    for rival, ((front, back), analysis) in enumerate(rivals.items()):
        weight, _, stem, frame = analysis
        cues[rival::RIVALS] = round(10 * log10(weight / top)), front, back
        readings.append(_reading(analysis, _other_lemma(analysis, analyses), maybe))
        notes.append(f"{stem.lemma}\t{stem.root}\t{frame.lead}\t{frame.tail}")
    return Entry(_pack_cues(*cues), b"".join(readings), "\t".join(notes))


def _other_lemma(chosen: Analysis, analyses: Sequence[Analysis]) -> str:
    for weight, _, stem, _ in analyses:
        if weight < chosen.weight * _OTHER_LEMMA_SHARE:
            break
        if stem.lemma != chosen.stem.lemma:
            return stem.lemma
    return chosen.stem.lemma


def _reading(analysis: Analysis, other_lemma: str, maybe: int) -> bytes:
    _, spelling, stem, frame = analysis
    traits = stem.traits | frame.traits | maybe | _MAYBE.get(stem.pos, 0)
    if frame.tail and stem.role == "without":  # وغيرها is "and others"
        traits ^= _NEGATOR | _STOP
    form = "ال" + spelling[frame.lead :] if frame.traits & _DEFINITE else spelling[frame.particles :]
    core = spelling[frame.lead : len(spelling) - frame.tail]
    if frame.tail and stem.kind == "FEMININE" and traits & (_FEMININE | _PLURAL) == _FEMININE:
        core = stem.spelling + "ة"
    lemma = key(stem.lemma)
    other = lemma if other_lemma == stem.lemma else key(other_lemma)
    root = key(stem.root) if stem.root else lemma
    return _pack_reading(
        key(form),
        lemma,
        other,
        root,
        *shape(core),
        traits,
        stem.zipf,
        stem.pos,
        min(len(core), 255),
    )


@lru_cache(maxsize=1 << 15)
def shape(core: str) -> tuple[int, int, int]:
    """A stem's `sound` and `grams`."""
    folded = fold(core)
    return key(sound(folded)), *grams(folded)
