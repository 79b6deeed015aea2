import json

import numpy as np
import pytest
from click.testing import CliRunner

from qa_rte.cli import main
from qa_rte.errors import InputError, ResourceError
from qa_rte.resources import store
from qa_rte.resources.importing import add_resource
from qa_rte.resources.store import Imported, open_resource, save_resource

pytestmark = pytest.mark.usefixtures("resource_home")


@pytest.fixture
def synonyms(tmp_path):
    path = tmp_path / "مرادفات.txt"
    path.write_text("بيت, منزل\n", encoding="utf-8")
    return path


def run(*arguments):
    return CliRunner().invoke(main, ["resources", *map(str, arguments)])


def test_arrays_come_back_mapped_and_aligned(synonyms):
    add_resource("synonyms", [synonyms])
    arrays = {"odd": np.arange(3, dtype=np.uint8), "none": np.zeros(0), "wide": np.arange(6).reshape(3, 2)}
    stored = save_resource("synonyms", Imported(arrays, {}), []).arrays
    for name, array in arrays.items():
        np.testing.assert_array_equal(stored[name], array, strict=True)
        assert stored[name].flags.aligned
        assert not stored[name].flags.writeable


def test_fingerprint_follows_the_contents_not_the_file(synonyms, tmp_path):
    first = add_resource("synonyms", [synonyms]).fingerprint
    copy = tmp_path / "copy.csv"
    copy.write_text("بيت;منزل\r\n", encoding="utf-16")
    assert add_resource("synonyms", [copy]).fingerprint == first
    copy.write_text("بيت;دار", encoding="utf-8")
    assert add_resource("synonyms", [copy]).fingerprint != first


def test_interrupted_write_leaves_the_earlier_resource(synonyms, monkeypatch):
    earlier = add_resource("synonyms", [synonyms])
    synonyms.write_text("سيف, حسام\n", encoding="utf-8")

    def interrupt(file, *_, **__):
        file.write(b"half")
        raise KeyboardInterrupt

    monkeypatch.setattr(np.lib.format, "write_array", interrupt)
    with pytest.raises(KeyboardInterrupt):
        add_resource("synonyms", [synonyms])
    assert open_resource("synonyms").fingerprint == earlier.fingerprint
    assert list(earlier.path.parent.iterdir()) == [earlier.path]


@pytest.mark.parametrize("kept", [0, 5, 140, -1])
def test_damaged_file_names_the_remedy_and_can_be_removed(synonyms, kept):
    path = add_resource("synonyms", [synonyms]).path
    damaged = path.read_bytes()[:kept]
    path.unlink()
    path.write_bytes(damaged)
    with pytest.raises(ResourceError, match=r"damaged.*qa-rte resources add synonyms FILE"):
        open_resource("synonyms")
    assert "unusable" in run("list").output
    assert run("remove", "synonyms").exit_code == 0


def test_later_format_is_refused(synonyms, monkeypatch):
    monkeypatch.setattr(store, "FORMAT", 2)
    add_resource("synonyms", [synonyms]).path.touch()
    monkeypatch.setattr(store, "FORMAT", 1)
    store._mapped.cache_clear()
    with pytest.raises(ResourceError, match=r"format 2.*upgrade"):
        open_resource("synonyms")


def test_unwritable_home_names_the_variable(synonyms, monkeypatch):
    monkeypatch.setenv("QA_RTE_HOME", str(synonyms))
    with pytest.raises(ResourceError, match="QA_RTE_HOME"):
        add_resource("synonyms", [synonyms])


def test_unknown_name_lists_the_choices(synonyms):
    with pytest.raises(InputError, match="wikipedia, sumo, wordnet, dictionary, synonyms"):
        add_resource("../thesaurus", [synonyms])


def test_add_list_and_remove(synonyms):
    assert run("add", "synonyms", synonyms).exit_code == 0
    listed = {row["name"]: row for row in json.loads(run("list", "--json").stdout)}
    assert listed["synonyms"]["counts"]["words"] == 2
    assert listed["wikipedia"]["remedy"] == "qa-rte resources add wikipedia DUMP"
    assert "1 groups from مرادفات.txt" in run("list").stdout
    assert run("remove", "synonyms").exit_code == 0
    assert synonyms.exists()
    again = run("remove", "synonyms")
    assert (again.exit_code, again.stderr) == (2, "Error: the synonyms resource has not been added\n")
