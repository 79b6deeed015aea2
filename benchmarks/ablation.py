"""What each family of features adds to `fast`, by cross-validation on the training pairs.

Each row refits both heads without one family. To keep the run short, a head is one network, not the
whole ensemble, so the first row is a little under the shipped model.
"""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from benchmarks.common import data_parser, print_table
from qa_rte.alignment.language import load_language
from qa_rte.features.extractor import AlignmentExtractor
from recipes.models import EXAMPLES, cross_validate
from recipes.training.dataset import Dataset, extract
from recipes.training.designs import FAST, Plan

# Features by a part of their names.
FAMILIES = {
    "Hungarian links": "aligned steps_ match_ gap_ _early _clause subject_ other_place",
    "Word vectors": "vector topic_ missing_far",
    "Answer type": "asks_ type_ near_ focus_ echo",
    "Length of the text": "text_words text_covered text_repeats new_ both_ways length_ratio",
    "Rest of the passage": "passage_",
    "Quantities": "quantity_ clear_clash",
    "Negation and opposites": "negat denial opposite_ rival_ clear_clash",
    "Leanings": "leaning",
    "Hedges and quantifiers": "verb_under hedged supposed _for_ adds_ drops_ quantifier_",
    "Roles": "swapped reversed exchanged converse_ agent_ voice_ slot_ role_",
    "Word-by-word proof": "proved obstacles retied outside_ rival_cousin rival_name",
}


def measure(dataset: Dataset, plan: Plan, dropped: str = "") -> list[str]:
    """P@1 for questions or accuracy for statements, then log-loss, on the calibration sources."""
    names = [name for name in dataset.names if not any(part in name for part in dropped.split())]
    plan = plan._replace(vetoes=tuple(name for name in plan.vetoes if name in names))
    design = replace(plan.entails(names), trees=0, networks=1)
    odds = dataset.best_of_each(cross_validate(dataset, plan, design)[0])
    judged = [
        (e, value) for e, value in zip(dataset.examples, odds, strict=True) if e.source in plan.calibration
    ]
    margins = np.array([value if e.label == "entailment" else -value for e, value in judged if e.hard])
    rankings = defaultdict(list)
    for example, value in judged:
        rankings[example.hypothesis].append((value, example.label != "entailment"))
    correct = [not max(pairs)[1] for pairs in rankings.values()] if plan.kind == "question" else margins > 0
    return [f"{100 * np.mean(correct):.1f}", f"{np.logaddexp(0, -margins).mean():.3f}"]


def main() -> None:
    data, language = data_parser(__doc__).parse_args().data, load_language()
    languages = {
        "Nothing": language,
        "Lesk (first senses instead)": replace(
            language, choose_senses=lambda s: language.lexicon.first_senses[s.entries]
        ),
        "Wu-Palmer (no senses at all)": replace(
            language, choose_senses=lambda s: np.full(len(s.entries), -1)
        ),
    }
    rows = defaultdict(list)
    for plan in FAST:
        examples = EXAMPLES[plan.kind](data, language)
        datasets = {
            name: extract(AlignmentExtractor(each), examples, plan.kind) for name, each in languages.items()
        }
        for name, dataset in datasets.items():
            rows[name] += measure(dataset, plan)
        for name, dropped in FAMILIES.items():
            rows[name] += measure(datasets["Nothing"], plan, dropped)
    header = ["Left out", "Questions, P@1", "Log-loss", "Statements, accuracy", "Log-loss"]
    print_table(header, [[name, *figures] for name, figures in rows.items()])


if __name__ == "__main__":
    main()
