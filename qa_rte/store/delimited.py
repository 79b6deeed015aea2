"""The cells of CSV and TSV files."""

import csv
from collections.abc import Iterator
from typing import Any

from qa_rte.errors import InputError
from qa_rte.store.sources import Source

DELIMITERS = "\t,;|؛،"
_LONGEST_CELL = 2**31 - 1


def leading_rows(source: Source, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Numbered rows, whatever their faults: for trying out a delimiter."""
    return _rows(source, delimiter=delimiter)


def delimited_rows(source: Source, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Numbered rows. A quotation mark that is left open is an error, since it swallows rows."""
    if delimiter == "\t" and not _quotes_its_cells(source):
        return _rows(source, delimiter=delimiter, quoting=csv.QUOTE_NONE)
    return _rows(source, delimiter=delimiter, strict=True)


def _quotes_its_cells(source: Source) -> bool:
    """Spreadsheets quote the cells of a TSV file; in most other TSV files a quotation mark is text."""
    try:
        rows = _rows(source, delimiter="\t", strict=True)
        return not any("\t" in cell and "\n" in cell for _, cells in rows for cell in cells)
    except InputError:
        return False


def _rows(source: Source, **dialect: Any) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(_LONGEST_CELL)
    number = 0
    with source.text() as text:
        try:
            for number, cells in enumerate(csv.reader(text, skipinitialspace=True, **dialect), 1):
                yield number, cells
        except csv.Error as error:
            raise InputError(
                f"{source.name}, row {number + 1}: a quotation mark does not close its cell ({error}); "
                "put the whole cell in quotation marks and double those inside it"
            ) from error
