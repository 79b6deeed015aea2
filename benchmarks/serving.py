"""What HTTP adds to a library call, and how the server holds up under many clients. Loopback only.

python -m benchmarks.serving --data PATH
"""

import http.client
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from benchmarks.common import bench_rows, data_parser, print_table
from qa_rte import Engine

Request = tuple[str, list[str]]
CANDIDATES = 20
_SETS = ("rank-dev-tydi", "rank-train-tydi", "rank-train-mlqa", "rank-train-arcd", "rank-train-xquad")
_WARM_UP = 10
_START_SECONDS = 300


class Server(NamedTuple):
    process: subprocess.Popen[bytes]
    port: int
    log: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=_START_SECONDS)

    def megabytes(self) -> float:
        """The memory of all its processes. Where the system can tell, shared pages count once."""
        parent = psutil.Process(self.process.pid)
        sizes = [process.memory_full_info() for process in (parent, *parent.children())]
        return sum(getattr(size, "pss", size.rss) for size in sizes) / 2**20


@contextmanager
def running_server(
    *options: str, env: Mapping[str, str] | None = None, python: Sequence[str] = ("-m", "qa_rte")
) -> Iterator[Server]:
    """`qa-rte serve` on a free loopback port."""
    with tempfile.TemporaryDirectory() as folder, (log := Path(folder, "log")).open("wb") as output:
        command = [sys.executable, *python, "serve", "--port", "0", *options]
        process = subprocess.Popen(command, stdout=output, stderr=output, env=env)
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not (started := re.search(r"http://127\.0\.0\.1:(\d+)\s", log.read_text("utf-8"))):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"the server did not start:\n{log.read_text('utf-8')}")
                time.sleep(0.05)
            server = Server(process, int(started[1]), log)
            with closing(server.connect()) as connection:
                connection.request("GET", "/health")
                connection.getresponse().read()
            yield server
        finally:
            process.terminate()
            process.wait(_START_SECONDS)


def post(connection: http.client.HTTPConnection, path: str, body: object) -> tuple[int, Any]:
    connection.request("POST", path, json.dumps(body).encode(), {"Content-Type": "application/json"})
    response = connection.getresponse()
    return response.status, json.loads(response.read())


def unseen_requests(data: Path, most: int) -> list[Request]:
    """Real questions, each with 20 candidates that no other request holds."""
    rows = [row for name in _SETS for row in bench_rows(data, name)]
    seen: set[str] = set()
    requests: list[Request] = []
    candidates: list[str] = []
    for row in rows:
        fresh = [text for text in dict.fromkeys(row["candidates"]) if text not in seen]
        fresh = fresh[: CANDIDATES - len(candidates)]
        seen.update(fresh)
        candidates += fresh
        if len(candidates) == CANDIDATES:
            requests.append((row["question"], candidates))
            candidates = []
    return requests[:most]


def overhead(server: Server, engine: Engine, requests: list[Request]) -> None:
    """Each side meets each request once. The time over HTTP includes the client's own JSON."""
    library, served = [], []
    with closing(server.connect()) as connection:
        for question, candidates in requests:
            start = time.perf_counter()
            engine.rank(question, candidates)
            middle = time.perf_counter()
            status, reply = post(connection, "/api/rank", {"question": question, "candidates": candidates})
            served.append(1000 * (time.perf_counter() - middle))
            library.append(1000 * (middle - start))
            if status != 200:
                raise RuntimeError(f"the server refused a request: {reply}")
    added = [over - direct for over, direct in zip(served, library, strict=True)]
    medians = [f"{statistics.median(times[_WARM_UP:]):.2f}" for times in (library, served, added)]
    print_table(
        ["Questions", "Library, ms", "HTTP, ms", "Added, ms (median of the differences)"],
        [[len(requests) - _WARM_UP, *medians]],
    )


def load(server: Server, engine: Engine, requests: list[Request], clients: int, seconds: float) -> bool:
    """Whether every reply was the library's own."""
    expected = [[(answer.index, answer.score) for answer in engine.rank(*request)] for request in requests]
    deadline = time.monotonic() + seconds

    def client(seed: int) -> list[tuple[str, float]]:
        choose = random.Random(seed)
        outcomes: list[tuple[str, float]] = []
        with closing(server.connect()) as connection:
            while (start := time.monotonic()) < deadline:
                number = choose.randrange(len(requests))
                question, candidates = requests[number]
                try:
                    status, reply = post(
                        connection, "/api/rank", {"question": question, "candidates": candidates}
                    )
                except (OSError, http.client.HTTPException):
                    return [*outcomes, ("error", time.monotonic() - start)]
                found = [(answer["index"], answer["score"]) for answer in reply.get("answers", [])]
                outcome = "error" if status != 200 else "same" if found == expected[number] else "different"
                outcomes.append((outcome, time.monotonic() - start))
        return outcomes

    memory = [server.megabytes()]
    with ThreadPoolExecutor(clients) as pool:
        running = [pool.submit(client, seed) for seed in range(clients)]
        for _ in range(6):
            wait(running, timeout=seconds / 6)
            memory.append(server.megabytes())
    outcomes = [outcome for future in running for outcome in future.result()]
    counts = Counter(outcome for outcome, _ in outcomes)
    percentiles = statistics.quantiles([1000 * taken for _, taken in outcomes], n=100)
    speed = [f"{value:.0f}" for value in (len(outcomes) / seconds, percentiles[49], percentiles[98])]
    print_table(
        ["Clients", "Requests", "Errors", "Unlike the library", "Requests/s", "Median, ms", "99%, ms"],
        [[clients, len(outcomes), counts["error"], counts["different"], *speed]],
    )
    print_table(
        ["Second", *(f"{seconds * step / 6:.0f}" for step in range(7))],
        [["Memory, MB", *(f"{size:.0f}" for size in memory)]],
    )
    return counts["same"] == len(outcomes)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--model", default="fast")
    parser.add_argument("--questions", type=int, default=300)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60)
    arguments = parser.parse_args()
    requests = unseen_requests(arguments.data, arguments.questions + _WARM_UP)
    engine = Engine(arguments.model)
    with running_server("--model", arguments.model) as server:
        overhead(server, engine, requests)
        is_sound = load(server, engine, requests, arguments.clients, arguments.seconds)
    sys.exit(0 if is_sound else 1)


if __name__ == "__main__":
    main()
