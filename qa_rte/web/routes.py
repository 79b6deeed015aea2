"""A route is a typed function: its annotations give the request's check and the OpenAPI document."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

from pydantic import TypeAdapter

from qa_rte.web.failures import Dialect

Handler = TypeVar("Handler", bound=Callable[..., Any])


@dataclass(frozen=True)
class Route:
    """`handler` takes a `Job` and, if it has a parameter `body`, the checked body of a POST."""

    path: str
    dialect: Dialect
    handler: Callable[..., Any]
    body: TypeAdapter[Any] | None
    reply: Any
    example: dict[str, Any] | None

    @property
    def method(self) -> str:
        return "POST" if self.body else "GET"


class Routes(list[Route]):
    def add(
        self, path: str, dialect: Dialect, example: dict[str, Any] | None = None
    ) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            hints = get_type_hints(handler, include_extras=True)
            body = TypeAdapter(hints["body"]) if "body" in hints else None
            self.append(Route(path, dialect, handler, body, hints["return"], example))
            return handler

        return register
