"""JSON in and out. A body's type both checks the request and describes it in the OpenAPI document."""

import json
import math
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    Tag,
    TypeAdapter,
    ValidationError,
)

from qa_rte.errors import InputError, LimitError
from qa_rte.inputs import check_query
from qa_rte.limits import MAX_QUERY_CHARS, MAX_TEXT_CHARS, check_text
from qa_rte.web.failures import Failure

MAX_ITEMS = 1_000
MAX_BODY_BYTES = 10 * 1024 * 1024

Item = TypeVar("Item")


# The checks are given no field name: `_failure` puts the full path before their messages.
Text = Annotated[
    str,
    AfterValidator(lambda text: check_text(text, "", MAX_TEXT_CHARS)),
    Field(json_schema_extra={"maxLength": MAX_TEXT_CHARS}),
]
ShortText = Annotated[
    str,
    AfterValidator(lambda text: check_text(text, "", MAX_QUERY_CHARS)),
    Field(json_schema_extra={"maxLength": MAX_QUERY_CHARS}),
]
Query = Annotated[
    str,
    AfterValidator(lambda text: check_query(check_text(text, "", MAX_QUERY_CHARS), "")),
    Field(
        description="It must hold a word.", json_schema_extra={"minLength": 1, "maxLength": MAX_QUERY_CHARS}
    ),
]
TextAndHypothesis = Annotated[tuple[Text, Query], Field(strict=False)]
# JSON has one kind of number, so 3.0 is 3.
Count = Annotated[
    int, Field(ge=1), BeforeValidator(lambda n: int(n) if isinstance(n, float) and n.is_integer() else n)
]


def check_count(count: int, field: str) -> None:
    if count > MAX_ITEMS:
        raise LimitError(f"{field} has {count:,} items; the limit is {MAX_ITEMS:,}", field)


def _counted(items: object) -> object:
    check_count(len(items) if isinstance(items, list) else 0, "")
    return items


Items = Annotated[list[Item], BeforeValidator(_counted), Field(json_schema_extra={"maxItems": MAX_ITEMS})]


class Body(BaseModel):
    """A native request. A misspelt field is refused, since ignoring it would change the result."""

    model_config = ConfigDict(strict=True, extra="forbid")


class LenientBody(BaseModel):
    """A request in another service's format. Its clients send fields that mean nothing here."""

    model_config = ConfigDict(strict=True, extra="ignore")


# Marks which side of a union was tried. Pydantic puts it in an error's path, where it is no field.
_YES, _NO = "\0yes", "\0no"
Then = Annotated[Item, Tag(_YES)]
Otherwise = Annotated[Item, Tag(_NO)]


def when(test: Callable[[Any], bool]) -> Discriminator:
    """Choose between the sides of `Then[A] | Otherwise[B]`, so that an error speaks of one side alone."""
    return Discriminator(lambda value: _YES if test(value) else _NO)


def is_object(value: object) -> bool:
    return isinstance(value, dict)


def is_list(value: object) -> bool:
    return isinstance(value, list)


def read_body(data: bytes, shape: TypeAdapter[Item]) -> Item:
    try:
        value = json.loads(data, parse_float=_finite, parse_constant=_finite)
    except UnicodeDecodeError:
        raise Failure(400, "the body is not UTF-8") from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Failure(400, f"the body is not JSON: {error.msg.lower()} ({where})") from None
    except (ValueError, RecursionError):
        raise Failure(400, "the body is nested too deeply, or holds a number out of range") from None
    try:
        return shape.validate_python(value)
    except ValidationError as error:
        raise _failure(error) from None


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(number)
    return value


def write_body(value: object) -> bytes:
    # Half of a surrogate pair, as JavaScript's `slice` leaves one, goes back as the escape it came as.
    return _ENCODER.encode(value).encode("utf-8", "backslashreplace")


_ENCODER = json.JSONEncoder(
    ensure_ascii=False,
    allow_nan=False,
    check_circular=False,
    separators=(",", ":"),
    default=lambda result: {name: getattr(result, name) for name in result.__dataclass_fields__},
)
_PHRASES = {
    "missing": "is required",
    "extra_forbidden": "is not a field of this request",
    "model_type": "must be a JSON object",
    "dict_type": "must be a JSON object",
    "list_type": "must be a list",
    "string_type": "must be a string",
    "tuple_type": "must be a pair: [text, hypothesis]",
    "int_type": "must be a whole number",
    "bool_type": "must be true or false",
    "literal_error": "must be {expected}",
    "greater_than_equal": "must be at least {ge}",
    "too_long": "must be a pair: [text, hypothesis]",
}
_LONGEST_FIELD = 80


def _failure(invalid: ValidationError) -> Failure:
    error = invalid.errors(include_url=False, include_input=False)[0]
    steps = (f"[{s}]" if isinstance(s, int) else f".{s}" for s in error["loc"] if s not in (_YES, _NO))
    field = "".join(steps).removeprefix(".")[:_LONGEST_FIELD]
    context = error.get("ctx", {})
    if isinstance(context.get("error"), InputError):
        phrase = str(context["error"]).strip()
    elif error["type"] in _PHRASES:
        phrase = _PHRASES[error["type"]].format(**context)
    else:
        phrase = f"is not valid: {error['msg']}"
    return Failure(422, f"{field or 'the body'} {phrase}", field or None)
