"""Read a source as the sentences that it asserts, in prose, lists, tables or questions and answers."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from qa_rte.checking.markup import Block, Page, Role
from qa_rte.features.hypotheses import LONGEST_SENTENCE
from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import fold
from qa_rte.text.pieces import split_pieces
from qa_rte.text.tokens import split_tokens

# Characters. Short items are read alone and in runs of this length, each time after the list's introduction.
_LONGEST_LIST = 300
_LONGEST_INTRODUCTION = 150
_LONGEST_TITLE = 50
_ENDS = ".!؟?"


class Line(NamedTuple):
    """What `Page.text[start:end]` says, in a `text` that can be read alone. Lines of one `paragraph` go on
    from each other, and a heading is what those after it are about.
    """

    start: int
    end: int
    text: str
    tokens: list[str]
    paragraph: int
    role: Role


def read_lines(page: Page) -> list[Line]:
    lines: list[Line] = []
    for role, blocks in groupby(page.blocks(), lambda block: block.role):
        if role is Role.CELL:
            lines += _rows(page, list(blocks))
        elif role is Role.ITEM:
            lines += _items(page, list(blocks), lines[-1] if lines else None)
        else:
            lines += (line for block in blocks for line in _sentences(page, block))
    return list(_answered(lines))


def _sentences(page: Page, block: Block) -> list[Line]:
    text = page.text[block.start : block.end]
    lines = []
    for start, end, tokens in split_pieces(text, LONGEST_SENTENCE):
        is_alone = not start and text[end : end + 1] in "\n" and end <= _LONGEST_TITLE
        is_title = block.role is Role.PROSE and is_alone and text[end - 1] not in _ENDS and ":" not in tokens
        role = Role.HEADING if is_title else block.role
        lines.append(Line(block.start + start, block.start + end, text[start:end], tokens, block.start, role))
    return lines


def _rows(page: Page, cells: list[Block]) -> Iterator[Line]:
    """Each value follows its column's head."""

    def worded(cell: Block) -> str:
        return f"{cell.column} {page.text[cell.start : cell.end].strip()}".strip()

    for first, row in groupby(cells, lambda cell: cell.row or cell):
        rest = [cell for cell in row if cell.row]
        values = "، ".join(worded(cell) for cell in rest if page.text[cell.start : cell.end].strip())
        written = page.text[first.start : (rest or [first])[-1].end]
        start, end = first.start + len(written) - len(written.lstrip()), first.start + len(written.rstrip())
        yield from _composed(start, end, worded(first), values, paragraph=start)


def _items(page: Page, blocks: list[Block], before: Line | None) -> Iterator[Line]:
    """Items of one sentence each complete the title or the words before the colon that lead to them."""
    items = [_sentences(page, block) for block in blocks]
    if not before or not (before.role is Role.HEADING or before.text.endswith(":")):
        yield from (line._replace(paragraph=blocks[0].start) for item in items for line in item)
        return
    introduction = before.text.rstrip(": ")[-_LONGEST_INTRODUCTION:]
    for is_short, group in groupby(items, lambda item: len(item) == 1 and item[0].text[-1] not in _ENDS):
        lines = [line for item in group for line in item]
        if not is_short:
            yield from (line._replace(paragraph=before.paragraph) for line in lines)
            continue
        for line in lines:
            yield from _composed(line.start, line.end, introduction, line.text, paragraph=line.start)
        for _, some in groupby(lines, lambda line: (line.end - blocks[0].start) // _LONGEST_LIST):
            if len(run := list(some)) > 1:
                values = "، ".join(line.text for line in run)
                yield from _composed(run[0].start, run[-1].end, introduction, values, paragraph=run[0].end)


def _composed(start: int, end: int, head: str, values: str, *, paragraph: int) -> Iterator[Line]:
    """Like a cell, such a line names what it is about."""
    text = f"{head}: {values}" if head and values else head or values
    for left, right, tokens in split_pieces(text, LONGEST_SENTENCE):
        yield Line(start, end, text[left:right], tokens, paragraph, Role.CELL)


def _answered(lines: list[Line]) -> Iterator[Line]:
    """A yes/no question asserts nothing, until a yes or a no after it says which way it goes."""
    words, patterns = word_lists("responses")["faq"], _patterns()
    for line, following in pairwise([*lines, None]):
        assert line
        asks = line.text[-1] in "؟?" and patterns.question.match(fold(line.text))
        if not asks:
            yield line
        elif following and (reply := patterns.reply.match(fold(following.text))):
            text = line.text[asks.end() : -1]
            if not word_lists("replies")["openers"][reply[1]]:
                text = f"{words['verb_negator' if text[:1] in 'يتن' else 'negator']} {text}"
            text = f"{text}، {following.text[reply.end() :]}".rstrip("، ")
            yield Line(line.start, following.end, text, split_tokens(text), line.paragraph, Role.PROSE)


class _Patterns(NamedTuple):
    question: re.Pattern[str]
    reply: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    words = word_lists("responses")["faq"]
    label = rf"(?:(?:{fold(words['labels'])}) ?[0-9]* ?[:/)-] *)?"
    replies = "|".join(word_lists("replies")["openers"])
    return _Patterns(
        re.compile(rf"{label}[وف]?{words['asks']} +(?=\w)"),
        re.compile(rf"{label}({replies}) *(?:[،,.!؛:] *|\Z)"),
    )
