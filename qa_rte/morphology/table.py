"""Entries for the commonest tokens, held in arrays."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from qa_rte.arrays import Array, offsets_of
from qa_rte.lexicon.tables import KeyIndex
from qa_rte.morphology.context import CUES
from qa_rte.morphology.reading import READING
from qa_rte.morphology.records import Entry
from qa_rte.store.bundle import Bundle
from qa_rte.text.normalize import key

EDGE = ""  # stands between sentences; it is row 0 of every table
MISSING = -1


class FormTable:
    """Spellings of one word share a row."""

    def __init__(self, bundle: Bundle) -> None:
        self._forms, self._rows = KeyIndex(bundle["form_keys"]), bundle["form_rows"]
        self.cues = bundle["cues"]
        self.readings = bundle["readings"].view(READING)
        self.first_reading = bundle["first_reading"]
        self._notes, self._first_note = bundle["notes"].data, bundle["first_note"].data

    def rows(self, tokens: Sequence[str]) -> Array:
        """Each token's row, or `MISSING`."""
        return self._rows.take(self._forms.find(_keys(tokens)))

    def notes(self, row: int) -> str:
        return str(self._notes[self._first_note[row] : self._first_note[row + 1]], "utf-8")

    def entry(self, row: int) -> Entry:
        readings = self.readings[self.first_reading[row] : self.first_reading[row + 1]]
        return Entry(self.cues[row].tobytes(), readings.tobytes(), self.notes(row))


def pack_table(rows: Mapping[str, int], entries: Sequence[Entry]) -> Bundle:
    """The arrays of a `FormTable`."""
    notes = [entry.notes.encode() for entry in entries]
    rivals = [len(entry.readings) // READING.itemsize for entry in entries]
    keys = _keys(rows)
    order = keys.argsort()
    return {
        "form_keys": keys[order],
        "form_rows": np.insert(np.fromiter(rows.values(), np.int32)[order], 0, MISSING),
        "cues": np.frombuffer(b"".join(entry.cues for entry in entries), np.int8).reshape(-1, CUES),
        "readings": np.frombuffer(bytearray().join(entry.readings for entry in entries), np.uint8),
        "first_reading": offsets_of(rivals).astype(np.int32),
        "notes": np.frombuffer(b"".join(notes), np.uint8),
        "first_note": offsets_of([len(note) for note in notes]).astype(np.int32),
    }


def _keys(tokens: Collection[str]) -> Array:
    return np.fromiter(map(key, tokens), np.uint64, len(tokens))
