"""What can be told from a word's letters alone."""

import re
from collections.abc import Callable
from functools import cache, partial
from zlib import crc32

from qa_rte.store.shipped import word_lists

_DOUBLED = re.compile(r"(.)\1+")
_HALF = (1 << 64) - 1


def slip_chance(standard: str, written: str) -> float:
    """How likely `standard` is to be typed as `written`, which folds to the same letters."""
    slips = word_lists("morphology")["slips"]
    chance = 1.0
    for position, (meant, typed) in enumerate(zip(standard, written, strict=True)):
        if meant != typed:
            chance *= slips.get(meant + typed, slips["other"])
            # Writers who drop a first hamza mostly keep one inside the word: سال is seldom سأل.
            if meant == "أ" and position and standard[position - 1] not in "وفبكل":
                chance *= slips["inner"]
    return chance


def sound(folded: str) -> str:
    """A consonant skeleton that spellings of a name share, in Arabic or Latin letters."""
    respell, letters = _sound_rules()
    skeleton = respell(folded.rstrip("هh")).translate(letters)  # a final h is silent, or is ة
    return _DOUBLED.sub(_first_letter, skeleton) or folded


def grams(folded: str) -> tuple[int, int]:
    """The word's letter pairs, its two ends included, hashed into 128 bits."""
    padded, bits = f" {folded} ", 0
    for start in range(len(padded) - 1):
        bits |= 1 << crc32(padded[start : start + 2].encode()) % 128
    return bits & _HALF, bits >> 64


def _first_letter(run: re.Match[str]) -> str:
    return run[1]


@cache
def _sound_rules() -> tuple[Callable[[str], str], dict[int, str]]:
    rules = word_lists("morphology")["sound"]
    groups = {group: mark for spelled, mark in rules["groups"].items() for group in spelled.split()}
    pattern = re.compile("|".join(sorted(groups, key=len, reverse=True)))
    letters = {ord(letter): mark for spelled, mark in rules["letters"].items() for letter in spelled}
    return partial(pattern.sub, lambda found: groups[found[0]]), letters
