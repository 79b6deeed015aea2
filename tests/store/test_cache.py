import os
import time

import numpy as np
import pytest

from qa_rte.store.cache import compiled

DAY = 24 * 60 * 60


class Installs:
    """Versions of a product whose one source file holds its version number."""

    def __init__(self, folder):
        self.cache, self.folder, self.builds = folder / "cache", folder, 0

    def run(self, version, name="table"):
        source = self.folder / f"{version}.txt"
        source.write_text(str(version))
        assert compiled(name, [source], lambda: self.build(version))["version"] == version

    def build(self, version):
        self.builds += 1
        return {"version": np.array(version)}

    def wait(self, seconds):
        for path in self.cache.iterdir():
            os.utime(path, (time.time(), path.stat().st_mtime - seconds))

    def kept(self, name="table"):
        return sorted(int(np.load(path)["version"]) for path in self.cache.glob(f"{name}-{'?' * 16}.npz"))


@pytest.fixture
def installs(tmp_path, monkeypatch):
    monkeypatch.setenv("QA_RTE_CACHE", str(tmp_path / "cache"))
    return Installs(tmp_path)


def test_upgrades_leave_three_copies_of_a_table_and_touch_nothing_else(installs):
    installs.run(0, "table-wide")
    (notes := installs.cache / "table-notes.npz").write_text("mine")
    for version in range(8):
        installs.wait(2 * DAY)
        installs.run(version)
    assert installs.kept() == [5, 6, 7]
    assert installs.kept("table-wide") == [0]
    assert notes.exists()


@pytest.mark.parametrize(("versions", "pause"), [(2, 30 * DAY), (3, 30 * DAY), (6, 60)])
def test_versions_used_in_turn_build_once_each(installs, versions, pause):
    for version in [*range(versions)] * 3:
        installs.run(version)
        installs.wait(pause)
    assert installs.builds == versions


def test_a_source_that_changes_while_the_process_runs_is_compiled_again(installs):
    source = installs.folder / "source.txt"
    for version in (1, 22):
        source.write_text(str(version))
        table = compiled("table", [source], lambda: installs.build(int(source.read_text())))
        assert table["version"] == version


def test_a_damaged_table_is_compiled_again(installs):
    installs.run(1)
    (path,) = installs.cache.glob("*.npz")
    path.write_bytes(path.read_bytes()[:-30])
    installs.run(1)
    assert installs.builds == 2
