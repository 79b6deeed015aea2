import socket
from itertools import count, islice

import pytest

from qa_rte.models.parallel import map_batches


@pytest.fixture(scope="module")
def scheduler():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        yield cluster


def test_processes_and_a_cluster_give_identical_results(run, write, three_way, tmp_path, scheduler):
    path = write([(f"{t} قبل {n} دقيقة", h, label) for n in range(11, 29) for t, h, label in three_way])
    results = []
    for options in [(), ("--jobs", 2), ("--scheduler", scheduler.scheduler_address)]:
        model, out = tmp_path / "model", tmp_path / "out.csv"
        assert run("train", path, "--out", model, "--classifier", "logistic", *options).exit_code == 0
        assert run("entail", "--file", path, "--model", model, "--out", out, *options).exit_code == 0
        results.append((model.read_bytes(), out.read_bytes()))
    assert results[0] == results[1] == results[2]
    assert scheduler.scheduler.n_tasks >= 6


def test_a_scheduler_that_does_not_answer_is_named(run, write, three_way, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("qa_rte.models.parallel._CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = run("evaluate", write(three_way), "--scheduler", address)
    assert result.exit_code == 1 and f"cannot use the Dask scheduler at {address}" in result.stderr


def test_a_stream_is_read_only_as_far_as_it_is_needed():
    numbers = count()
    first, second = islice(map_batches(len, numbers, lambda number: (number,), 10), 2)
    assert first[0] + second[0] == list(range(next(numbers)))
