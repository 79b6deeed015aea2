"""A process for each core, forked from the one that loaded the model. Gunicorn starts and watches them."""

import gc
import os
import socket
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.workers.base import Worker
from prometheus_client.multiprocess import mark_process_dead

from qa_rte.web.listener import GRACE_SECONDS, listen


class _Worker(Worker):  # type: ignore[misc]
    """Gunicorn's own workers give a thread to every slow client, so the listener does the HTTP."""

    def run(self) -> None:
        listen(self.wsgi, self.sockets[0].sock, self._keep_going)

    def handle_quit(self, *_: object) -> None:
        # Ctrl-C does not wait for the lanes' threads.
        os._exit(0)

    def _keep_going(self) -> bool:
        self.notify()
        return self.alive and self.ppid == os.getppid()


class _Supervisor(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, settings: dict[str, Any]) -> None:
        self._app, self._settings = app, settings
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app


def supervise(app: Flask, sock: socket.socket, workers: int) -> None:
    """Serve until SIGTERM or Ctrl-C. A worker that dies is replaced."""
    settings = {
        "bind": f"fd://{sock.detach()}",
        "workers": workers,
        "worker_class": _Worker,
        "graceful_timeout": GRACE_SECONDS,
        "timeout": 120,
        "loglevel": "warning",
        "control_socket_disable": True,
        "child_exit": lambda _, worker: mark_process_dead(worker.pid),  # type: ignore[no-untyped-call]
    }
    # The collector would write to every loaded object, and each worker would end up with its own copy.
    gc.freeze()
    _Supervisor(app, settings).run()
