"""Read the files of a WordNet database folder, in the layout of the wndb(5) manual page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
SynsetKey = tuple[str, int]  # part of speech and byte offset


@dataclass(frozen=True)
class Pointer:
    symbol: str
    target: SynsetKey
    source_word: int  # counted from 1; 0 when the pointer joins whole synsets
    target_word: int


@dataclass(frozen=True)
class Synset:
    key: SynsetKey
    satellite: bool
    lexfile: int
    words: list[str]  # with their capitals, and spaces between the words of a phrase
    pointers: list[Pointer]
    gloss: str

    @property
    def definition(self) -> str:
        return self.gloss.split('"')[0].strip(" ;:")


def read_synsets(folder: Path) -> Iterator[Synset]:
    """Every synset: nouns, verbs, adjectives and adverbs, each by offset."""
    for pos, name in FILES.items():
        for line in _rows(folder / f"data.{name}"):
            head, _, gloss = line.partition("|")
            fields = head.split()
            end = 4 + 2 * int(fields[3], 16)
            words = [re.sub(r"\(\w+\)$", "", word).replace("_", " ") for word in fields[4:end:2]]
            pointers = [
                _pointer(*fields[at : at + 4]) for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)
            ]
            yield Synset(
                (pos, int(fields[0])), fields[2] == "s", int(fields[1]), words, pointers, gloss.strip()
            )


def read_senses(folder: Path) -> dict[tuple[str, str], list[tuple[SynsetKey, int]]]:
    """For each (lower-case word, part of speech), its synsets in sense order with their tagged counts."""
    numbered = []
    for line in _rows(folder / "index.sense"):
        sense_key, offset, number, count = line.split()
        word, _, rest = sense_key.partition("%")
        pos = " nvara"[int(rest[0])]
        numbered.append((word.replace("_", " "), pos, int(number), int(offset), int(count)))
    senses: dict[tuple[str, str], list[tuple[SynsetKey, int]]] = {}
    for word, pos, _, synset, tagged in sorted(numbered):
        senses.setdefault((word, pos), []).append(((pos, synset), tagged))
    return senses


def read_irregular_forms(folder: Path) -> dict[str, str]:
    """The base form of each irregular inflection."""
    rows = [line.split() for name in FILES.values() for line in _rows(folder / f"{name}.exc")]
    return {row[0].replace("_", " "): row[1].replace("_", " ") for row in reversed(rows)}


def _pointer(symbol: str, offset: str, pos: str, words: str) -> Pointer:
    return Pointer(symbol, (pos.replace("s", "a"), int(offset)), int(words[:2], 16), int(words[2:], 16))


def _rows(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line[:1].strip()]
