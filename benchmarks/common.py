"""What the benchmark scripts share: the data folder, its rows, and Markdown tables."""

import argparse
import json
import lzma
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any


def data_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds the public data sets")
    return parser


def read_jsonl(path: Path) -> list[dict[str, Any]]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def bench_rows(data: Path, name: str) -> list[dict[str, Any]]:
    """The rows of a set such as `rank-dev-tydi`."""
    return read_jsonl(data / "bench" / f"{name}.jsonl.xz")


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
