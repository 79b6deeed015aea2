"""Read sentences: look each token up, analyse the rest, and choose in context."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import repeat

import numpy as np

from qa_rte.arrays import Array
from qa_rte.lexicon.pos import Pos
from qa_rte.morphology.context import CUES, choose
from qa_rte.morphology.reading import READING, Word
from qa_rte.morphology.records import Entry, shape
from qa_rte.morphology.table import EDGE, FormTable

_REMEMBERED = 1 << 16
_LONGEST_REMEMBERED = 64
_MISSING = -1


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
        readings, rivals = self._read([tokens])
        facts = readings[["pos", "traits", "zipf"]].tolist()
        words = []
        for token, rival, (pos, traits, zipf) in zip(tokens, rivals.tolist(), facts, strict=True):
            row = self._table.rows.get(token)
            lemma, root, lead, tail = (self._unlisted(token) if row is None else self._table.entry(row)).note(
                rival
            )
            start, end = int(lead), len(token) - int(tail)
            words.append(
                Word(
                    lemma,
                    Pos(pos),
                    root or None,
                    token[:start],
                    token[start:end],
                    token[end:],
                    traits,
                    zipf / 10,
                )
            )
        return words

    def forget(self) -> None:
        self._remembered.cache_clear()
        shape.cache_clear()

    def _read(self, sentences: Sequence[Sequence[str]]) -> tuple[Array, Array]:
        """Each token's reading, and which of its rivals that is."""
        table = self._table
        tokens = [EDGE]
        for sentence in sentences:
            tokens += sentence
            tokens.append(EDGE)
        rows = np.fromiter(map(table.rows.get, tokens, repeat(_MISSING)), np.intp, len(tokens))
        cues = table.cues.take(rows, axis=0)
        missing = rows == _MISSING
        entries = [self._unlisted(tokens[position]) for position in missing.nonzero()[0].tolist()]
        cues[missing] = np.frombuffer(b"".join([entry.cues for entry in entries]), np.int8).reshape(-1, CUES)
        inside = rows != 0
        rivals, rows, missing = choose(cues)[inside], rows[inside], missing[inside]
        readings = table.readings.take(table.first_reading.take(rows) + rivals, mode="clip")
        chosen = b"".join(map(Entry.reading, entries, rivals[missing].tolist()))
        readings.put(missing.nonzero()[0], np.frombuffer(chosen, READING))
        return readings, rivals

    def _unlisted(self, token: str) -> Entry:
        return self._remembered(token) if len(token) <= _LONGEST_REMEMBERED else self._analyse(token)
