"""Encoder outputs kept on disk, so that no script computes the same pair twice."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np
import xxhash

from qa_rte.arrays import Array
from qa_rte.encoders import CrossEncoder, Readings

Pairs = Sequence[tuple[str, str]]

_PAIRS_PER_WRITE = 256


def cached_rows(folder: Path | None, name: str, pairs: Pairs, compute: Callable[[Pairs], Array]) -> Array:
    """`compute(pairs)`, a float32 row a pair, computing only those that `folder` lacks under `name`."""
    if folder is None or not pairs:
        return compute(pairs)
    folder.mkdir(parents=True, exist_ok=True)
    keys = {pair: xxhash.xxh3_128_digest(json.dumps(pair).encode()) for pair in pairs}
    with closing(sqlite3.connect(folder / f"{name}.sqlite", timeout=120)) as database:
        database.execute("CREATE TABLE IF NOT EXISTS outputs (pair BLOB PRIMARY KEY, row BLOB)")

        def stored(pair: tuple[str, str]) -> bytes:
            found = database.execute("SELECT row FROM outputs WHERE pair = ?", (keys[pair],)).fetchall()
            return found[0][0] if found else b""

        missing = sorted((pair for pair in keys if not stored(pair)), key=lambda pair: len("".join(pair)))
        for start in range(0, len(missing), _PAIRS_PER_WRITE):
            chunk = missing[start : start + _PAIRS_PER_WRITE]
            rows = zip(chunk, compute(chunk).astype(np.float32), strict=True)
            with database:
                database.executemany(
                    "INSERT OR REPLACE INTO outputs VALUES (?, ?)",
                    [(keys[pair], row.tobytes()) for pair, row in rows],
                )
        return np.array([np.frombuffer(stored(pair), np.float32) for pair in pairs])


@contextmanager
def cached_encoders(folder: Path | None) -> Iterator[None]:
    """Within the block, qa-rte's cross-encoders keep their outputs in `folder`. Never time them there."""
    read = CrossEncoder.read

    def read_cached(encoder: CrossEncoder, pairs: Pairs) -> Readings:
        name = f"int8-{encoder.source.name}-{encoder.source.identity()}"
        rows = cached_rows(folder, name, pairs, lambda some: np.column_stack(read(encoder, some)))
        return Readings.of(rows, len(encoder.labels))

    with patch.object(CrossEncoder, "read", read_cached):
        yield
