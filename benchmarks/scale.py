"""Time and peak memory of `entail --file` on ever larger files, and of `train` on a workbook."""

import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.common import bench_rows, data_parser, print_table


def write_pairs(path: Path, sources: list[tuple[list[str], list[str]]], count: int) -> None:
    """Real pairs, each side with two words put in at random, so that no cache meets a sentence twice."""
    chance = random.Random(0)
    words = [word for text, _ in sources for word in text]

    def varied(sentence: list[str]) -> str:
        place = chance.randint(1, len(sentence))
        return " ".join([*sentence[:place], *chance.choices(words, k=2), *sentence[place:]])

    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "text", "hypothesis"])
        writer.writerows([row, *map(varied, chance.choice(sources))] for row in range(count))


def measure(*arguments: object) -> tuple[float, float]:
    """The seconds and the peak megabytes of one command, start-up included."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "qa_rte", *map(str, arguments)], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"qa-rte {arguments[0]} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument(
        "--jobs", type=int, default=1, help="with more than 1, memory is the largest process's"
    )
    options = parser.parse_args()
    sources = [
        (row["text"].split(), row["hypothesis"].split())
        for name in ("entail-train-arentail", "entail-train-ans")
        for row in bench_rows(options.data, name)
    ]
    measure("entail", "وصل القطار", "وصل القطار")  # builds the caches
    rows = []
    with tempfile.TemporaryDirectory() as name:
        pairs, out, model = (Path(name, file) for file in ("pairs.csv", "out.csv", "model"))
        for size in options.sizes:
            write_pairs(pairs, sources, size)
            seconds, memory = measure("entail", "--file", pairs, "--out", out, "--jobs", options.jobs)
            rows.append((f"`entail --file`, {size:,} pairs", f"{seconds:.1f}", f"{memory:.0f}"))
        workbook = options.data / "originals" / "ArEntail_train.xlsx"
        seconds, memory = measure("train", workbook, "--out", model, "--jobs", options.jobs)
        rows.append((f"`train {workbook.name}`", f"{seconds:.1f}", f"{memory:.0f}"))
    print_table(("Command", "Seconds", "Peak MB"), rows)


if __name__ == "__main__":
    main()
