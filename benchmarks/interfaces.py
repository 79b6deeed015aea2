"""Time every feature through the library, the command line and HTTP, from one pair to the largest text.

Run it with nothing else running. Every timing is on text that its process has not seen.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.common import bench_rows, data_parser, print_table
from benchmarks.serving import post, running_server
from qa_rte import Engine
from qa_rte.limits import MAX_TEXT_CHARS
from recipes.training.examples import RANK_SETS

_START_UPS = 5
# The wall time and peak memory of one command, measured from a process that is itself small.
_WATCH = (
    "import resource, subprocess, sys, time; start = time.perf_counter();"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
)


class Case(NamedTuple):
    """One call: the engine's `method` and the route of that name take `body`; the command reads `rows`."""

    label: str
    method: str
    body: dict[str, Any]
    rows: list[dict[str, Any]]


def cases(data: Path) -> Iterator[Case]:
    rows = [row for name in ("kaif", "tydi", "passages") for row in bench_rows(data, f"rank-dev-{name}")]
    rows += [row for name in RANK_SETS for row in bench_rows(data, f"rank-train-{name}")]
    texts = (text for row in rows for text in row["candidates"])
    fresh = iter(
        dict.fromkeys(sentence for text in texts for sentence in text.split(". ") if len(sentence) > 30)
    )
    questions = (row["question"] for row in rows)

    def text_of(characters: int) -> str:
        text = ""
        while len(text) < characters:
            text += next(fresh).rstrip(".") + ". "
        return text[:characters]

    for count in (1, 20, 1000):
        body = {"question": next(questions), "candidates": list(islice(fresh, count))}
        yield Case(f"rank, {count:,} candidates", "rank", body, [body])
        pairs = [(text, " ".join(text.split()[:7])) for text in islice(fresh, count)]
        given = [{"text": text, "hypothesis": hypothesis} for text, hypothesis in pairs]
        yield Case(f"entail, {count:,} pairs", "entail_many", {"pairs": pairs}, given)
    for size in (200, MAX_TEXT_CHARS // 10, MAX_TEXT_CHARS):
        text = text_of(size)
        bodies = {
            "rank": {"question": next(questions), "candidates": [text]},
            "explain": {"text": text_of(size), "hypothesis": next(questions)},
            "validate": {"question": next(questions), "answer": "عام 1946", "passage": text_of(size)},
            "verify": {"response": (source := text_of(size)), "sources": [source]},
            "analyze": {"text": text_of(size)},
        }
        for method, body in bodies.items():
            yield Case(f"{method}, {size:,} characters", method, body, [body])
    for label, a, b in (("two words", "نافذة", "شرفة"), ("two sentences", next(fresh), next(fresh))):
        yield Case(f"all measures, {label}", "similarities", {"a": a, "b": b}, [{"a": a, "b": b}])


def milliseconds(call: Callable[[], object]) -> str:
    start = time.perf_counter()
    call()
    return f"{1000 * (time.perf_counter() - start):,.1f}"


def command(*arguments: str) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    watched = [sys.executable, "-c", _WATCH, sys.executable, "-m", "qa_rte", *arguments]
    seconds, megabytes = subprocess.run(watched, check=True, stdout=subprocess.PIPE).stdout.split()
    return float(seconds), float(megabytes)


def through_command(case: Case, model: str) -> str:
    name = {"entail_many": "entail", "similarities": "similarity"}.get(case.method, case.method)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.txt" if name == "analyze" else "input.jsonl")
        lines = [row["text"] if name == "analyze" else json.dumps(row) for row in case.rows]
        path.write_text("\n".join(lines), encoding="utf-8")
        options = {"analyze": [], "similarity": ["--all", "--model", model]}.get(name, ["--model", model])
        return f"{1000 * command(name, '--json', '--file', str(path), *options)[0]:,.0f}"


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--model", default="fast")
    arguments = parser.parse_args()
    engine, every = Engine(arguments.model), list(cases(arguments.data))
    rows = []
    with running_server("--model", arguments.model) as server, closing(server.connect()) as connection:

        def over_http(method: str, body: dict[str, Any]) -> None:
            status, reply = post(connection, f"/api/{method.replace('similarities', 'similarity')}", body)
            if status != 200:
                raise RuntimeError(f"the server refused {method}: {reply}")

        # Tables load on first use, so each method first meets a few words of its own.
        for method, body in {case.method: case.body for case in reversed(every)}.items():
            sample = "وصل القطار عام 1946"
            small = {name: sample if isinstance(value, str) else [sample] for name, value in body.items()}
            small |= {"pairs": [(sample, sample)]} if "pairs" in body else {}
            getattr(engine, method)(**small)
            over_http(method, small)
        for case in every:
            library = milliseconds(lambda case=case: getattr(engine, case.method)(**case.body))
            served = milliseconds(lambda case=case: over_http(case.method, case.body))
            rows.append([case.label, library, served, through_command(case, arguments.model)])
    print_table(["Call", "Library, ms", "HTTP, ms", "Command, ms (with start-up)"], rows)

    first_answer = ["rank", "--model", arguments.model, "أين تقع البتراء؟", "تقع البتراء في جنوب الأردن."]
    starts = {"qa-rte --help": ["--help"], "qa-rte rank, one candidate": first_answer}
    found = {label: [command(*given) for _ in range(_START_UPS)] for label, given in starts.items()}
    medians = [
        [label, *(f"{statistics.median(v):.2f}" for v in zip(*runs, strict=True))]
        for label, runs in found.items()
    ]
    print_table(["Start-up (median)", "Seconds", "Peak MB"], medians)


if __name__ == "__main__":
    main()
