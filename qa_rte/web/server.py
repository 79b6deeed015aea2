"""Open the port and run the application on it."""

import os
import signal
import socket
import threading

from flask import Flask

from qa_rte.errors import QaRteError
from qa_rte.web.listener import listen


def open_port(host: str, port: int) -> socket.socket:
    """A listening socket. Port 0 takes any free one."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise QaRteError(f"cannot listen on {host} port {port}: {reason}; see --host and --port") from error


def run(app: Flask, sock: socket.socket, workers: int) -> None:
    """Serve until SIGTERM. Where processes cannot be forked, as on Windows, this one serves alone."""
    if hasattr(os, "fork"):
        from qa_rte.web.workers import supervise

        supervise(app, sock, workers)
    else:
        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        listen(app, sock, lambda: not stop.is_set())
