"""What can be told from a word's letters alone."""

import re
from functools import cache, lru_cache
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
    pattern, groups, letters = _sound_rules()
    skeleton = pattern.sub(lambda found: groups[(found.lastindex or 0) - 1], folded).translate(letters)
    return _DOUBLED.sub(_first_letter, skeleton) or folded


def grams(folded: str) -> tuple[int, int]:
    """The word's letter pairs, its two ends included, hashed into 128 bits."""
    bits = sum(set(map(_bit, f" {folded}", f"{folded} ")))
    return bits & _HALF, bits >> 64


@lru_cache(maxsize=4096)
def _bit(first: str, second: str) -> int:
    return 1 << crc32((first + second).encode()) % 128


def _first_letter(run: re.Match[str]) -> str:
    return run[1]


@cache
def _sound_rules() -> tuple[re.Pattern[str], list[str], dict[int, str]]:
    rules = word_lists("morphology")["sound"]
    pattern = re.compile("|".join(f"({group})" for group in rules["groups"]))
    letters = {ord(letter): mark for spelled, mark in rules["letters"].items() for letter in spelled}
    return pattern, list(rules["groups"].values()), letters
