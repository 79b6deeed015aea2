"""The analyser that needs no download."""

import json
from functools import lru_cache, partial
from itertools import count
from pathlib import Path

from qa_rte.lexicon import buckwalter
from qa_rte.lexicon.frequencies import FREQUENCIES
from qa_rte.morphology.analysis import Stem
from qa_rte.morphology.compiler import compile_tables
from qa_rte.morphology.guess import is_arabic, non_arabic
from qa_rte.morphology.parser import Parser, ranked
from qa_rte.morphology.reader import Reader
from qa_rte.morphology.records import Entry, entry_of
from qa_rte.morphology.table import MISSING, FormTable
from qa_rte.store.bundle import Bundle, unpack_strings
from qa_rte.store.cache import compiled
from qa_rte.store.shipped import DATA
from qa_rte.text import normalize

_COMPILED_BY = """affixes analysis arramooz classes compiler context guess learning parser reading records
spelling stems table"""
_WORD_LISTS = "context morphology supplement word_classes"
# Each is a few times quicker than the usual call.
_decode, _stem = json.JSONDecoder().raw_decode, partial(tuple.__new__, Stem)


def embedded_sources() -> list[Path]:
    """The code and data that decide the analyser's tables."""
    return [
        *(Path(__file__).with_name(f"{module}.py") for module in _COMPILED_BY.split()),
        *(DATA / f"{name}.toml" for name in _WORD_LISTS.split()),
        Path(buckwalter.__file__),
        Path(normalize.__file__),
        buckwalter.table_path("dictStems"),
        FREQUENCIES,
    ]


def embedded_analyzer() -> Reader:
    bundle = compiled("morphology", embedded_sources(), compile_tables)
    table = FormTable(bundle)
    parser = Parser(_PackedStems(bundle).get)

    def analyse(token: str) -> Entry:
        if not is_arabic(token):
            return entry_of([non_arabic(token)])
        analyses = ranked(token, parser.parse(token))
        standard = analyses[0].spelling
        row = table.rows([standard]).item() if standard != token else MISSING
        return entry_of(analyses) if row == MISSING else table.entry(row)

    return Reader("embedded", table, analyse)


class _PackedStems:
    """The compiled stems, unpacked only as rare words need them."""

    def __init__(self, bundle: Bundle) -> None:
        self._rows = dict(zip(unpack_strings(bundle["stem_spellings"]), count()))
        self._packed, self._first = bundle["stems"].data, bundle["first_stem"].data
        self._unpacked = lru_cache(maxsize=1 << 14)(self._unpack)

    def get(self, folded: str) -> list[Stem] | None:
        row = self._rows.get(folded)
        return None if row is None else self._unpacked(row)

    def _unpack(self, row: int) -> list[Stem]:
        packed = self._packed[self._first[row] : self._first[row + 1]]
        return list(map(_stem, _decode(str(packed, "utf-8"))[0]))
