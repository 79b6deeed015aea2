"""The objects of JSON Lines files and of JSON documents."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

from qa_rte.errors import InputError
from qa_rte.store.sources import Source

# Blank lines, comments, and the fence that comes with a file pasted from a chat.
_FILLER = re.compile(r"[\s\ufeff\x1a]*(?:(?:#|//|```).*\s*)?")
_OPENING = re.compile(r"""[\s\ufeff]*(?:(?:#|//|```).*\n\s*)*(\[\s*)?(\{\s*["'}]|\]\s*$)""")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_WRAPPER_KEYS = {"data", "version"}


def is_json(source: Source) -> bool:
    with source.text() as text:
        return bool(_OPENING.match(text.read(1000)))


def json_records(source: Source) -> Iterator[tuple[int, dict[str, Any]]]:
    """Objects numbered by line. A list of objects, bare or under the key `data`, is numbered by place."""
    listed = 0
    for number, value in _values(source):
        if isinstance(value, dict) and not ("data" in value and value.keys() <= _WRAPPER_KEYS):
            yield number, value
            continue
        items = value["data"] if isinstance(value, dict) else value
        if not (isinstance(items, list) and all(isinstance(item, dict) for item in items)):
            raise InputError(f"{source.name}, row {number}: expected a JSON object or a list of objects")
        yield from enumerate(items, listed + 1)
        listed += len(items)


def _values(source: Source) -> Iterator[tuple[int, Any]]:
    """JSON Lines streams; any other document is parsed whole."""
    with source.text() as text:
        lines = ((number, line) for number, line in enumerate(text, 1) if not _FILLER.fullmatch(line))
        start, first = next(lines, (1, "[]"))
        if first.rstrip().endswith("}") and not first.lstrip().startswith("["):
            for number, line in chain([(start, first)], lines):
                yield number, _parse(source, line.strip(), number)
        else:
            yield (
                start,
                _parse(source, first + "".join(line for line in text if not line.startswith("```")), start),
            )


def _parse(source: Source, document: str, first_line: int) -> Any:
    try:
        value = json.loads(document.lstrip("\ufeff"), object_pairs_hook=_object, parse_constant=_no_value)
        if _SURROGATE_ESCAPE.search(document):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise InputError(
            f"{source.name}, line {first_line + error.lineno - 1}: "
            f"not valid JSON ({error.msg}, at column {error.colno})"
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source.name}, line {first_line}: unusable JSON ({error})") from error
    return value


def _object(members: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(members)
    if len(record) < len(members):
        raise ValueError(f"the key {Counter(key for key, _ in members).most_common(1)[0][0]!r} occurs twice")
    return record


def _no_value(constant: str) -> None:
    """pandas writes NaN for an empty cell."""
