"""The OpenAPI document, made from the same types that check the requests."""

import inspect
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any, Literal

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode
from typing_extensions import TypedDict

from qa_rte.web.failures import NATIVE, Dialect
from qa_rte.web.routes import Route

_REFUSALS = {
    401: "The API key is missing or wrong.",
    403: "The request comes from a host or site that is not allowed.",
    429: "The server is busy. Try again after `Retry-After` seconds.",
    503: "The server lacks a file or memory.",
}
_BODY_REFUSALS = {
    400: "The body is not JSON, or has nothing to rerank.",
    413: "The body, or the work that it asks for at once, is too large.",
    422: "A field is missing, wrong or past its limit.",
}


class Health(TypedDict):
    status: Literal["ok"]
    model: str
    version: str


def document(routes: Sequence[Route], needs_key: bool, root: str) -> dict[str, Any]:
    """`root` is the path under which the application is mounted."""
    replies = {Health, *(route.reply for route in routes), *(route.dialect.error for route in routes)}
    shapes: list[tuple[Any, JsonSchemaMode, TypeAdapter[Any]]] = [
        *((route.path, "validation", route.body) for route in routes if route.body),
        *((reply, "serialization", TypeAdapter(reply)) for reply in replies),
    ]
    schemas, shared = TypeAdapter.json_schemas(shapes, ref_template="#/components/schemas/{model}")

    def as_json(reply: Any) -> dict[str, Any]:
        return {"application/json": {"schema": schemas[reply, "serialization"]}}

    def operation(
        name: str, summary: str, content: dict[str, Any], dialect: Dialect, refusals: dict[int, str]
    ) -> dict[str, Any]:
        responses = {"200": {"description": "The result.", "content": content}} | {
            str(status): {"description": reason, "content": as_json(dialect.error)}
            for status, reason in sorted(refusals.items())
        }
        return {"operationId": name, "summary": summary, "tags": [dialect.name], "responses": responses}

    paths = {}
    for route in routes:
        refusals = _REFUSALS | _BODY_REFUSALS if route.body else _REFUSALS
        summary = inspect.getdoc(route.handler) or ""
        described = operation(route.handler.__name__, summary, as_json(route.reply), route.dialect, refusals)
        if route.body:
            content = {"schema": schemas[route.path, "validation"], "example": route.example}
            described["requestBody"] = {"required": True, "content": {"application/json": content}}
        paths[route.path] = {route.method.lower(): described}
    health = operation("health", "Whether the server is up.", as_json(Health), NATIVE, {403: _REFUSALS[403]})
    text = {"text/plain": {"schema": {"type": "string"}}}
    paths["/health"] = {"get": health | {"security": []}}
    paths["/metrics"] = {"get": operation("metrics", "Prometheus metrics.", text, NATIVE, _REFUSALS)}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "qa-rte",
            "version": version("qa-rte"),
            "description": "Rank Arabic answers, decide entailment, and show why. Offsets count code points.",
        },
        "servers": [{"url": root or "/"}],
        "security": [{"key": []}] if needs_key else [],
        "paths": paths,
        "components": {
            "schemas": shared["$defs"],
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }
