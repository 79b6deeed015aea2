"""The HTTP service and its page. `create_app` makes the WSGI application."""

from qa_rte.web.app import create_app

__all__ = ["create_app"]
