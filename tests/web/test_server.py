"""The real server, in its own processes on loopback."""

import json
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.serving import post, running_server
from qa_rte import Engine
from qa_rte.web.bodies import MAX_BODY_BYTES
from qa_rte.web.listener import MAX_CONNECTIONS

Q = "أين تقع المكتبة؟"
P = "تقع المكتبة في وسط المدينة."
RANK = {"question": Q, "candidates": [P]}
WORDS = "مكتبة مدرسة حديقة جامعة مستشفى سوق مسجد متحف محطة مطار ميناء جسر برج قلعة قصر نهر".split()
WITHOUT_FORK = ("-c", "import os; del os.fork; from qa_rte.cli import main; main()")


def metric(server, name, **labels):
    with closing(server.connect()) as connection:
        connection.request("GET", "/metrics")
        families = text_string_to_metric_families(connection.getresponse().read().decode())
    samples = [sample for family in families for sample in family.samples if sample.name == name]
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


def in_progress(server):
    return metric(server, "qa_rte_requests_in_progress")


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def start_long_request(server, candidates, characters):
    question = ("أين " + " ".join(WORDS * 50))[:4000]
    texts = [(f"{number} " + f"{P} " * 8000)[:characters] for number in range(candidates)]
    body = json.dumps({"question": question, "candidates": texts}, ensure_ascii=False).encode()
    connection = server.connect()
    connection.request("POST", "/api/rank", body)
    eventually(lambda: in_progress(server) == 1)
    return connection


def test_a_cold_server_gives_sixteen_threads_the_serial_results(engine):
    requests = [
        (f"أين يقع {word}؟", [f"يقع {word} قرب {other}.", P]) for word in WORDS for other in WORDS[:2]
    ]
    serial = [[answer.to_dict() for answer in engine.rank(*request)] for request in requests]

    def thread(first):
        with closing(cold.connect()) as connection:
            for number in (step % len(requests) for step in range(2 * first, 2 * first + 50)):
                question, candidates = requests[number]
                reply = post(connection, "/api/rank", {"question": question, "candidates": candidates})
                assert reply == (200, {"answers": serial[number]})

    with running_server("--workers", "2") as cold, ThreadPoolExecutor(16) as pool:
        list(pool.map(thread, range(16)))
        # Whichever worker is asked, it counts the requests of both.
        for _ in range(5):
            assert metric(cold, "qa_rte_requests_total", route="/api/rank", status="200") == 800
        assert metric(cold, "qa_rte_request_seconds_count", route="/api/rank") == 800


def test_encoders_loaded_before_the_fork_work_in_each_worker():
    best, texts = Engine("best"), [P, "المكتبة قريبة من النهر.", "تقع المدرسة في وسط المدينة."]
    ranked = {"answers": [answer.to_dict() for answer in best.rank(Q, texts)]}

    def ask(_):
        with closing(server.connect()) as connection:
            assert post(connection, "/api/rank", {"question": Q, "candidates": texts}) == (200, ranked)
            assert post(connection, "/api/entail", {"text": P, "hypothesis": texts[1]}) == (200, decided)

    decided = best.entail(P, texts[1]).to_dict()
    with running_server("--model", "best", "--workers", "2") as server, ThreadPoolExecutor(4) as pool:
        list(pool.map(ask, range(4)))
        parent = psutil.Process(server.process.pid)
        # A worker that loaded its own copy would hold about as much alone as the parent does in all.
        for worker in parent.children():
            assert worker.memory_full_info().uss < parent.memory_info().rss / 4


def test_the_largest_request_starves_nobody_and_ends_when_its_client_leaves():
    with running_server("--workers", "1") as server:
        with closing(start_long_request(server, 28, 200_000)), closing(server.connect()) as other:
            assert [post(other, "/api/rank", RANK)[0] for _ in range(5)] == [200] * 5
            assert in_progress(server) == 1
        eventually(lambda: metric(server, "qa_rte_requests_total", status="499") == 1)
        assert in_progress(server) == 0


@pytest.mark.parametrize("python", [("-m", "qa_rte"), WITHOUT_FORK], ids=["forked", "alone"])
def test_sigterm_finishes_running_requests(python):
    with running_server("--workers", "1", python=python) as server, closing(server.connect()) as idle:
        post(idle, "/api/rank", RANK)
        with closing(start_long_request(server, 3, 50_000)) as running:
            server.process.send_signal(signal.SIGTERM)
            response = running.getresponse()
            assert (response.status, len(json.load(response)["answers"])) == (200, 3)
            assert server.process.wait(60) == 0
        assert len(server.log.read_text().splitlines()) == 1


def test_a_dead_worker_is_replaced_and_ctrl_c_ends_all():
    with running_server("--workers", "1") as server:
        parent = psutil.Process(server.process.pid)
        with closing(start_long_request(server, 10, 200_000)):
            (worker,) = parent.children()
            worker.kill()
            eventually(lambda: not worker.is_running())
        eventually(lambda: in_progress(server) == 0)
        assert httpx.post(f"{server.url}/api/rank", json=RANK, timeout=60).status_code == 200
        (worker,) = parent.children()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert not worker.is_running()
        assert "Traceback" not in server.log.read_text()


def test_stalled_clients_keep_nobody_out(keyed_server):
    with ExitStack() as stack:
        for number in range(MAX_CONNECTIONS + 30):
            stalled = stack.enter_context(socket.create_connection(("127.0.0.1", keyed_server.port)))
            stalled.sendall(b"POST /api/rank HTTP/1.1\r\nContent-Length: 99\r\n" + b"\r\n{" * (number % 2))
        response = httpx.get(f"{keyed_server.url}/health", timeout=60)
        assert response.json()["status"] == "ok"


def test_an_oversized_body_is_refused_before_it_is_sent(server):
    with closing(server.connect()) as connection:
        connection.request("POST", "/v2/rerank", headers={"Content-Length": str(10**10)})
        response = connection.getresponse()
        assert response.status == 413
        assert "10 MB" in json.load(response)["message"]


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_client_that_sends_an_oversized_body_still_gets_the_reply(server, is_chunked):
    body = b" " * (2 * MAX_BODY_BYTES)
    with closing(server.connect()) as connection:
        connection.request("POST", "/api/rank", iter([body]) if is_chunked else body)
        response = connection.getresponse()
        assert (response.status, "10 MB" in json.load(response)["error"]) == (413, True)
        assert post(connection, "/api/rank", RANK)[0] == 200


def test_users_text_reaches_neither_the_log_nor_the_metrics(server):
    with httpx.Client(base_url=server.url, timeout=60) as client:
        client.post(
            "/api/rank?q=confidential", json={"question": "confidential", "candidates": ["confidential"]}
        )
        client.post("/api/rank", content="{confidential")
        client.get("/confidential", headers={"Host": "confidential"})
        assert "confidential" not in client.get("/metrics").text + server.log.read_text()


def test_a_busy_port_is_one_line(server):
    command = [sys.executable, "-m", "qa_rte", "serve", "--port", str(server.port)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert f"port {server.port}" in line
