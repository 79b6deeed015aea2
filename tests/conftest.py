import os
import tempfile

import pytest
from hypothesis import settings

# Resources that the developer has added must not reach the tests, nor the other way round.
_home = tempfile.TemporaryDirectory(prefix="qa-rte-home-")
os.environ["QA_RTE_HOME"] = _home.name

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def engine():
    from qa_rte import Engine

    return Engine()
