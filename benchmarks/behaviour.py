"""Accuracy on the behavioural suite, by kind of case, beside the transformer peers.

An entailment case is right when the verdict matches its label, and a ranking case when the right candidate
scores above every other. The cases are model-labelled. The test half is for measuring only.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.accuracy import Ours, percent
from benchmarks.common import print_table
from benchmarks.pair_cache import cached_encoders
from benchmarks.peers import NliEncoder, Reranker, entail_pairs, rank_pairs
from qa_rte.arrays import Array

SUITE = Path(__file__).parent / "data" / "behaviour.jsonl"

Case = dict[str, Any]


def are_right(judge: Any, ranker: Any, entailments: list[Case], rankings: list[Case]) -> Array:
    verdicts = judge.scores(entail_pairs(entailments)) >= 0.5
    right = [
        verdict == (case["label"] == "entailment")
        for verdict, case in zip(verdicts, entailments, strict=True)
    ]
    ends = np.cumsum([len(case["candidates"]) for case in rankings])
    for case, scores in zip(rankings, np.split(ranker.scores(rank_pairs(rankings)), ends[:-1]), strict=True):
        right.append(scores[case["best"]] > np.delete(scores, case["best"]).max())
    return np.array(right)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", nargs="+", default=["fast", "best"])
    parser.add_argument("--cache", type=Path, help="a folder that keeps every encoder's outputs between runs")
    parser.add_argument("--no-transformers", action="store_true", help="leave the transformer peers out")
    parser.add_argument(
        "--failures", action="store_true", help="also list the dev cases that the first model fails"
    )
    arguments = parser.parse_args()
    every = [json.loads(line) for line in SUITE.read_text(encoding="utf-8").splitlines()]
    entailments, rankings = ([case for case in every if field in case] for field in ("label", "best"))
    cases = [*entailments, *rankings]
    systems = {model: (Ours(model, None), Ours(model, "question")) for model in arguments.models}
    if not arguments.no_transformers:
        systems["NLI encoder and reranker"] = NliEncoder(arguments.cache), Reranker(arguments.cache)
    with cached_encoders(arguments.cache):
        results = {name: are_right(*system, entailments, rankings) for name, system in systems.items()}

    groups = {
        kind: [case["kind"] == kind for case in cases] for kind in dict.fromkeys(c["kind"] for c in every)
    }
    groups["All entailment"] = ["label" in case for case in cases]
    groups["All ranking"] = ["best" in case for case in cases]
    groups["The test half"] = [case["split"] == "test" for case in cases]
    groups["All"] = [True] * len(cases)
    rows = [
        [name, *(percent(right[chosen].mean()) for right in results.values())]
        for name, chosen in groups.items()
    ]
    print_table(["Kind", *results], rows)
    if arguments.failures:
        for case, right in zip(cases, results[arguments.models[0]], strict=True):
            if case["split"] == "dev" and not right:
                print(json.dumps(case, ensure_ascii=False))


if __name__ == "__main__":
    main()
