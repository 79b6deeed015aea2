"""Speed and peak memory of the models beside the transformer peers. Run it with nothing else running.

Each system gets a fresh process and the same cores. It is timed after loading, on text that it has not
seen, and no text occurs twice. `fast` is too quick to time on a few pairs, so it gets ten times as many.
"""

import random
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby
from multiprocessing import get_context
from pathlib import Path

from benchmarks import peers
from benchmarks.common import bench_rows, data_parser, print_table
from benchmarks.pair_cache import Pairs

# Each task's sets, its peer, and its share of `--pairs`.
TASKS = {
    "ranking sentences": (peers.RANK_SETS[:2], "reranker", 1.0),
    "ranking paragraphs": (peers.RANK_SETS[2:], "reranker", 0.3),
    "entailment": (peers.ENTAIL_SETS, "NLI encoder", 0.25),
}
_WARM_UP = 8
_MORE_FOR_FAST = 10


def sample(data: Path, names: tuple[str, ...]) -> Pairs:
    """Whole rows in a fixed random order, less the texts that an earlier row had."""
    rows = [row for name in names for row in bench_rows(data, name)]
    random.Random(0).shuffle(rows)
    by_text: dict[str, tuple[str, str]] = {}
    for pair in (peers.rank_pairs if "question" in rows[0] else peers.entail_pairs)(rows):
        by_text.setdefault(pair[0], pair)
    return list(by_text.values())


def scorer(system: str, is_ranking: bool) -> Callable[[Pairs], object]:
    if system in ("reranker", "NLI encoder"):
        return (peers.Reranker() if is_ranking else peers.NliEncoder()).scores
    from qa_rte import Engine

    engine = Engine(system)
    # An encoder loads when a pair first needs it; a yes/no question needs the inference model.
    for hypothesis in ("هل فاز الفريق؟", "متى فاز الفريق؟") if is_ranking else ("فاز الفريق.",):
        engine.entail("فاز الفريق أمس.", hypothesis)
    if not is_ranking:
        return engine.entail_many
    return lambda pairs: engine.rank_many(
        (question, [text for text, _ in own]) for question, own in groupby(pairs, lambda pair: pair[1])
    )


def measure(system: str, pairs: Pairs, warm_up: Pairs, is_ranking: bool) -> tuple[float, float]:
    """Pairs a second, and the peak resident memory of this process in MB."""
    score = scorer(system, is_ranking)
    score(warm_up)
    start = time.perf_counter()
    score(pairs)
    seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return len(pairs) / seconds, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--models", nargs="+", default=["fast", "best"])
    parser.add_argument("--pairs", type=int, default=1000, help="how many sentences the encoders rank")
    arguments = parser.parse_args()
    rows = []
    for task, (names, peer, share) in TASKS.items():
        every = sample(arguments.data, names)
        pairs, warm_up = every[:-_WARM_UP], every[-_WARM_UP:]
        found = {}
        for system in (peer, *arguments.models):
            count = int(arguments.pairs * share) * (_MORE_FOR_FAST if system == "fast" else 1)
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                found[system] = pool.submit(
                    measure, system, pairs[:count], warm_up, peer == "reranker"
                ).result()
        rows += [
            [task, system, f"{speed:,.0f}", f"{speed / found[peer][0]:.1f}x", f"{memory:,.0f}"]
            for system, (speed, memory) in found.items()
        ]
    print_table(["Task", "System", "Pairs/s", "Against the peer", "Peak MB"], rows)


if __name__ == "__main__":
    main()
