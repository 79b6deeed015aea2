"""Files of pairs, of questions and candidates, and the like, read as a stream of checked rows."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple

from qa_rte.corpora.columns import PAIRS, QUESTIONS, Layout, ReadOptions, find_column, find_layout
from qa_rte.corpora.damage import LOST, LOST_DIGITS, has_lost_digits, is_lost
from qa_rte.corpora.squad import as_sentence_table
from qa_rte.errors import InputError
from qa_rte.inputs import check_query
from qa_rte.limits import MAX_TEXT_CHARS, check_text
from qa_rte.store.sources import Source
from qa_rte.store.tables import NoHeaderError, Record, Table, is_blank, read_table, trimmed
from qa_rte.store.workbooks import is_workbook

_QUERY_ROLES = ("question", "hypothesis", "answer")
_LIST_ROLES = ("candidate", "answer", "source")
_SPELLED_LIST = re.compile(r"\s*\[.*\]\s*", re.DOTALL)


class Row(NamedTuple):
    """`values` follow the file's layout; `cells` are all of the user's columns."""

    number: int
    values: tuple[Any, ...]
    cells: Record
    shares_label: bool = False  # one of a list of candidates that has no list of labels


class Corpus:
    """A file in one of `layouts`. It can be read any number of times, in flat memory.

    A question with a list of candidates gives one row for each candidate.
    """

    def __init__(
        self,
        path: str | PathLike[str],
        layouts: Sequence[Layout] = (PAIRS, QUESTIONS),
        options: ReadOptions | None = None,
    ) -> None:
        self._options = options or ReadOptions()
        source = Source(path, self._options.encoding)
        self._table = as_sentence_table(self._open(source, layouts))
        self._is_legacy = not is_workbook(source) and source.encoding == "cp1256"
        self.name, self.columns = self._table.name, self._table.columns
        layout = find_layout(self.columns, layouts, self._options)
        if layout is None:
            raise self._no_layout(self.name, self.columns, layouts)
        self.layout = layout
        self._role_columns = [self.column(role) or "" for role in layout]

    def column(self, role: str) -> str | None:
        """The column that plays `role`, such as "label" or "score"."""
        return find_column(self.columns, role, self._options, self.name)

    def __iter__(self) -> Iterator[Row]:
        roles = list(zip(self.layout, self._role_columns, strict=True))
        number = 0
        for number, record in self._table.records():
            try:
                values = tuple([_value(record, role, column) for role, column in roles])
                if self._is_legacy:
                    self._check_digits(values)
                if self.layout == QUESTIONS and isinstance(values[1], list):
                    yield from self._each_candidate(Row(number, values, record))
                else:
                    yield Row(number, values, record)
            except InputError as error:
                raise self.fault(number, error) from error
        if not number:
            raise InputError(f"{self.name} has a header but no rows")

    def count(self) -> int:
        """The number of rows. Counting checks them all, so a fault shows before any long work."""
        return sum(1 for _ in self)

    def pair(self, row: Row) -> tuple[str, str]:
        """A row as (text, hypothesis); a candidate is the text of its question."""
        first, second = row.values
        return (second, first) if self.layout == QUESTIONS else (first, second)

    def fault(self, number: int, error: InputError) -> InputError:
        return type(error)(f"{self.name}, row {number}: {error}")

    def _open(self, source: Source, layouts: Sequence[Layout]) -> Table:
        options = self._options
        if not options.header:
            table = read_table(source, None, options.sheet)
            layout = next((one for one in layouts if options.columns.keys() & set(one)), layouts[0])
            roles = [role for role in (*layout, "label") if role not in options.columns]
            free = [name for name in table.columns if name not in options.columns.values()]
            self._options = replace(
                options, columns=dict(zip(roles, free, strict=False)) | {**options.columns}
            )
            return table
        try:
            table = read_table(
                source, lambda names: bool(find_layout(names, layouts, options)), options.sheet
            )
        except NoHeaderError as error:
            raise self._no_layout(source.name, error.columns, layouts) from None
        # Any row would pass for the header if columns could be picked by number alone.
        if sum(name.isdecimal() and name not in table.columns for name in options.columns.values()) > 1:
            raise InputError(
                f"{table.name}: give the columns' names, or pass --no-header if the first row is data"
            )
        return table

    def _no_layout(self, name: str, columns: list[str], layouts: Sequence[Layout]) -> InputError:
        shown = ", ".join(repr(column[:25]) for column in columns[:8])
        if is_lost(" ".join(columns)):
            return InputError(f"{name}: {LOST} (it starts with {shown})")
        for role in self._options.columns:
            find_column(columns, role, self._options, name)
        wanted = ", or ".join(" and ".join(layout) for layout in layouts)
        flags = " and ".join(f"--{role}-column" for role in layouts[0])
        return InputError(
            f"{name} has no columns named {wanted} (found {shown}); "
            f"name them with {flags}, or pass --no-header if the first row is data"
        )

    def _check_digits(self, values: tuple[Any, ...]) -> None:
        for role, value in zip(self.layout, values, strict=True):
            if has_lost_digits(value.rstrip("?") if role == "question" else str(value)):
                raise InputError(f"the {role} has question marks in place of a word: {LOST_DIGITS}")

    def _each_candidate(self, row: Row) -> Iterator[Row]:
        question, candidates = row.values
        labels = _as_list(row.cells.get(self._label_column))
        if labels is not None and len(labels) != len(candidates):
            raise InputError(f"{len(candidates)} candidates but {len(labels)} labels")
        # A question without candidates keeps its row, with a blank one that scores 0.
        for place, candidate in enumerate(candidates or [""]):
            cells = {**row.cells, self._role_columns[1]: candidate}
            if labels is not None:
                cells[self._label_column] = labels[place] if labels else None
            yield Row(row.number, (question, candidate), cells, labels is None and len(candidates) > 1)

    @cached_property
    def _label_column(self) -> str:
        return self.column("label") or ""


def _value(record: Record, role: str, column: str) -> str | list[str]:
    if column not in record:
        raise InputError(f"there is no {column!r}")
    cell = record[column]
    items = _as_list(cell) if role in _LIST_ROLES else None
    # A cell such as "[1]" is a footnote mark, not a list of texts.
    if items is not None and (items is cell or all(isinstance(item, str) for item in items)):
        if not items and role in _QUERY_ROLES:
            raise InputError(f"the {role} is empty")
        return [_text(item, role) for item in items]
    return _text(cell, role)


def _text(cell: object, role: str) -> str:
    if isinstance(cell, list | dict):
        raise InputError(
            f"the {role} must be text, not a JSON {'list' if isinstance(cell, list) else 'object'}"
        )
    text = "" if is_blank(cell) else trimmed(str(cell)).replace("\r\n", "\n")
    if is_lost(text):
        raise InputError(f"the {role} reads {text[:20]!r}: {LOST}")
    if role not in _QUERY_ROLES:
        return check_text(text, f"the {role}", MAX_TEXT_CHARS)
    if not text:
        raise InputError(f"the {role} is empty")
    return check_query(text, f"the {role}")


def _as_list(cell: object) -> list[Any] | None:
    """A JSON list, or a cell that spells out a list of texts or labels as JSON or pandas writes it."""
    if isinstance(cell, str) and _SPELLED_LIST.fullmatch(cell):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, RecursionError, MemoryError, TypeError):
                return list(parse(cell.strip()))
    return cell if isinstance(cell, list) else None
