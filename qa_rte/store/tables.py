"""Users' tables as numbered records, whether saved as delimited text, a workbook or JSON."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from qa_rte.errors import InputError
from qa_rte.store.delimited import DELIMITERS, delimited_rows, leading_rows
from qa_rte.store.jsonfiles import is_json, json_records
from qa_rte.store.sources import Source
from qa_rte.store.workbooks import is_workbook, read_sheets, sheet_rows

log = logging.getLogger("qa_rte")

Record = dict[str, Any]
IsHeader = Callable[[list[str]], bool]
_Row = tuple[int, list[Any]]

_HEADER_SEARCH_ROWS = 30
_BLANKS = " \t\r\n\xa0\x1a\u061c\u200b\u200e\u200f\ufeff"


@dataclass(frozen=True)
class Table:
    """`records()` reads the file afresh, and gives each row's number and its cells by column name."""

    name: str
    columns: list[str]
    records: Callable[[], Iterator[tuple[int, Record]]]


class NoHeaderError(InputError):
    """No row is the header that the caller looks for. `columns` is the likeliest one."""

    def __init__(self, name: str, columns: list[str]) -> None:
        super().__init__(f"{name} has no header row that names its columns")
        self.columns = columns


@dataclass(frozen=True)
class _Reading:
    """One way to see rows in a file: a sheet, or a delimiter."""

    name: str
    top: list[_Row]
    rows: Callable[[], Iterator[_Row]]


def read_table(source: Source, is_header: IsHeader | None, sheet: str | None = None) -> Table:
    """The table under the first row that `is_header` accepts; rows above that one are titles.

    With no `is_header`, every row is data and the columns are named "1", "2" and so on.
    The columns of JSON are its keys, and are not put to `is_header`.
    """
    if workbook := is_workbook(source):
        readings = [
            _Reading(f"{source.name}, sheet {one.name}", _top(sheet_rows(one)), partial(sheet_rows, one))
            for one in read_sheets(source, sheet)
        ]
    elif is_json(source):
        return _json_table(source)
    else:
        readings = [
            _Reading(source.name, _top(leading_rows(source, mark)), partial(delimited_rows, source, mark))
            for mark in DELIMITERS
        ]
        # A row of nothing but delimiters is blank, although it is text to the other readings.
        readings = readings if all(reading.top for reading in readings) else []
    readings = sorted((reading for reading in readings if reading.top), key=_regularity, reverse=True)
    if not readings:
        raise InputError(f"{source.name} is empty")

    found = [(reading, header) for reading in readings if (header := _header(reading, is_header))]
    if not found:
        raise NoHeaderError(source.name, _names(max((cells for _, cells in readings[0].top), key=_width)))
    if workbook and len(found) > 1:
        names = ", ".join(reading.name.removeprefix(f"{source.name}, sheet ") for reading, _ in found)
        raise InputError(f"{source.name} has several sheets of data ({names}); choose one with --sheet")
    reading, (header_row, cells) = found[0]
    if any(_width(above) >= _width(cells) > 1 for number, above in reading.top if number < header_row):
        log.warning(
            "%s: row %d is taken as the header, and the rows above it as titles", reading.name, header_row
        )
    return Table(reading.name, _names(cells), partial(_records, reading, header_row, cells))


def trimmed(text: str) -> str:
    """`text` without the spaces and invisible marks around it."""
    return text.strip(_BLANKS)


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip(_BLANKS))


def _top(rows: Iterable[_Row]) -> list[_Row]:
    return list(islice((row for row in rows if _width(row[1])), _HEADER_SEARCH_ROWS))


def _width(cells: list[Any]) -> int:
    """The number of cells up to the last that is filled."""
    width = len(cells)
    while width and is_blank(cells[width - 1]):
        width -= 1
    return width


def _regularity(reading: _Reading) -> int:
    """How many of the first rows split into the same number of cells."""
    return max(Counter(len(cells) for _, cells in reading.top if len(cells) > 1).values(), default=0)


def _header(reading: _Reading, is_header: IsHeader | None) -> _Row | None:
    if is_header is None:
        widths = Counter(_width(cells) for _, cells in reading.top)
        return 0, [str(place + 1) for place in range(widths.most_common(1)[0][0])]
    return next((row for row in reading.top if is_header(_names(row[1]))), None)


def _names(header: list[Any]) -> list[str]:
    """Column names, with one made up for each that is blank or repeated."""
    names: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        name = f"column {place}" if is_blank(cell) else trimmed(str(cell))
        while name in names:
            name = f"{name} ({place})"
        names[name] = None
    return list(names)


def _records(reading: _Reading, header_row: int, header: list[Any]) -> Iterator[tuple[int, Record]]:
    names = _names(header)
    for number, cells in reading.rows():
        width = _width(cells)
        # Files that were joined end to end repeat their header; one pasted from a chat ends in a fence.
        if number <= header_row or not width or (header_row and cells == header) or cells == ["```"]:
            continue
        if width > len(names):
            raise InputError(
                f"{reading.name}, row {number}: {width} cells for {len(names)} columns; "
                "put a cell that holds the delimiter in quotation marks"
            )
        yield number, dict(zip(names, cells + [""] * (len(names) - len(cells)), strict=False))


def _json_table(source: Source) -> Table:
    keys = {key: None for _, record in json_records(source) for key in record}
    if not keys:
        raise InputError(f"{source.name} is empty")
    return Table(source.name, list(keys), partial(json_records, source))
