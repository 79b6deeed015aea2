"""Which of a file's columns plays which role."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from qa_rte.errors import InputError
from qa_rte.text.normalize import clean, fold

# A layout is the roles that a file must fill, in the order they take in a file without a header.
Layout = tuple[str, ...]
PAIRS: Layout = ("text", "hypothesis")
QUESTIONS: Layout = ("question", "candidate")
VALIDATIONS: Layout = ("question", "answer", "passage")
RESPONSES: Layout = ("response", "source")

_NOT_IN_A_NAME = re.compile(r"(?<![^\W_])ال(?=\w\w)|[\W_]")


@dataclass(frozen=True)
class ReadOptions:
    """What a file cannot say for itself. `columns` maps a role to a column's name or number, from 1."""

    columns: Mapping[str, str] = field(default_factory=dict)
    header: bool = True
    sheet: str | None = None
    encoding: str | None = None


def usual_words() -> dict[str, Any]:
    """The usual column names and labels."""
    from qa_rte.store.shipped import word_lists  # brings in NumPy, which `--help` must not wait for

    return word_lists("corpora")


def plain_name(name: str) -> str:
    """A column name or a label, less the ways in which people vary it."""
    return _NOT_IN_A_NAME.sub("", fold(clean(name)))


def find_layout(names: Sequence[str], layouts: Sequence[Layout], options: ReadOptions) -> Layout | None:
    """The first of `layouts` that has a different column for each role. Roles the user named come first."""
    for layout in sorted(layouts, key=lambda layout: not options.columns.keys() & set(layout)):
        choices = [_choices(names, role, options) for role in layout]
        if all(choices) and len({name for choice in choices for name in choice}) >= len(layout):
            return layout
    return None


def find_column(names: Sequence[str], role: str, options: ReadOptions, file: str) -> str | None:
    """The one column that plays `role`, if any does."""
    choices = _choices(names, role, options)
    if len(choices) > 1:
        raise InputError(f"{file}: the {role} could be {' or '.join(choices)}; choose with --{role}-column")
    if not choices and role in options.columns:
        raise InputError(f"{file} has no column {options.columns[role]!r}, only {', '.join(names)}")
    return choices[0] if choices else None


def _choices(names: Sequence[str], role: str, options: ReadOptions) -> list[str]:
    if role in options.columns:
        return _named(names, options.columns[role])
    taken = {name for wanted in options.columns.values() for name in _named(names, wanted)}
    for group in _usual_names(role):
        # The reader numbers a repeated name, as in "label (4)"; it still competes for the role.
        if found := [name for name in names if name not in taken and _plain_base(name, names) in group]:
            return found
    return []


def _named(names: Sequence[str], wanted: str) -> list[str]:
    if wanted in names:
        return [wanted]
    if wanted.isdecimal() and 0 < int(wanted) <= len(names):
        return [names[int(wanted) - 1]]
    return [name for name in names if plain_name(name) == plain_name(wanted)]


def _plain_base(name: str, names: Sequence[str]) -> str:
    base = name.rpartition(" (")[0]
    return plain_name(base if base in names else name)


@cache
def _usual_names(role: str) -> list[frozenset[str]]:
    return [frozenset(map(plain_name, group)) for group in usual_words()["columns"][role]]
