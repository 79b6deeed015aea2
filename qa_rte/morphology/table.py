"""Entries for the commonest tokens, held in arrays."""

from collections.abc import Mapping, Sequence

import numpy as np

from qa_rte.arrays import offsets_of
from qa_rte.morphology.context import CUES
from qa_rte.morphology.reading import READING
from qa_rte.morphology.records import Entry
from qa_rte.store.bundle import Bundle, pack_strings, unpack_strings

EDGE = ""  # stands between sentences; it is row 0 of every table


class FormTable:
    """`rows` gives a token's row. Spellings of one word share a row."""

    def __init__(self, bundle: Bundle) -> None:
        self.rows = dict(zip(unpack_strings(bundle["forms"]), bundle["form_rows"].tolist(), strict=True))
        self.cues = bundle["cues"]
        self.readings = bundle["readings"].view(READING)
        self.first_reading = bundle["first_reading"]
        self._notes = bundle["notes"]
        self._first_note = bundle["first_note"]

    def entry(self, row: int) -> Entry:
        return Entry(
            self.cues[row].tobytes(),
            self.readings[self.first_reading[row] : self.first_reading[row + 1]].tobytes(),
            self._notes[self._first_note[row] : self._first_note[row + 1]].tobytes().decode(),
        )


def pack_table(rows: Mapping[str, int], entries: Sequence[Entry]) -> Bundle:
    """The arrays of a `FormTable`."""
    notes = [entry.notes.encode() for entry in entries]
    rivals = [len(entry.readings) // READING.itemsize for entry in entries]
    return {
        "forms": pack_strings(rows),
        "form_rows": np.fromiter(rows.values(), np.int32),
        "cues": np.frombuffer(b"".join(entry.cues for entry in entries), np.int8).reshape(-1, CUES),
        "readings": np.frombuffer(bytearray().join(entry.readings for entry in entries), np.uint8),
        "first_reading": offsets_of(rivals).astype(np.int32),
        "notes": np.frombuffer(b"".join(notes), np.uint8),
        "first_note": offsets_of([len(note) for note in notes]).astype(np.int32),
    }
