"""Check what callers pass in, so that a mistake gets a message that names its field."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from qa_rte.errors import InputError
from qa_rte.limits import MAX_QUERY_CHARS, MAX_TEXT_CHARS, check_text
from qa_rte.text.normalize import clean


def check_list(values: object, field: str, holding: tuple[str, ...] = ()) -> list[Any]:
    """Return `values` as a list. One string is refused: it would be read as a list of its letters."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise InputError(f"{field} must be a list, not {type(values).__name__}", field)
    items = list(values)
    if holding and len(items) != len(holding):
        raise InputError(f"{field} must hold {' and '.join(holding)}, not {len(items)} items", field)
    return items


def check_items(values: object, field: str) -> dict[str, Any]:
    """The items of a list, by the names that errors give them."""
    return {f"{field}[{index}]": item for index, item in enumerate(check_list(values, field))}


def check_kind(kind: Any) -> Literal["question", "statement"] | None:
    if kind not in (None, "question", "statement"):
        raise InputError(f"kind must be 'question' or 'statement', not {kind!r}", "kind")
    return kind


def check_texts(values: object, field: str) -> list[str]:
    return [check_text(text, name, MAX_TEXT_CHARS) for name, text in check_items(values, field).items()]


def check_query(value: object, field: str) -> str:
    """Return a question or hypothesis that is within its limit and holds a word."""
    query = check_text(value, field, MAX_QUERY_CHARS)
    if not any(map(str.isalnum, clean(query))):
        raise InputError(f"{field} has no words", field)
    return query


def check_pairs(pairs: object) -> list[tuple[str, str]]:
    """Return (text, hypothesis) pairs that are within their limits."""
    checked = []
    for field, pair in check_items(pairs, "pairs").items():
        both = check_list(pair, field, holding=("a text", "a hypothesis"))
        text = check_text(both[0], f"{field}.text", MAX_TEXT_CHARS)
        checked.append((text, check_query(both[1], f"{field}.hypothesis")))
    return checked
