"""Read a text's Markdown: drop its marks, and tell headings, list items and table rows from prose."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from qa_rte.text.normalize import OffsetMap, clean

_CITED = r"(?:المصدر|مصدر|المرجع|مرجع|المستند|الوثيقة|source|doc)"
_MARKS = re.compile(
    "|".join(
        [
            r"^ {0,8}(?:```|~~~)[a-z]*$",
            r"^(?: {0,8}>)+",
            r"!?\[(?=[^\[\]\n]{4,200}\]\()",
            rf" ?\[(?:\^?[0-9][0-9 ,،-]{{0,20}}|{_CITED}[^\[\]\n]{{0,60}})\](?:\([^()\s]{{1,500}}\))?",
            r"\]\([^()\s]{1,500}\)",
            r" ?【[^【】\n]{0,60}】",
            rf" ?\({_CITED}(?: ?:[^()\n]{{1,80}}|[0-9 ,،]{{1,12}})\)",
            r"</?(?:b|i|u|p|em|strong|br|li|ul|ol) ?/?>",
            # A star between digits multiplies, and one before a space is a bullet.
            r"\*{2,}|(?<![0-9])\*(?=\S)|(?<=[^\s0-9])\*|__|~~|`",
        ]
    ),
    re.MULTILINE,
)
_LINE = re.compile(r"[^\n]+")
_BOLD_LINE = re.compile(r" *(\*\*|__)[^*_\n]+\1:? *")
_HEADING = re.compile(r" *#{1,6} +(?:[0-9]{1,2}[.)-] +)?")
_ITEM = re.compile(r" *(?:[-–—+*] +|[•·▪●◦] *|-(?=[^\W0-9])|\(?[0-9]{1,2} ?[.)-](?![0-9]) *|[أ-ي] ?[)-] +)")
_RULE = re.compile(r"[ |:=_-]+")
_CELL = re.compile(r"[^|]*\||[^|]+")
_LONGEST_HEAD = 120


class Role(Enum):
    PROSE = auto()
    HEADING = auto()
    ITEM = auto()
    CELL = auto()


class Block(NamedTuple):
    """`Page.text[start:end]`. A table cell has its `column`'s head, and its `row`'s first cell."""

    role: Role
    start: int
    end: int
    column: str = ""
    row: "Block | None" = None


class Page:
    """A response or a source as cleaned text without emphasis, links' addresses or citation marks."""

    def __init__(self, text: str) -> None:
        self._offsets, self._cleaned = OffsetMap(text), clean(text)
        kept = np.ones(len(self._cleaned), bool)
        for mark in _MARKS.finditer(self._cleaned):
            kept[mark.start() : mark.end()] = False
        self._places = np.flatnonzero(kept)
        self.text = _MARKS.sub("", self._cleaned)

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of `text` lies in the text as it was given."""
        start, end = int(self._places[start]), int(self._places[end - 1]) + 1
        # Emphasis that opens or closes inside the stretch is taken in whole.
        if self._cleaned.count("**", start, end) % 2:
            if self._cleaned.endswith("**", 0, start):
                start -= 2
            elif self._cleaned.startswith("**", end):
                end += 2
        return self._offsets.span(start, end)

    def blocks(self) -> list[Block]:
        """Lines of prose that follow each other are one block, since a sentence may run over them."""
        blocks: list[Block] = []
        for block in self._lines():
            last = blocks[-1] if blocks else None
            if last and last.role is block.role is Role.PROSE and last.end + 1 == block.start:
                blocks[-1] = last._replace(end=block.end)
            else:
                blocks.append(block)
        return blocks

    def label(self, cell: Block) -> str:
        """The heads of a cell's column and row."""
        head = self.text[cell.row.start : cell.row.end].strip() if cell.row else ""
        return f"{cell.column} {head[:_LONGEST_HEAD]}".strip()

    def _lines(self) -> Iterator[Block]:
        columns: list[str] = []
        lines = list(_LINE.finditer(self.text))
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            start, end = line.span()
            if _RULE.fullmatch(line[0]):
                continue
            if "|" not in line[0]:
                columns = []
            elif following and "|" in following[0] and _RULE.fullmatch(following[0]):
                columns = [self.text[left:right].strip() for left, right in self._cells(start, end)]
                continue
            if columns:
                yield from self._row(self._cells(start, end), columns)
            elif heading := _HEADING.match(line[0]):
                yield Block(Role.HEADING, start + heading.end(), end)
            elif item := _ITEM.match(line[0]):
                yield Block(Role.ITEM, start + item.end(), end)
            else:
                yield Block(Role.HEADING if self._is_bold(start, end) else Role.PROSE, start, end)

    def _is_bold(self, start: int, end: int) -> bool:
        left = self._places[start - 1] + 1 if start else 0
        right = self._places[end] if end < len(self.text) else len(self._cleaned)
        return bool(_BOLD_LINE.fullmatch(self._cleaned[left:right]))

    def _cells(self, start: int, end: int) -> list[tuple[int, int]]:
        row = self.text[start:end]
        start, end = end - len(row.lstrip().removeprefix("|")), start + len(row.rstrip())
        return [
            (cell.start(), cell.end() - cell[0].count("|")) for cell in _CELL.finditer(self.text, start, end)
        ]

    def _row(self, cells: list[tuple[int, int]], columns: list[str]) -> Iterator[Block]:
        """Each cell says something of the row's first one."""
        heads = chain(columns, repeat(""))
        blocks = [
            Block(Role.CELL, *cell, head[:_LONGEST_HEAD]) for cell, head in zip(cells, heads, strict=False)
        ]
        yield from [block._replace(row=blocks[0]) for block in blocks[1:]] or blocks
