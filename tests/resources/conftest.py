import pytest


@pytest.fixture
def resource_home(tmp_path, monkeypatch):
    """An empty data folder for this test alone."""
    monkeypatch.setenv("QA_RTE_HOME", str(tmp_path / "home"))
