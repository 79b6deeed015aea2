import os

import pytest

from benchmarks.serving import running_server
from qa_rte.web import create_app

# The clients under test must call nothing but the local server.
os.environ.update(
    HAYSTACK_TELEMETRY_ENABLED="False", LANGSMITH_TRACING="false", NO_PROXY="127.0.0.1,localhost"
)
os.environ.pop("QA_RTE_API_KEY", None)


@pytest.fixture(scope="session")
def app(engine):
    return create_app(engine)


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture(scope="session")
def server():
    with running_server("--workers", "2") as running:
        yield running


@pytest.fixture(scope="session")
def keyed_server():
    """Its key is `sesame`."""
    with running_server("--workers", "1", env=os.environ | {"QA_RTE_API_KEY": "sesame"}) as running:
        yield running
