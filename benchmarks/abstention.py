"""With the right candidates taken away, for how many questions nothing entails."""

from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.accuracy import percent
from benchmarks.common import bench_rows, data_parser, print_table
from benchmarks.pair_cache import cached_encoders
from qa_rte import Engine

THRESHOLDS = (0.5, 0.7, 0.8)


def figures(rows: list[dict[str, Any]], scores: list[dict[int, float]], threshold: float) -> list[str]:
    """A score depends on its own pair alone, so to ignore the right candidates is to remove them."""
    silent, accepted, refused = [], [], []
    for row, found in zip(rows, scores, strict=True):
        entailing = {index for index, score in found.items() if score >= threshold}
        silent.append(all(row["labels"][index] for index in entailing))
        accepted.append(row["labels"].index(1) in entailing)
        refused.append(row["hard_negative"] not in entailing)
    return [percent(float(np.mean(found))) for found in (silent, accepted, accepted + refused)]


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--models", nargs="+", default=["paper", "fast", "best"])
    parser.add_argument("--set", default="rank-dev-tydi")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the encoders' scores between runs")
    arguments = parser.parse_args()
    rows = bench_rows(arguments.data, arguments.set)
    table = []
    for model in arguments.models:
        with cached_encoders(arguments.cache):
            rankings = Engine(model).rank_many([(row["question"], row["candidates"]) for row in rows])
        scores = [{answer.index: answer.score for answer in ranking} for ranking in rankings]
        table += [[model, threshold, *figures(rows, scores, threshold)] for threshold in THRESHOLDS]
    header = ["Threshold", "Right ones removed: nothing entails", "Right candidate accepted", "Validation"]
    print_table([f"{arguments.set} ({len(rows)})", *header], table)


if __name__ == "__main__":
    main()
