"""How well `validate` tells a marked answer from a rival of the same type in the same passage."""

import argparse
import random
from pathlib import Path

import numpy as np

from benchmarks.accuracy import percent
from benchmarks.common import data_parser, print_table
from benchmarks.pair_cache import cached_encoders
from benchmarks.peers import NliEncoder
from benchmarks.rivals import Case, read_cases, sentence_holding
from qa_rte import Engine
from qa_rte.arrays import Array

SETS = {"dev": ("rank-dev-passages", "rank-dev-kaif"), "train": ("rank-train-tydi", "rank-train-xquad")}


def checking_parser(description: str | None) -> argparse.ArgumentParser:
    parser = data_parser(description)
    parser.add_argument("--models", nargs="*", default=["fast", "best"])
    parser.add_argument("--split", choices=list(SETS), default="dev", help="train is for trying designs")
    parser.add_argument("--most", type=int, default=100, help="the most cases taken of each kind")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the encoders' scores between runs")
    parser.add_argument("--no-transformers", action="store_true", help="leave the NLI encoder out")
    return parser


def ours(engine: Engine, cases: list[Case]) -> Array:
    """A row a case: the scores of its answer and its rival."""
    return np.array(
        [
            [
                engine.validate(case.question, str(option), case.passage).score
                for option in (case.answer, case.rival)
            ]
            for case in cases
        ]
    )


def peer(encoder: NliEncoder, cases: list[Case]) -> Array:
    """The peer reads the completed statement against the option's sentence and the one before it."""
    rewrite = Engine("paper").rewrite
    pairs = [
        (sentence_holding(case.passage, option), rewrite(case.question, "question").fill(option))
        for case in cases
        for option in (case.answer, str(case.rival))
    ]
    return encoder.scores(pairs).reshape(-1, 2)


def figures(scores: Array) -> list[str]:
    """A tie counts as half a right choice."""
    right, wrong = scores.T
    chosen = ((right > wrong) + (right == wrong) / 2).mean()
    accepted, passed = (right >= 0.5).mean(), (wrong >= 0.5).mean()
    return list(map(percent, (chosen, (accepted + 1 - passed) / 2, accepted, passed)))


def main() -> None:
    arguments = checking_parser(__doc__).parse_args()
    for name in SETS[arguments.split]:
        cases = [case for case in read_cases(arguments.data, name) if case.rival]
        random.Random(0).shuffle(cases)
        cases = cases[: arguments.most]
        with cached_encoders(arguments.cache):
            scores = {model: ours(Engine(model), cases) for model in arguments.models}
        if not arguments.no_transformers:
            scores["NLI encoder"] = peer(NliEncoder(arguments.cache), cases)
        near = np.array([case.is_rival_near for case in cases])
        header = ["Chooses the answer", "Each alone: accuracy", "Answers accepted", "Rivals accepted"]
        print_table(
            [f"{name} ({len(cases)})", *header, f"Chooses, rival in the same sentence ({near.sum()})"],
            ([system, *figures(found), figures(found[near])[0]] for system, found in scores.items()),
        )


if __name__ == "__main__":
    main()
