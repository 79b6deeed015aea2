"""Printing. Whatever came from a user passes through here, so that it cannot command the terminal."""

import json
import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from tqdm import tqdm

# Control characters, line separators, lone surrogates, and the marks that reorder the rest of a line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LINE_BREAKS = re.compile(r"[\t\r\n]+")


def printable(value: object) -> str:
    """`value` on one line, with its control characters spelled out."""
    if value is None:
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3f}"
    text = str(value)
    return text if text.isprintable() else _escaped(_LINE_BREAKS.sub(" ", text))


def print_line(*values: object, between: str = "  ", err: bool = False) -> None:
    click.echo(between.join(map(printable, values)), err=err)


def print_json(value: object) -> None:
    click.echo(_escaped(json.dumps(value, ensure_ascii=False, default=str)))


def print_table(rows: Iterable[Sequence[object]], header: Sequence[str] | None = None) -> None:
    """Print aligned columns. Arabic reads best in the last one, where it reorders nothing."""
    lines = [[printable(cell) for cell in row] for row in ([header, *rows] if header else rows)]
    padded = ["  ".join(line).rstrip() for line in zip(*map(_padded, zip(*lines, strict=True)), strict=True)]
    if header:
        padded[0] = click.style(padded[0], bold=True)
    click.echo("".join(f"{line}\n" for line in padded), nl=False)


def progress(items: Iterable[Any] | None, total: int | None, unit: str = "pairs") -> "tqdm[Any]":
    """`items` with a bar on standard error, shown on a terminal once the work has taken a second."""
    from tqdm import tqdm

    return tqdm(items, total=total, unit=f" {unit}", file=sys.stderr, delay=1, leave=False, disable=None)


def _escaped(text: str) -> str:
    return _UNSAFE.sub(lambda unsafe: f"\\u{ord(unsafe[0]):04x}", text)


def _padded(column: Sequence[str]) -> list[str]:
    widths = {cell: _width(cell) for cell in set(column)}
    widest = max(widths.values())
    return [cell + " " * (widest - widths[cell]) for cell in column]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(unicodedata.category(character) not in ("Mn", "Cf") for character in text)
