"""`qa-rte serve`."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import click

from qa_rte.cli.options import analyzer_option, model_option, open_engine, threshold_option
from qa_rte.cli.output import print_line
from qa_rte.errors import InputError


@click.command()
@model_option
@analyzer_option
@threshold_option
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one."
)
@click.option("--workers", type=click.IntRange(min=1), metavar="N", help="Processes.  [default: one a core]")
@click.option(
    "--api-key",
    envvar="QA_RTE_API_KEY",
    metavar="KEY",
    help="The key that clients must send. Prefer the variable QA_RTE_API_KEY, which `ps` does not show.",
)
@click.option("--no-api-key", is_flag=True, help="Serve other machines without a key.")
@click.option(
    "--allow-host", "hosts", multiple=True, metavar="NAME", help="A name that clients reach this server by."
)
def serve(
    model: str,
    analyzer: str | None,
    threshold: float,
    host: str,
    port: int,
    workers: int | None,
    api_key: str | None,
    no_api_key: bool,
    hosts: tuple[str, ...],
) -> None:
    """Serve the web page and the HTTP API, with Cohere's, Jina's and TEI's rerank routes."""
    # NumPy and the metrics read their settings when they are imported. The processes already fill the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with _shared_metrics():
        from joblib import cpu_count

        from qa_rte.web import create_app
        from qa_rte.web.access import is_loopback
        from qa_rte.web.server import open_port, run

        if not (is_loopback(host) or api_key or no_api_key):
            raise InputError(f"other machines could reach {host!r}: set QA_RTE_API_KEY, or pass --no-api-key")
        with open_port(host, port) as sock:
            engine = open_engine(model, analyzer, threshold)
            app = create_app(engine, api_key=api_key, no_api_key=no_api_key, allowed_hosts=hosts)
            address, port = sock.getsockname()[:2]
            shown = f"[{address}]" if ":" in address else address
            print_line(f"Serving {engine.model.card.name} at http://{shown}:{port}", err=True)
            run(app, sock, workers or cpu_count())


@contextmanager
def _shared_metrics() -> Iterator[None]:
    """A folder through which the workers add up their metrics."""
    owner = os.getpid()
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder = tempfile.mkdtemp(prefix="qa-rte-metrics-")
    try:
        yield
    finally:
        # A forked worker leaves through here too.
        if os.getpid() == owner:
            shutil.rmtree(folder, ignore_errors=True)
