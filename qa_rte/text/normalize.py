"""Two levels of normalising: `clean` loses no word's identity, `fold` merges doubtful spellings."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache

import xxhash

# Either a letter with a combining hamza or madda, or one character that is not already plain.
_UNCLEAN = re.compile(
    r"[^\n -@\[-~ء-غف-ه،؛؟«»اويى]"
    r"(?:(?<=ی)[\u064b-\u0652\u0670]{0,3}[\u0653-\u0655])?"
    r"|[اويى][\u064b-\u0652\u0670]{0,3}[\u0653-\u0655]"
)
_PLAIN = re.compile(r"[^\n -@\[-~ء-غف-ي،؛؟«»]")
_INNER_PERSIAN_YEH = re.compile("ی(?=[آ-یءـ])")
_LOOK_ALIKES = str.maketrans("کڪٱٲٳھہەۀۃېے٫٬٪۔−", "ككاأإهههةةيی.,%.-", "ـ")
_DROPPED_CATEGORIES = ("Mn", "Me", "Cf")
_FOLDS = (("أ", "ا"), ("إ", "ا"), ("آ", "ا"), ("ة", "ه"), ("ى", "ي"), ("ی", "ي"))


def clean(text: str) -> str:
    """Drop marks, kashida and invisible characters; give glyphs, digits and Latin their plain form.

    Hamzas, ة and ى stay as written. A final Persian ی stays too, since it may be either ي or ى.
    """
    if not _PLAIN.search(text):
        return text
    return _INNER_PERSIAN_YEH.sub("ي", _UNCLEAN.sub(lambda unit: _plain(unit[0]), text))


def fold(cleaned: str) -> str:
    """Merge the letters that writers interchange: أ إ آ to ا, ة to ه, and ى ی to ي."""
    for written, folded in _FOLDS:
        cleaned = cleaned.replace(written, folded)
    return cleaned


def key(word: str) -> int:
    """A 64-bit number that stands for a cleaned word in arrays, the same in every process."""
    return xxhash.xxh3_64_intdigest(word.encode())


class OffsetMap:
    """Turns positions in `clean(text)` back into positions in `text`."""

    def __init__(self, text: str) -> None:
        # Each edit is (start, end) in the cleaned text and (start, end) in the user's.
        self._edits: list[tuple[int, int, int, int]] = []
        shift = 0
        for unit in _UNCLEAN.finditer(text) if _PLAIN.search(text) else ():
            start, end = unit.span()
            length = len(_plain(unit[0]))
            self._edits.append((start + shift, start + shift + length, start, end))
            shift += length - (end - start)
        self._starts = [edit[0] for edit in self._edits]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The user's span for a cleaned one. It takes in the marks that follow its last letter."""
        return self._position(start, is_end=False), self._position(end, is_end=True)

    def _position(self, position: int, *, is_end: bool) -> int:
        index = bisect_right(self._starts, position) - 1
        if index < 0:
            return position
        clean_start, clean_end, start, end = self._edits[index]
        if position >= clean_end:
            return end + position - clean_end
        return end if is_end and position > clean_start else start


@lru_cache(maxsize=4096)
def _plain(unit: str) -> str:
    if len(unit) > 1:
        unit = unit.replace("ى", "ي").replace("ی", "ي")
    if unit in "\r\x0b\x0c\x85\u2028\u2029":
        return "\n"
    composed = unicodedata.normalize("NFKC", unit).casefold()
    # The glyph for a lone mark decomposes to a space and the mark; the space is not the writer's.
    if len(composed) > 1 and composed[0] == " ":
        composed = composed[1:]
    return "".join(map(_plain_character, composed.translate(_LOOK_ALIKES)))


def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if category in _DROPPED_CATEGORIES:
        return ""
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category[0] in "CZ":
        return " "
    base = unicodedata.normalize("NFD", character)[0]
    return base if base.isascii() else character
