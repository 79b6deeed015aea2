"""Prometheus metrics. No label holds anything that a client wrote."""

import os

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_BUCKETS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)


class Metrics:
    """With `PROMETHEUS_MULTIPROC_DIR` set, every worker reports the sums over all workers."""

    def __init__(self) -> None:
        self._registry = own = CollectorRegistry()
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            self._registry = CollectorRegistry()
            MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
        self._requests = Counter("qa_rte_requests", "Requests answered.", ["route", "status"], registry=own)
        self._seconds = Histogram(
            "qa_rte_request_seconds",
            "Time to answer, waiting included.",
            ["route"],
            registry=own,
            buckets=_BUCKETS,
        )
        self.in_progress = Gauge(
            "qa_rte_requests_in_progress",
            "Requests running or waiting.",
            registry=own,
            multiprocess_mode="livesum",
        )

    def record(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).inc()
        self._seconds.labels(route).observe(seconds)

    def report(self) -> bytes:
        return generate_latest(self._registry)
