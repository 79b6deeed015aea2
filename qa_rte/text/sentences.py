"""Split cleaned text into sentences."""

import re
from collections.abc import Iterator
from functools import cache

from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import fold

_STOP = re.compile(r"[.!?؟。\n]")
_CITATIONS = r"(?: ?\[(?:[0-9]{1,4}|[^\[\]\n]{1,2}|بحاجة[^\[\]\n]{1,20})\])*"
# A straight quote closes the sentence only when no word is attached after it.
_ENDING = re.compile(rf"\n\s*|[.!?؟。]+(?:[»”’)\]]|[\"'](?!\w)|[.!?؟])*{_CITATIONS}")
_LETTER = re.compile(r"[^\W_]")
_CONTINUATION = re.compile(r" *[،,؛;:]")
_LIST_ITEM = re.compile(r"[-–•*·▪●#]|\(?(?:[0-9]{1,3}|\w) ?[-.)]")
_ADDRESS = re.compile(r"(?:://|www\.|@)[!-~]*\Z")
_LAST_WORDS = re.compile(r"(?:([^\W_]+)([ .]*[ .]))?([^\W0-9_]+|[0-9]+) ?\Z")
_NEXT_WORD = re.compile(r"( ?)([^\W_]{1,20})(\.?)")
# Enough to hold an abbreviation and the word before it; fixed, so that the time stays linear.
_WORD_WINDOW = 24
_ADDRESS_WINDOW = 200
# Lines of a hard-wrapped page are about this long, and about as long as each other.
_WRAPPED_WIDTHS = range(45, 131)


def sentence_spans(cleaned: str) -> list[tuple[int, int]]:
    """Where each sentence lies in text that has been through `clean`. Wordless pieces are left out."""
    spans = []
    start = 0
    for end in _sentence_ends(cleaned):
        piece = cleaned[start:end]
        if _LETTER.search(piece):
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
        start = end
    return spans


def _sentence_ends(text: str) -> Iterator[int]:
    start = position = 0
    while (stop := _STOP.search(text, position)) and stop.end() < len(text):
        ending = _ENDING.match(text, stop.start())
        assert ending
        position = ending.end()
        if position < len(text) and _ends_sentence(text, start, ending):
            yield position
            start = position
    yield len(text)


def _ends_sentence(text: str, start: int, ending: re.Match[str]) -> bool:
    stop, end = ending.span()
    if text[stop] == "\n":
        return not _is_wrapped(text, stop, ending)
    if _CONTINUATION.match(text, end):
        return False
    if text[end].isascii() and text[end].isalnum() and _is_in_address(text, stop, end):
        return False
    if ending[0] == ".":
        return _is_full_stop(text, start, stop)
    # Two or three dots are a pause, as in headlines, far more often than an end.
    return bool(ending[0].strip("."))


def _is_in_address(text: str, stop: int, end: int) -> bool:
    following = _NEXT_WORD.match(text, end)
    if following and text[stop - 1].isascii() and following[2] in _words("domains"):
        return True
    return bool(_ADDRESS.search(text[max(0, stop - _ADDRESS_WINDOW) : stop].rpartition(" ")[2]))


def _is_full_stop(text: str, start: int, stop: int) -> bool:
    window = max(start, stop - _WORD_WINDOW)
    before = _LAST_WORDS.search(fold(text[window:stop]))
    if not before:
        return True
    previous, gap, word = before[1] or "", before[2] or "", before[3]
    after = _NEXT_WORD.match(text, stop + 1)
    space, following, dot = after.groups() if after else (" ", "", "")
    if word.isdigit():
        is_decimal = not space and following[0].isdigit() and text[stop - 1] != " "
        is_numbering = len(word) < 3 and text[window:stop].rpartition(":")[2].strip(" (\n") == word
        return not (is_decimal or is_numbering)
    if len(word) == 1:
        if len(following) == 1 and (dot or not space):
            return False
        follows_number = previous.isdigit() or text[window : stop - 1][-1:].isdigit()
        if previous == "ق" and word == "م":
            return fold(following) not in _words("unfinished")
        return follows_number and word in _words("after_number")
    if word in _words("letter_names"):
        names = _words("letter_names")
        in_series = (dot and fold(following) in names) or ("." in gap and previous in names)
        if in_series or word in _words("lone_letter_names"):
            return False
    return word not in _words("abbreviations")


def _is_wrapped(text: str, stop: int, ending: re.Match[str]) -> bool:
    """Whether a line ends only because the page did."""
    end = ending.end()
    if ending[0].count("\n") > 1 or _LIST_ITEM.match(text, end):
        return False
    reach = _WRAPPED_WIDTHS.stop + 1
    line = text[max(0, stop - reach) : stop].rpartition("\n")[2].rstrip()
    if not line or not (line[-1].isalnum() or line[-1] in "،,"):
        return False
    if line[-1] in "،," or fold(line.rpartition(" ")[2]) in _words("unfinished"):
        return True
    if len(line) not in _WRAPPED_WIDTHS:
        return False
    # A wrapped sentence reaches its full stop on a later line; a list of unpunctuated lines never does.
    for following in text[end : end + 4 * reach].split("\n")[:4]:
        if len(following) > 1.3 * len(line):
            return False
        if _STOP.search(following):
            return True
        if len(following) < 0.7 * len(line):
            return False
    return False


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(word_lists("sentences")[name].split())
