"""Lemma counts and roots from the arramooz package. They are GPL data and stay there."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from qa_rte.errors import ResourceError
from qa_rte.lexicon.pos import Pos
from qa_rte.store.bundle import REINSTALL
from qa_rte.store.shipped import package_folder
from qa_rte.text.normalize import clean

_MARKS = str.maketrans("\u064f\u0650\u0651", "ui~", "\u064b\u064c\u064d\u064e\u0652\u0670")
_POS = {
    "noun": Pos.NOUN,
    "noun_quant": Pos.NOUN,
    "abbrev": Pos.NOUN,
    "noun_prop": Pos.NAME,
    "verb": Pos.VERB,
    "adj": Pos.ADJ,
    "adj_comp": Pos.ADJ,
    "adj_num": Pos.ADJ,
    "adv": Pos.ADV,
}
_ROOT = re.compile("[ء-ي]{3,4}")


def database(name: str) -> Path:
    return package_folder("arramooz") / "data" / f"{name}.sqlite"


def lemma_counts() -> dict[str, list[tuple[str, Pos, int]]]:
    """For each unvowelled lemma, the `vowels`, part of speech and count in news text of its words."""
    counts: dict[str, list[tuple[str, Pos, int]]] = {}
    query = "SELECT vocalized, unvocalized, word_type, freq FROM wordfreq ORDER BY id"
    for vocalized, lemma, word_type, count in _rows("wordfreq", query):
        word = (vowels(vocalized.translate(_MARKS)), _POS.get(word_type, Pos.PARTICLE), count)
        counts.setdefault(clean(lemma), []).append(word)
    return counts


def vowels(vocalized: str) -> str:
    """The marks that tell homographs apart. Sources differ on the others, and on their order."""
    return "".join(sorted(mark for mark in vocalized if mark in "ui~"))


def lemma_roots() -> dict[tuple[str, bool], list[str]]:
    """The roots of each unvowelled lemma; the key also says whether it is a verb."""
    roots: dict[tuple[str, bool], list[str]] = {}
    for table in ("nouns", "verbs"):
        for lemma, root in _rows("arabicdictionary", f"SELECT unvocalized, root FROM {table} ORDER BY id"):
            roots.setdefault((lemma, table == "verbs"), []).extend(_ROOT.findall(root or ""))
    return roots


def _rows(name: str, query: str) -> list[Any]:
    path = database(name)
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as connection:
            return connection.execute(query).fetchall()
    except sqlite3.Error as error:
        raise ResourceError(f"{path} is missing or damaged ({error}); {REINSTALL}") from error
