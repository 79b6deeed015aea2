"""A dictionary and a synonym list, from the tables that people keep them in."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from qa_rte.errors import InputError
from qa_rte.lexicon.tables import pack_rows, unpack_rows
from qa_rte.resources.store import Imported
from qa_rte.resources.xml_stream import xml_elements
from qa_rte.store.bundle import Bundle
from qa_rte.store.jsonfiles import is_json
from qa_rte.store.shipped import word_lists
from qa_rte.store.sources import Source
from qa_rte.store.tables import NoHeaderError, read_table
from qa_rte.store.workbooks import is_workbook, read_sheets, sheet_rows
from qa_rte.text.normalize import clean, fold
from qa_rte.text.tokens import is_word, split_tokens

ARABIC = re.compile("[ء-ي]")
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
    left_out = 0
    for source in sources:
        is_xml = not is_workbook(source) and source.head.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<")
        entries = [
            (plain(word), plain(_without_html(text)))
            for word, cell in (_lmf_entries(source) if is_xml else _table_entries(source))
            for text in _texts(cell)
        ]
        arabic = [(word, text) for word, text in entries if ARABIC.search(word) and ARABIC.search(text)]
        left_out += len(entries) - len(arabic)
        if not arabic:
            raise InputError(f"{source.name} has no Arabic word with an Arabic definition")
        for word, text in arabic:
            definitions.setdefault(word, {})[text] = None
    counts = {
        "words": len(definitions),
        "definitions": sum(map(len, definitions.values())),
        "blank or not Arabic, left out": left_out,
    }
    return Imported({"rows": pack_rows([word, *texts] for word, texts in definitions.items())}, counts)


def import_synonyms(sources: Sequence[Source]) -> Imported:
    """A group of synonyms on each row, with any usual mark between them."""
    groups: dict[tuple[str, ...], None] = {}
    left_out = 0
    for source in sources:
        rows = [sorted(set(filter(ARABIC.search, words))) for words in _synonym_rows(source)]
        found = [tuple(words) for words in rows if len(words) > 1]
        if not found:
            raise InputError(
                f"{source.name} has no row with two Arabic words; put commas or tabs between synonyms"
            )
        groups.update(dict.fromkeys(found))
        left_out += len(rows) - len(found)
    words = {word for group in groups for word in group}
    counts = {"groups": len(groups), "words": len(words), "rows without two Arabic words left out": left_out}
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


def _synonym_rows(source: Source) -> list[list[str]]:
    """Rows may be of any length, unless a header names other columns, which are then no synonyms."""
    if not is_workbook(source) and is_json(source):
        return _named_synonyms(source)
    lines: Iterable[object] = (
        [cells for sheet in read_sheets(source, None) for _, cells in sheet_rows(sheet)]
        if is_workbook(source)
        else source.read().splitlines()
    )
    rows = list(filter(None, map(_words, lines)))
    header = next(filter(_is_synonyms_header, rows), None)
    if header is None:
        return rows
    if _synonym_columns(header) != header:
        return _named_synonyms(source)
    return [row for row in rows[rows.index(header) :] if row != header]


def _named_synonyms(source: Source) -> list[list[str]]:
    table = read_table(source, _is_synonyms_header)
    if not (columns := _synonym_columns(table.columns)):
        raise InputError(f"{source.name} needs the keys `word` and `synonyms`")
    return [_words([record.get(column) for column in columns]) for _, record in table.records()]


def _synonym_columns(names: list[str]) -> list[str]:
    return [name for name in names if _column([name], "word") or _column([name], "synonyms")]


def _words(cells: object) -> list[str]:
    parts = (part for text in _texts(cells) for part in _BETWEEN_WORDS.split(_without_html(text)))
    return list(filter(None, (" ".join(filter(is_word, split_tokens(clean(part)))) for part in parts)))


def _without_html(text: str) -> str:
    return html.unescape(_HTML_TAG.sub(" ", text))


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
