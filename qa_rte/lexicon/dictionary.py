"""Read the dictionary of the arramooz package. It is GPL data and stays there."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from qa_rte.errors import ResourceError
from qa_rte.store.bundle import REINSTALL
from qa_rte.store.shipped import package_folder
from qa_rte.text.normalize import clean, fold

_SENSE_NUMBER = re.compile(r"\b\d{1,2} ?\.")
# The repeated headword with its root, the list of plurals, and bracketed notes on grammar or field.
_APPARATUS = re.compile(r'^[^"\[]*\[[^\]]*\]|\bج ?:[^."]*|\([^)]*\)?')


def database(name: str) -> Path:
    """The file of `arabicdictionary` or `wordfreq`."""
    return package_folder("arramooz") / "data" / f"{name}.sqlite"


def query(name: str, sql: str) -> list[Any]:
    path = database(name)
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as connection:
            return connection.execute(sql).fetchall()
    except sqlite3.Error as error:
        raise ResourceError(f"{path} is missing or damaged ({error}); {REINSTALL}") from error


class Dictionary:
    """Definitions of nouns and adjectives. The dictionary defines no verbs."""

    def __init__(self) -> None:
        self._articles: dict[str, list[tuple[str, str]]] = {}
        sql = "SELECT unvocalized, definition FROM nouns WHERE definition != '' ORDER BY id"
        for word, article in query("arabicdictionary", sql):
            self._articles.setdefault(fold(word), []).append((word, article))

    def definitions(self, lemma: str) -> list[str]:
        """One text without vowels for each sense, examples included. The written spelling wins."""
        lemma = clean(lemma)
        found = self._articles.get(fold(lemma), [])
        articles = [article for word, article in found if word == lemma] or [article for _, article in found]
        return list(dict.fromkeys(sense for article in articles for sense in _senses(article)))


def _senses(article: str) -> list[str]:
    text = _APPARATUS.sub(" ", re.sub("[\u064b-\u0652]", "", article).strip('"')).replace('"', " ")
    senses = (" ".join(sense.split()).strip(" .:،") for sense in _SENSE_NUMBER.split(text))
    return [sense for sense in senses if len(sense) > 1]
