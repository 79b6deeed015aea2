"""Accuracy on the behavioural suite, by kind of case and by split.

An entailment case is right when `entails` matches its label, and a ranking case when the right candidate
scores above every other. The cases are model-labelled. The test half is for measuring only.
"""

import argparse
import json
from pathlib import Path
from typing import Any

from benchmarks.common import print_table
from qa_rte import Engine

SUITE = Path(__file__).parent / "data" / "behaviour.jsonl"
SPLITS = ("dev", "test")

Case = dict[str, Any]


def read_cases() -> list[Case]:
    return [json.loads(line) for line in SUITE.read_text(encoding="utf-8").splitlines()]


def is_right(engine: Engine, case: Case) -> bool:
    if "label" in case:
        return engine.entail(case["text"], case["hypothesis"]).entails == (case["label"] == "entailment")
    first, second = engine.rank(case["question"], case["candidates"], top_k=2)
    return first.index == case["best"] and first.score > second.score


def accuracy_row(name: str, results: list[tuple[Case, bool]]) -> list[object]:
    groups = [[right for case, right in results if case["split"] == split] for split in SPLITS]
    groups.append([right for _, right in results])
    return [name, len(results), *(f"{100 * sum(group) / len(group):.1f}" for group in groups)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="fast", help="a shipped model's name or a model file")
    parser.add_argument("--failures", action="store_true", help="also list the dev cases that fail")
    arguments = parser.parse_args()
    engine = Engine(arguments.model)
    results = [(case, is_right(engine, case)) for case in read_cases()]
    groups: dict[str, list[tuple[Case, bool]]] = {}
    for case, right in results:
        groups.setdefault(case["kind"], []).append((case, right))
    groups["all entailment"] = [result for result in results if "label" in result[0]]
    groups["all ranking"] = [result for result in results if "best" in result[0]]
    groups["all"] = results
    print_table(["kind", "cases", *SPLITS, "both"], [accuracy_row(*group) for group in groups.items()])
    if arguments.failures:
        for case, right in results:
            if case["split"] == "dev" and not right:
                print(json.dumps(case, ensure_ascii=False))


if __name__ == "__main__":
    main()
