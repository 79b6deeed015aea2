"""Cross-validated figures for each source of examples. Designs are chosen on these alone."""

from collections import defaultdict

import numpy as np

from qa_rte.arrays import Array
from recipes.training.dataset import Dataset


def figures(dataset: Dataset, odds: Array, *, is_ranking: bool) -> dict[str, str]:
    """Per source: accuracy on the hard pairs, and for rankings P@1 before it."""
    best = dataset.best_of_each(odds).tolist()
    verdicts: defaultdict[str, list[bool]] = defaultdict(list)
    rankings: defaultdict[str, defaultdict[str, list[tuple[float, bool]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for example, value in zip(dataset.examples, best, strict=True):
        right = example.label == "entailment"
        if example.hard:
            verdicts[example.source].append((value >= 0) == right)
        rankings[example.source][example.hypothesis].append((value, not right))
    found = {}
    for source, correct in verdicts.items():
        found[source] = f"{100 * np.mean(correct):.1f}"
        tops = [
            not max(pairs)[1]
            for pairs in rankings[source].values()
            if len({wrong for _, wrong in pairs}) == 2
        ]
        if is_ranking and tops and source != "yes_no":
            found[source] = f"{100 * np.mean(tops):.1f} / {found[source]}"
    return found
