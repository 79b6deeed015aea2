"""Turn a checkpoint into the files that `Network` runs.

This runs as a process of its own, so that the gigabyte it needs is given back.
"""

import json
import sys
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  Lets NumPy read bfloat16 weights.
import numpy as np

from qa_rte.encoders.checkpoint import Checkpoint
from qa_rte.encoders.graph import quantize_rows
from qa_rte.encoders.transformer import TransformerGraph
from qa_rte.encoders.vocabulary import cut_down
from qa_rte.store.atomic import replacing

_ROWS_AT_ONCE = 8192


def convert(folder: Path, label: str, graph: Path, tokenizer: Path, embeddings: Path) -> dict[str, Any]:
    """Write the three files, and return what else is needed to run them."""
    checkpoint = Checkpoint(folder)
    description, kept = cut_down((folder / "tokenizer.json").read_text(encoding="utf-8"))
    table = _embedding_table(checkpoint, kept)
    model = TransformerGraph(checkpoint).build(f"Converting {label} to int8")
    with replacing(graph) as scratch:
        scratch.write_bytes(model.SerializeToString())
    with replacing(tokenizer) as scratch:
        scratch.write_text(description, encoding="utf-8")
    with replacing(embeddings) as scratch:
        np.save(scratch, table)
    return {"labels": checkpoint.labels, "max_tokens": checkpoint.max_tokens}


def _embedding_table(checkpoint: Checkpoint, kept: list[int]) -> Any:
    words = checkpoint.stored("embeddings.word_embeddings.weight")
    table = np.empty(len(kept), [("integers", np.int8, words.shape[1]), ("scale", np.float32)])
    for start in range(0, len(kept), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        table["integers"][rows], table["scale"][rows] = quantize_rows(words[kept[rows]], 127)
    return table


def main(folder: str, label: str, *files: str) -> None:
    """Print the settings, or why the checkpoint cannot be converted, as JSON."""
    try:
        outcome: dict[str, Any] = {"settings": convert(Path(folder), label, *map(Path, files))}
    except Exception as error:  # Each library has its own errors for a file that is not what it should be.
        outcome = {"error": f"{error} is missing" if isinstance(error, KeyError) else str(error)}
    print(json.dumps(outcome))


if __name__ == "__main__":
    main(*sys.argv[1:])
