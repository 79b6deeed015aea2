"""Two levels of normalising: `clean` loses no word's identity, `fold` merges doubtful spellings."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache

import xxhash

# One character that is not already plain; a Windows line end counts as one.
_UNCLEAN = re.compile(r"[^\n -@\[-~ء-غف-ي،؛؟«»](?:(?<=\r)\n)?")
_MARK = r"[\u0300-\u036f\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e4\u06e7\u06e8\u06ea-\u06ed]"
_UNCLEAN_OR_DECOMPOSED = re.compile(rf"[اويىی]{_MARK}{{0,8}}[\u0653-\u0655]|{_UNCLEAN.pattern}")
_INNER_PERSIAN_YEH = re.compile("ی(?=[ء-يٱ-ۓ])")
# The Arabic comma as people type it inside a number: 1،500 and 48،1.
_COMMA_IN_NUMBER = re.compile("،(?<=[0-9]،)(?=[0-9]{1,3}(?![0-9]))")
_HAMZA_LETTERS = "آأإؤئ"
_LINE_ENDS = ("\r\n", *"\r\x0b\x0c\x85\u2028\u2029")
_LOOK_ALIKES = str.maketrans("کڪٱٲٳھہەۀۃېے٫٬٪۔−", "ككاأإهههةةيی.,%.-", "ـ")
_DROPPED_CATEGORIES = ("Mn", "Me", "Cf")
_FOLDS = (("أ", "ا"), ("إ", "ا"), ("آ", "ا"), ("ة", "ه"), ("ى", "ي"), ("ی", "ي"))


def clean(text: str) -> str:
    """Drop marks, kashida and invisible characters; give glyphs, digits and Latin their plain form.

    Hamzas, ة and ى stay as written. A final Persian ی stays too, since it may be either ي or ى.
    """
    plain = _unclean(text).sub(lambda unit: _plain(unit[0]), text)
    return _COMMA_IN_NUMBER.sub(",", _INNER_PERSIAN_YEH.sub("ي", plain))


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
        for unit in _unclean(text).finditer(text):
            start, end = unit.span()
            length = len(_plain(unit[0]))
            self._edits.append((start + shift, start + shift + length, start, end))
            shift += length - (end - start)
        self._starts = [edit[0] for edit in self._edits]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The user's span for a cleaned one. It takes in the marks that follow its last letter."""
        if not self._edits:
            return start, end
        return self._position(start, is_end=False), self._position(end, is_end=True)

    def _position(self, position: int, *, is_end: bool) -> int:
        index = bisect_right(self._starts, position) - 1
        if index < 0:
            return position
        clean_start, clean_end, start, end = self._edits[index]
        if position >= clean_end:
            return end + position - clean_end
        return end if is_end and position > clean_start else start


def _unclean(text: str) -> re.Pattern[str]:
    # Looking behind every ا و ي for a combining hamza or madda is slow, and few texts have one.
    is_decomposed = "\u0653" in text or "\u0654" in text or "\u0655" in text
    return _UNCLEAN_OR_DECOMPOSED if is_decomposed else _UNCLEAN


@lru_cache(maxsize=4096)
def _plain(unit: str) -> str:
    if unit in _LINE_ENDS:
        return "\n"
    if "\u0654" in unit:
        unit = unit.replace("ى", "ي").replace("ی", "ي")
    composed = unicodedata.normalize("NFKC", unit)
    # The glyph for a lone mark decomposes to a space and the mark; the space is not the writer's.
    if len(composed) > 1 and composed[0] == " ":
        composed = composed[1:]
    # ½ and a raised footnote number must not become more digits of the number before them.
    if unicodedata.category(unit[0]) == "No" and composed[0].isdecimal():
        composed = " " + composed
    letters = "".join(map(_decomposed, composed)).translate(_LOOK_ALIKES)
    return "".join(map(_plain_character, letters))


def _decomposed(character: str) -> str:
    if character in _HAMZA_LETTERS:
        return character
    # Case folding would turn the Greek iota below, a mark, into a letter.
    parts = unicodedata.normalize("NFD", character).replace("\u0345", "")
    return unicodedata.normalize("NFKD", parts.casefold())


def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if category in _DROPPED_CATEGORIES:
        return ""
    if category == "Nd":
        return str(unicodedata.digit(character))
    return " " if category[0] in "CZ" else character
