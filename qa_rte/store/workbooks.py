"""The cells of Excel and OpenDocument workbooks."""

import io
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from qa_rte.errors import InputError
from qa_rte.store.sources import Source

if TYPE_CHECKING:
    from python_calamine import CalamineSheet


def is_workbook(source: Source) -> bool:
    return source.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_sheets(source: Source, name: str | None) -> list["CalamineSheet"]:
    """The sheet called `name`, or every visible sheet."""
    import python_calamine as calamine

    with source.binary() as file:
        content = io.BytesIO(file.read())
    try:
        book = calamine.load_workbook(content)
        if name is not None and name not in book.sheet_names:
            raise InputError(f"{source.name} has no sheet {name!r}, only {', '.join(book.sheet_names)}")
        shown = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible
            and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        names = shown if name is None else [name]
        # OpenDocument files refuse a request for merged cells.
        with suppress(calamine.MergedCellsNotSupported):
            return [book.get_sheet_by_name(name, load_merged_cells=True) for name in names]
        return [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except calamine.CalamineError as error:
        raise InputError(f"{source.name} is not a workbook that can be read ({error})") from error


def sheet_rows(sheet: "CalamineSheet") -> Iterator[tuple[int, list[Any]]]:
    """Numbered rows. Cells merged downwards repeat their value in each row."""
    from python_calamine import CalamineError

    if sheet.start is None:
        return
    merged: dict[int, list[int]] = defaultdict(list)
    with suppress(CalamineError):
        for (top, column), (bottom, _) in sheet.merged_cell_ranges:
            for row in range(top + 1, min(bottom, sheet.total_height) + 1):
                merged[row].append(column - sheet.start[1])
    above: list[Any] = []
    # `iter_rows` starts at the sheet's first row, but at the first column that is in use.
    for row, values in enumerate(sheet.iter_rows()):
        cells = [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in values]
        for column in merged.get(row, ()):
            if 0 <= column < len(cells):
                cells[column] = above[column]
        yield row + 1, cells
        above = cells
