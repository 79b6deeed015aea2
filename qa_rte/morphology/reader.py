"""Read sentences: look each token up, analyse the rest, and choose in context."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain, islice

import numpy as np

from qa_rte.arrays import Array
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.context import CUES, choose
from qa_rte.morphology.reading import READING, Word
from qa_rte.morphology.records import Entry, shape
from qa_rte.morphology.table import EDGE, MISSING, FormTable

_REMEMBERED = 1 << 16
_LONGEST_REMEMBERED = 64
_POS = {int(pos): pos for pos in Pos}


class Reader:
    """An `Analyzer` made of a table of common tokens and a function that analyses any other."""

    def __init__(self, name: str, table: FormTable, analyse: Callable[[str], Entry]) -> None:
        self.name = name
        self._table = table
        self._analyse = analyse
        self._remembered = lru_cache(maxsize=_REMEMBERED)(analyse)

    def read(self, sentences: Sequence[Sequence[str]]) -> Array:
        return self._read(sentences)[0]

    def describe(self, tokens: Sequence[str]) -> list[Word]:
        return self.describe_many([tokens])[0]

    def describe_many(self, sentences: Sequence[Sequence[str]]) -> list[list[Word]]:
        readings, rows, rivals = self._read(sentences)
        columns = (rows, rivals, readings["pos"], readings["traits"], readings["zipf"])
        words = map(self._word, chain.from_iterable(sentences), *(column.tolist() for column in columns))
        return [list(islice(words, len(sentence))) for sentence in sentences]

    def forget(self) -> None:
        self._remembered.cache_clear()
        shape.cache_clear()

    def _read(self, sentences: Sequence[Sequence[str]]) -> tuple[Array, Array, Array]:
        """Each token's reading, its row in the table, and which of its rivals that is."""
        table = self._table
        tokens = [EDGE]
        for sentence in sentences:
            tokens += sentence
            tokens.append(EDGE)
        rows = table.rows(tokens)
        cues = table.cues.take(rows, axis=0)
        missing = rows == MISSING
        entries = [self._unlisted(tokens[position]) for position in missing.nonzero()[0].tolist()]
        cues[missing] = np.frombuffer(b"".join([entry.cues for entry in entries]), np.int8).reshape(-1, CUES)
        inside = rows != 0
        rivals, rows, missing = choose(cues)[inside], rows[inside], missing[inside]
        readings = table.readings.take(table.first_reading.take(rows) + rivals, mode="clip")
        chosen = b"".join(map(Entry.reading, entries, rivals[missing].tolist()))
        readings.put(missing.nonzero()[0], np.frombuffer(chosen, READING))
        return readings, rows, rivals

    def _word(self, token: str, row: int, rival: int, pos: int, traits: int, zipf: int) -> Word:
        notes = self._unlisted(token).notes if row == MISSING else self._table.notes(row)
        lemma, root, lead, tail = notes.split("\t")[4 * rival : 4 * rival + 4]
        start, end = int(lead), len(token) - int(tail)
        return Word(
            lemma, _POS[pos], root or None, token[:start], token[start:end], token[end:], traits, zipf / 10
        )

    def _unlisted(self, token: str) -> Entry:
        return self._remembered(token) if len(token) <= _LONGEST_REMEMBERED else self._analyse(token)
