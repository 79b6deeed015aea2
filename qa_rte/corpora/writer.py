"""Write rows as CSV, TSV, xlsx or JSON Lines. A file appears whole or not at all."""

import csv
import datetime
import json
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from qa_rte.errors import InputError
from qa_rte.store.atomic import replacing
from qa_rte.store.tables import Record

_Writer = Callable[[Path, Sequence[str], Iterable[Record]], None]

# What a spreadsheet would run: text that starts like a formula, unless it is only a signed number.
_FORMULA = re.compile(r"(?![-+][0-9.,]*\Z)\s*[-+=@＝＋－＠]|[\t\r]")
_SHEET_ROWS = 1_048_576
_CELL_CHARS = 32_767
_EXACT_INTEGERS = 10**15


def write_records(path: Path, columns: Sequence[str], records: Iterable[Record]) -> None:
    """Write `records` in the format that the ending of `path` names."""
    write = _WRITERS.get(path.suffix.lower())
    if write is None:
        raise InputError(f"cannot tell the format of {path}; end its name with {', '.join(_WRITERS)}", "out")
    with replacing(path) as scratch:
        write(scratch, columns, records)


def free_names(wanted: Iterable[str], taken: Sequence[str]) -> list[str]:
    """Names for added columns that hide none of the user's."""
    used = {name.casefold() for name in taken}
    names = []
    for name in wanted:
        while name.casefold() in used:
            name = f"predicted_{name}"
        used.add(name.casefold())
        names.append(name)
    return names


def _write_json_lines(path: Path, columns: Sequence[str], records: Iterable[Record]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{_json(record)}\n" for record in records)


def _write_delimited(delimiter: str, path: Path, columns: Sequence[str], records: Iterable[Record]) -> None:
    # Excel needs the byte-order mark to see UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(map(_inert, columns))
        writer.writerows([_inert(record.get(column)) for column in columns] for record in records)


def _inert(cell: object) -> object:
    if isinstance(cell, list | dict):
        return _json(cell)
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _write_workbook(path: Path, columns: Sequence[str], records: Iterable[Record]) -> None:
    import xlsxwriter

    with xlsxwriter.Workbook(path, {"constant_memory": True, "use_zip64": True}) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(columns) - 1, 24)
        bold = book.add_format({"bold": True})
        day = book.add_format({"num_format": "yyyy-mm-dd"})
        moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        for place, name in enumerate(columns):
            sheet.write_string(0, place, name, bold)
        for row, record in enumerate(records, 1):
            if row >= _SHEET_ROWS:
                raise InputError(f"a sheet holds {_SHEET_ROWS:,} rows at most; write .csv or .jsonl", "out")
            for place, cell in enumerate(map(record.get, columns)):
                if isinstance(cell, datetime.date):
                    sheet.write_datetime(
                        row, place, cell, moment if isinstance(cell, datetime.datetime) else day
                    )
                elif isinstance(cell, int | float) and abs(cell) < _EXACT_INTEGERS:
                    sheet.write(row, place, cell)
                elif cell not in (None, ""):
                    _write_text(
                        sheet, row, place, _json(cell) if isinstance(cell, list | dict) else str(cell)
                    )


def _write_text(sheet: Any, row: int, place: int, text: str) -> None:
    if len(text) > _CELL_CHARS:
        raise InputError(
            f"row {row} has a cell of {len(text):,} characters and Excel holds {_CELL_CHARS:,}; write .jsonl",
            "out",
        )
    sheet.write_string(row, place, text)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


_WRITERS: dict[str, _Writer] = {
    ".csv": partial(_write_delimited, ","),
    ".tsv": partial(_write_delimited, "\t"),
    ".xlsx": _write_workbook,
    ".jsonl": _write_json_lines,
}
