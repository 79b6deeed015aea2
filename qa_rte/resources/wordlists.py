"""A dictionary and a synonym list, from the tables that people keep them in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from qa_rte.errors import InputError
from qa_rte.lexicon.tables import pack_rows, unpack_rows
from qa_rte.resources.store import Imported
from qa_rte.resources.xml_stream import xml_elements
from qa_rte.store.bundle import Bundle
from qa_rte.store.jsonfiles import is_json, json_records
from qa_rte.store.shipped import word_lists
from qa_rte.store.sources import Source
from qa_rte.store.tables import NoHeaderError, read_table
from qa_rte.store.workbooks import is_workbook, read_sheets, sheet_rows
from qa_rte.text.normalize import clean, fold

_ARABIC = re.compile("[ء-ي]")
_BETWEEN_WORDS = re.compile(r'[\t\n,;|؛،:=>"]')
_HTML_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)


class WordRows:
    """Finds the stored rows of a word, whatever its vowels and hamzas. Each row is a list of strings."""

    def __init__(self, arrays: Bundle, *, any_cell: bool) -> None:
        self._cells: dict[str, list[str]] = {}
        for row in unpack_rows(arrays["rows"]):
            for word in row if any_cell else row[:1]:
                self._cells.setdefault(fold(word), []).extend(cell for cell in row if cell != word)

    def __call__(self, word: str) -> list[str]:
        """The other cells of the word's rows: its definitions, or its synonyms."""
        return self._cells.get(fold(clean(word)), [])


def plain(text: str) -> str:
    """Cleaned text on one line."""
    return " ".join(clean(text).split())


def import_dictionary(sources: Sequence[Source]) -> Imported:
    """Rows of a word and a definition, or a dictionary in ISO LMF."""
    definitions: dict[str, dict[str, None]] = {}
    for source in sources:
        is_xml = not is_workbook(source) and source.head.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<")
        entries = [
            (plain(word), plain(_HTML_TAG.sub(" ", text)))
            for word, cell in (_lmf_entries(source) if is_xml else _table_entries(source))
            for text in _texts(cell)
        ]
        entries = [(word, text) for word, text in entries if _ARABIC.search(word) and _ARABIC.search(text)]
        if not entries:
            raise InputError(f"{source.name} has no Arabic word with an Arabic definition")
        for word, text in entries:
            definitions.setdefault(word, {})[text] = None
    counts = {"words": len(definitions), "definitions": sum(map(len, definitions.values()))}
    return Imported({"rows": pack_rows([word, *texts] for word, texts in definitions.items())}, counts)


def import_synonyms(sources: Sequence[Source]) -> Imported:
    """A group of synonyms on each row, with any usual mark between them."""
    groups: dict[tuple[str, ...], None] = {}
    for source in sources:
        found: list[tuple[str, ...]] = []
        rows = [
            [plain(word) for text in _texts(row) for word in _BETWEEN_WORDS.split(text)]
            for row in _rows(source)
        ]
        # What stands above the first header is a title.
        headers = [number for number, row in enumerate(rows) if _is_synonyms_header(row)]
        for row in rows[min(headers, default=0) :]:
            words = tuple(dict.fromkeys(filter(_ARABIC.search, row)))
            if len(words) > 1 and not _is_synonyms_header(row):
                found.append(words)
        if not found:
            raise InputError(
                f"{source.name} has no row with two Arabic words; put commas or tabs between synonyms"
            )
        groups.update(dict.fromkeys(found))
    counts = {"groups": len(groups), "words": len({word for group in groups for word in group})}
    return Imported({"rows": pack_rows(groups)}, counts)


def _table_entries(source: Source) -> Iterator[tuple[str, Any]]:
    try:
        table = read_table(source, lambda names: all(_column(names, role) for role in ("word", "definition")))
    except NoHeaderError:
        table = read_table(source, None)
    word, definition = _column(table.columns, "word"), _column(table.columns, "definition")
    if table.columns == ["1", "2"]:
        word, definition = table.columns
    if not (word and definition):
        raise InputError(
            f"{source.name} needs two columns, or a header row that names `word` and `definition`"
        )
    for _, record in table.records():
        yield str(record.get(word) or ""), record.get(definition)


def _lmf_entries(source: Source) -> Iterator[tuple[str, Any]]:
    for entry in xml_elements(source, "LexicalEntry"):
        texts = [feature.get("val") for feature in entry.iterfind(".//{*}Definition//{*}feat[@att='text']")]
        for lemma in entry.iterfind("{*}Lemma//{*}feat[@att='writtenForm']"):
            yield lemma.get("val", ""), texts


def _rows(source: Source) -> Iterable[Any]:
    """Rows of any length, which a table reader would refuse."""
    if is_workbook(source):
        return [cells for sheet in read_sheets(source, None) for _, cells in sheet_rows(sheet)]
    if is_json(source):
        return [list(record.values()) for _, record in json_records(source)]
    return source.read().splitlines()


def _texts(cell: object) -> list[str]:
    if isinstance(cell, list):
        return [text for item in cell for text in _texts(item)]
    return [cell] if isinstance(cell, str) else []


def _is_synonyms_header(row: list[str]) -> bool:
    return bool(_column(row, "word") and _column(row, "synonyms"))


def _column(names: Iterable[str], role: str) -> str | None:
    known = set(map(fold, word_lists("resource_columns")[role]))
    return next(
        (name for name in names if fold(plain(name)).removeprefix("ال").strip(" _0123456789") in known), None
    )
