"""The Flask application."""

import mimetypes
import os
import time
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from importlib.metadata import version

from flask import Flask, Response, g, request

from qa_rte.engine import Engine
from qa_rte.web import compatible, metrics, native, openapi
from qa_rte.web.access import Access
from qa_rte.web.bodies import MAX_BODY_BYTES, read_body, write_body
from qa_rte.web.failures import NATIVE, as_failure
from qa_rte.web.jobs import Job
from qa_rte.web.lanes import CAPACITIES, Lane, Ticket
from qa_rte.web.routes import Route

ROUTES = (*native.ROUTES, *compatible.ROUTES)
KEY_VARIABLE = "QA_RTE_API_KEY"

_DIALECTS = {route.path: route.dialect for route in ROUTES}
# These hold nothing of any user's, and a browser or a health probe has no key to send.
_KEYLESS = ("page", "static", "health", "openapi")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def create_app(
    model: Engine | str | os.PathLike[str] = "fast",
    *,
    api_key: str | None = None,
    no_api_key: bool = False,
    allowed_hosts: Iterable[str] = (),
) -> Flask:
    """The WSGI application for an engine, or for a model's name or path.

    `api_key` defaults to the variable `QA_RTE_API_KEY`. Without one, only this machine is served, unless
    `no_api_key` is set. `allowed_hosts` are the names that a Host header may hold beside `localhost`.
    """
    hosts = [allowed_hosts] if isinstance(allowed_hosts, str) else allowed_hosts
    access = Access((os.environ.get(KEY_VARIABLE) or None) if api_key is None else api_key, no_api_key, hosts)
    service = _Service(model if isinstance(model, Engine) else Engine(model), access)

    # Windows may have these registered as plain text, which a browser would refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__)
    # One byte more than the limit shows that a body of unstated length is past it.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES + 1
    app.before_request(service.begin)
    app.after_request(service.finish)
    app.register_error_handler(Exception, _refuse)
    for route in ROUTES:
        app.add_url_rule(route.path, route.path, partial(service.answer, route), methods=[route.method])
    health = openapi.Health(status="ok", model=service.engine.model.card.name, version=version("qa-rte"))
    document = lru_cache(4)(partial(openapi.document, ROUTES, access.needs_key))
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.add_url_rule("/health", "health", lambda: _json(health))
    app.add_url_rule("/openapi.json", "openapi", lambda: _json(document(request.script_root)))
    app.add_url_rule("/metrics", "metrics", service.report)
    return app


class _Service:
    def __init__(self, engine: Engine, access: Access) -> None:
        self.engine, self._access = engine, access
        self._lanes = [Lane(capacity) for capacity in CAPACITIES]
        self._metrics = metrics.Metrics()
        # Tables load on first use. Loaded now, a missing one stops the start, and workers share them all.
        engine.explain("تقع المكتبة في وسط المدينة.", "أين تقع المكتبة؟")
        engine.entail("اشترى الرجل سيارة جديدة.", "اشترى الرجل سيارة.")
        engine.similarities("سيارة", "حافلة")
        engine.similarities("اشترى الرجل سيارة", "ابتاع الرجل مركبة")

    def begin(self) -> None:
        g.started = time.perf_counter()
        self._access.check_origin(request)
        if request.endpoint not in _KEYLESS:
            self._access.check_key(request)

    def answer(self, route: Route) -> Response:
        data = b""
        if route.body and request.content_length is None:
            data = request.get_data(cache=False)
        is_abandoned = request.environ.get("waitress.client_disconnected", lambda: False)
        # The place is taken before the body is read, which bounds how many are in memory.
        with (
            Ticket(self._lanes, request.content_length or len(data), is_abandoned) as ticket,
            self._metrics.in_progress.track_inprogress(),
        ):
            body = [read_body(data or request.get_data(cache=False), route.body)] if route.body else []
            return _json(route.handler(Job(self.engine, ticket), *body))

    def report(self) -> Response:
        return Response(self._metrics.report(), content_type=metrics.CONTENT_TYPE)

    def finish(self, response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        route = request.url_rule.rule if request.url_rule else "other"
        self._metrics.record(route, response.status_code, time.perf_counter() - g.started)
        return response


def _refuse(error: Exception) -> Response:
    failure = as_failure(error)
    return _json(_DIALECTS.get(request.path, NATIVE).word(failure), failure.status, failure.headers)


def _json(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(write_body(value), status, headers, content_type="application/json")
