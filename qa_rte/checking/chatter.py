"""The parts of a response that claim nothing: greetings, lead-ins, offers and mentions of the sources."""

import re
from functools import cache
from typing import NamedTuple

from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import fold

# A stretch between pauses. A comma or colon inside a number is no pause.
_SEGMENT = re.compile(r"(?:[^،,؛;:!]|(?<=[0-9])[,:](?=[0-9]))+")
_WORDS = re.compile(r"(?:[-+$€£](?=[0-9])|[^\W_]|[(«\"“])(?:.*[\w%)»\"”$€£°])?", re.DOTALL)
_DIGIT = re.compile("[0-9]")
_ASKS = re.compile(r"[؟?]\W*\Z")


class _Patterns(NamedTuple):
    greeting: re.Pattern[str]
    lead_in: re.Pattern[str]
    rhetorical: re.Pattern[str]
    question: re.Pattern[str]
    remark: re.Pattern[str]
    aside: re.Pattern[str]
    announcement: re.Pattern[str]
    filler: re.Pattern[str]
    pointer: re.Pattern[str]
    references: re.Pattern[str]


def claiming_stretches(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """What is left of the sentence `text[start:end]` without its chatter."""
    sentence = fold(text[start:end])
    segments = [
        words.span()
        for segment in _SEGMENT.finditer(sentence)
        if (words := _WORDS.search(sentence, *segment.span()))
    ]
    if _ASKS.search(sentence[-20:]) and not _patterns().rhetorical.search(sentence):
        asking = (at for at, span in enumerate(segments) if _patterns().question.match(sentence, *span))
        segments = segments[: next(asking, -1)]
    stretches: list[tuple[int, int]] = []
    is_open = False
    for left, right in segments:
        while not is_open and (lead_in := _patterns().lead_in.match(sentence, left, right)):
            left = lead_in.end()
        if _is_chatter(sentence[left:right], is_opening=not is_open):
            is_open = False
        elif is_open:
            stretches[-1] = stretches[-1][0], start + right
        elif not _patterns().filler.fullmatch(sentence, left, right):
            stretches.append((start + left, start + right))
            is_open = True
    return stretches


def announces(text: str) -> bool:
    """Whether the text only says what comes next, as إليك أهم المدن does."""
    return bool(_patterns().announcement.match(fold(text)))


def names_references(text: str) -> bool:
    """Whether the text is, or opens with, the label of a list of references."""
    return bool(_patterns().references.match(fold(text)))


def without_attributions(text: str) -> str:
    return _without(_patterns().filler, text).strip(" ،,")


def without_pointers(text: str) -> str:
    """A list's introduction, less the words that only point to the list."""
    return _without(_patterns().pointer, text)


def _without(pattern: re.Pattern[str], text: str) -> str:
    edges = [0, *(edge for found in pattern.finditer(fold(text)) for edge in found.span()), len(text)]
    return " ".join(" ".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)).split())


def _is_chatter(segment: str, *, is_opening: bool) -> bool:
    patterns = _patterns()
    if not segment or (is_opening and patterns.greeting.fullmatch(segment)) or patterns.aside.match(segment):
        return True
    return bool(patterns.remark.match(segment)) and not _DIGIT.search(segment)


@cache
def _patterns() -> _Patterns:
    lists = word_lists("responses")

    def one_of(name: str) -> str:
        phrases = sorted((phrase.strip() for phrase in fold(lists[name]).split("|")), key=len, reverse=True)
        return "(?:" + "|".join(phrases) + ")"

    def opening(pattern: str) -> re.Pattern[str]:
        return re.compile(rf"\b[وف]?(?:{pattern})\b *")

    sources = rf"(?:ال|ل){one_of('sources')}(?: {one_of('given')}| [0-9]\b){{0,3}}"
    cited = rf"{one_of('citing')} ?{sources}"
    reported = rf"{one_of('reporting')} {sources} {one_of('that')}"
    contrasts = "|".join(fold(lists["clauses"]["contrasts"]).split())
    # A remark ends where a claim could begin.
    alone = rf"(?!.*\b[وف]?(?:{contrasts})\b)"
    return _Patterns(
        greeting=opening(one_of("greetings")),
        lead_in=opening(
            rf"{cited}(?: [وف]ان)?(?= *\Z| \w)|{reported}|{one_of('connectives')}|{one_of('rhetorical')}"
        ),
        rhetorical=opening(one_of("rhetorical")),
        question=opening(one_of("question_words")),
        remark=opening(
            rf"{alone}(?={one_of('remarks')}\b).{{0,80}}?\b[وف]?(?:[بل]?ال|لل|[بل])?{one_of('talk')}"
        ),
        aside=opening(rf"{alone}(?:لكن )?{one_of('silences')} {sources}|{one_of('tags')}\Z"),
        announcement=opening(one_of("announcements")),
        filler=opening(cited),
        pointer=opening(rf"{one_of('announcements')}|{one_of('pointers')}"),
        references=re.compile(rf"\W*{one_of('references')} *(?::|\Z)"),
    )
