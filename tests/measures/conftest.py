import pytest

from qa_rte.alignment.language import load_language
from qa_rte.measures import Measures


@pytest.fixture(scope="session")
def measures():
    return Measures(load_language("embedded"))


@pytest.fixture(scope="session")
def lexicon(measures):
    return measures.knowledge.language.lexicon


@pytest.fixture
def add(tmp_path, monkeypatch):
    """Add a resource, from the texts of its files, to a data folder of this test's own."""
    from qa_rte.resources.importing import add_resource

    monkeypatch.setenv("QA_RTE_HOME", str(tmp_path / "home"))

    def add(name, *texts):
        paths = [tmp_path / f"{name}{number}" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        return add_resource(name, paths)

    return add
