"""Serve one process's share of a socket with waitress.

Waitress gives a request a thread only once all of it has arrived, and sends the reply without one, so a slow
client holds nothing but its connection. Added here: a graceful stop, room for new connections when silent
ones fill the table, and a 413 that reaches a client that is still sending.
"""

import logging
import select
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.utilities import RequestEntityTooLarge

from qa_rte.web.bodies import MAX_BODY_BYTES
from qa_rte.web.lanes import CAPACITIES

# With a spooled body each, they stay under the usual limit of 1,024 open files.
MAX_CONNECTIONS = 400
GRACE_SECONDS = 600
# Threads beyond the lanes' places answer refusals, health checks and the page.
_SPARE_THREADS = 8
# Seconds of silence after which a connection is closed. Load balancers keep theirs for 60.
_PATIENCE = 75.0
_PATIENCE_WHEN_STOPPING = 5.0
_PATIENCE_WHEN_STOPPING_AND_IDLE = 0.5
_TICK = 0.25


class _Parser(HTTPRequestParser):
    is_oversized = False

    def received(self, data: bytes) -> int:
        """Pass an oversized request on without its body, for the application to refuse in JSON."""
        consumed = super().received(data)
        if not isinstance(self.error, RequestEntityTooLarge):
            return consumed
        self.close()
        self.is_oversized, self.error, self.body_rcv, self.expect_continue = True, None, None, False
        self.headers = {**self.headers, "CONTENT_LENGTH": str(MAX_BODY_BYTES + 1), "CONNECTION": "close"}
        return len(data)


class _Channel(HTTPChannel):
    parser_class = _Parser
    requests: list[Any]
    _discards = False

    def received(self, data: bytes) -> bool:
        if self._discards:
            return False
        self.request = parser = self.request or _Parser(self.adj)
        super().received(data)
        self._discards = getattr(parser, "is_oversized", False)
        return True

    def service(self) -> None:
        if not self.server.accepting:
            self.requests[0].headers["CONNECTION"] = "close"
        super().service()

    def handle_write(self) -> None:
        # Closing with input unread would reset the connection, and the client might never see the reply.
        if self._discards and self.close_when_flushed and not self.total_outbufs_len and self.socket:
            self.close_when_flushed = False
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
        super().handle_write()

    def patience(self) -> float:
        if self.server.accepting:
            return _PATIENCE
        is_idle = self.request is None and not self.total_outbufs_len
        return _PATIENCE_WHEN_STOPPING_AND_IDLE if is_idle else _PATIENCE_WHEN_STOPPING


def listen(app: Flask, sock: socket.socket, keep_going: Callable[[], bool]) -> None:
    """Serve until `keep_going`, asked several times a second, says no. Then finish the running requests."""
    # The default of 5 ms is how long a cheap request would wait, at each of its steps, behind a costly one.
    sys.setswitchinterval(0.0005)
    logging.getLogger("waitress").setLevel(logging.ERROR)
    sockets: dict[int, Any] = {}
    server: Any = create_server(
        app,
        map=sockets,
        sockets=[sock],
        threads=sum(capacity.places for capacity in CAPACITIES) + _SPARE_THREADS,
        connection_limit=MAX_CONNECTIONS + 10,
        max_request_body_size=MAX_BODY_BYTES + 1,
        max_request_header_size=32 * 1024,
        recv_bytes=64 * 1024,
        channel_request_lookahead=1,  # reading on shows when a client has left
        log_socket_errors=False,
        ident="qa-rte",
    )
    server.channel_class = _Channel
    channels: dict[int, _Channel] = server.active_channels

    def tick() -> None:
        until = time.monotonic() + _TICK
        while True:
            wasyncore.loop(_TICK, use_poll=hasattr(select, "poll"), map=sockets, count=1)
            if time.monotonic() > until or len(channels) > MAX_CONNECTIONS:
                break
        _close_silent(list(channels.values()))

    while keep_going():
        tick()
    wasyncore.dispatcher.close(server)
    deadline = time.monotonic() + GRACE_SECONDS
    while channels and time.monotonic() < deadline:
        keep_going()
        tick()


def _close_silent(channels: list[_Channel]) -> None:
    """Close the connections that have kept the server waiting too long, or longest if there are too many."""
    waiting = sorted((c for c in channels if not c.requests), key=lambda channel: channel.last_activity)
    now = time.time()
    for place, channel in enumerate(waiting):
        if place < len(channels) - MAX_CONNECTIONS or now - channel.last_activity > channel.patience():
            channel.handle_close()
