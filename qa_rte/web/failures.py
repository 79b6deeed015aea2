"""What went wrong with a request, and how each family of clients expects to be told."""

import logging
import traceback
from collections.abc import Mapping
from typing import Literal, NamedTuple

from typing_extensions import TypedDict
from werkzeug.exceptions import HTTPException

from qa_rte.errors import InputError, ResourceError

_log = logging.getLogger(__name__)
_TeiKind = Literal["Empty", "Validation", "Overloaded", "Unhealthy", "Backend"]
_TEI_KINDS: dict[int, _TeiKind] = {429: "Overloaded", 500: "Backend", 503: "Unhealthy"}
_TEI_KINDS_WITH_FIELD: dict[int, _TeiKind] = {400: "Empty"}


class Failure(Exception):
    def __init__(
        self, status: int, message: str, field: str | None = None, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.status, self.message, self.field, self.headers = status, message, field, headers or {}


def as_failure(error: Exception) -> Failure:
    """The reply for any error. Faults of the server are logged, and their details stay in the log."""
    if isinstance(error, Failure):
        return error
    if isinstance(error, InputError):
        return Failure(422, str(error), error.field)
    if isinstance(error, HTTPException):
        headers = {name: value for name, value in error.get_headers() if name == "Allow"}
        return Failure(error.code or 500, error.name.lower(), headers=headers)
    if isinstance(error, ResourceError):
        _log.error("%s", error)
        return Failure(503, "a file that the server needs is missing or damaged; its log has the remedy")
    if isinstance(error, MemoryError):
        return Failure(503, "the server is out of memory; send less at once")
    # The error's own message is left out, since it may quote the user's text.
    frames = "".join(traceback.format_tb(error.__traceback__))
    for line in f"Unexpected {type(error).__name__}:\n{frames}".splitlines():
        _log.error("%s", line)
    return Failure(500, "the server failed; its log shows where")


class Error(TypedDict):
    """`field` is the part of the request at fault, such as `candidates[3]`."""

    error: str
    field: str | None


class RerankError(TypedDict):
    """Cohere's clients read `message`, and Jina's read `detail`."""

    message: str
    detail: str
    field: str | None


class TeiError(TypedDict):
    error: str
    error_type: _TeiKind
    field: str | None


class Dialect(NamedTuple):
    """A family of routes. `error` is the shape of its errors."""

    name: str
    error: type

    def word(self, failure: Failure) -> Error | RerankError | TeiError:
        message, field = failure.message, failure.field
        if self.error is RerankError:
            return RerankError(message=message, detail=message, field=field)
        if self.error is TeiError:
            kinds = _TEI_KINDS_WITH_FIELD if field else _TEI_KINDS
            return TeiError(error=message, error_type=kinds.get(failure.status, "Validation"), field=field)
        return Error(error=message, field=field)


NATIVE = Dialect("qa-rte", Error)
RERANK = Dialect("Cohere and Jina", RerankError)
TEI = Dialect("Text Embeddings Inference", TeiError)
