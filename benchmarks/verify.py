"""How often `verify` accepts faithful responses, and responses with one false claim."""

import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.accuracy import percent
from benchmarks.common import print_table
from benchmarks.pair_cache import cached_encoders
from benchmarks.peers import NliEncoder
from benchmarks.responses import Statement, Twins, from_entailments, from_questions
from benchmarks.validate import checking_parser
from qa_rte import Engine
from qa_rte.arrays import Array

# ArEntail is left out. Its entailed hypotheses are other headlines of the same story, and many add facts.
SETS = {
    "dev": {
        "passages": (from_questions, ["rank-dev-passages"]),
        "paraphrases": (from_entailments, ["entail-dev-ans", "entail-dev-xnli"]),
    },
    "train": {
        "passages": (from_questions, ["rank-train-tydi"]),
        "paraphrases": (from_entailments, ["entail-train-ans"]),
    },
}


def read_twins(data: Path, split: str, most: int) -> dict[str, list[Twins]]:
    """At most `most` of each family, in equal parts from its sets."""
    families: dict[str, list[Twins]] = defaultdict(list)
    for family, (build, names) in SETS[split].items():
        for name in names:
            twins = list(build(data, name))
            random.Random(0).shuffle(twins)
            families[family] += twins[: most // len(names)]
    return families


def ours(engine: Engine, twins: list[Twins]) -> Array:
    return np.array(
        [
            [
                engine.verify(one.response(claims), one.sources).supported
                for claims in (one.faithful, one.spoiled)
            ]
            for one in twins
        ]
    )


def peer(encoder: NliEncoder, twins: list[Twins]) -> Array:
    """The peer is spared the splitting and the search: it gets each claim with the text that settles it."""
    claims: list[Statement] = list(
        dict.fromkeys(claim for one in twins for claim in one.faithful + one.spoiled)
    )
    scores = dict(zip(claims, encoder.scores([(claim.premise, claim.text) for claim in claims]), strict=True))
    return np.array(
        [
            [all(scores[claim] >= 0.5 for claim in some) for some in (one.faithful, one.spoiled)]
            for one in twins
        ]
    )


def main() -> None:
    arguments = checking_parser(__doc__).parse_args()
    families = read_twins(arguments.data, arguments.split, arguments.most)
    twins = [one for found in families.values() for one in found]
    family = np.repeat(list(families), [len(found) for found in families.values()])
    fault = np.array([one.fault for one in twins])
    with cached_encoders(arguments.cache):
        accepted = {model: ours(Engine(model), twins) for model in arguments.models}
    if not arguments.no_transformers:
        accepted["NLI encoder"] = peer(NliEncoder(arguments.cache), twins)
    groups = {"all": family != ""} | {name: family == name for name in families}
    print_table(
        [
            "Accepted: faithful / one false claim",
            *(f"{name} ({rows.sum()})" for name, rows in groups.items()),
        ],
        (
            [name, *(" / ".join(map(percent, found[rows].mean(axis=0))) for rows in groups.values())]
            for name, found in accepted.items()
        ),
    )
    faults = {name: fault == name for name in sorted(set(fault))}
    print_table(
        ["False claims accepted", *(f"{name} ({rows.sum()})" for name, rows in faults.items())],
        (
            [name, *(int(found[rows, 1].sum()) for rows in faults.values())]
            for name, found in accepted.items()
        ),
    )


if __name__ == "__main__":
    main()
