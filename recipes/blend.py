"""Fit the weights of the `blend` measures on Multi-SimLex and the STS 2017 training pairs.

Both sets hold few unrelated pairs, so each is joined by random pairs of its own texts, rated 0.
Needs the `neural` extra, for the sentence blend of the `best` model.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import nnls
from scipy.stats import pearsonr, spearmanr

from benchmarks.common import data_parser, print_table, read_jsonl
from qa_rte.alignment.language import load_language
from qa_rte.arrays import Array
from qa_rte.measures.blend import total, weighted
from qa_rte.measures.knowledge import Knowledge
from qa_rte.measures.sentence_evidence import SentenceEvidence
from qa_rte.measures.text_pairs import TextPairs
from qa_rte.measures.word_evidence import WordEvidence
from qa_rte.measures.word_pairs import WordPairs
from qa_rte.store.shipped import DATA

RANDOM_SHARE = 0.25
RIDGE = 1.0
FOLDS = 10
# These may only lower a score, and every other column may only raise it.
AGAINST = ("opposites", "other_number", "chance")
HEADER = """\
# Written by `python -m recipes.blend`. Fitted on Multi-SimLex (Vulić et al. 2020) and on the training
# pairs of SemEval-2017 task 1 (Cer et al.), with random pairs of their texts as unrelated ones.
"""


class Examples:
    """The rated pairs of a set, then the random ones. Those not `usable` score 0 and are not fitted on."""

    def __init__(self, path: Path, top_rating: float, group: str) -> None:
        rows = read_jsonl(path)
        self.rated = len(rows)
        self.pairs = [(row["a"], row["b"]) for row in rows]
        random = np.random.RandomState(0)
        for name in sorted({row[group] for row in rows}):
            members = [row for row in rows if row[group] == name]
            drawn = random.randint(len(members), size=(round(RANDOM_SHARE * len(members)), 2))
            self.pairs += [(members[i]["a"], members[j]["b"]) for i, j in drawn if i != j]
        self.ratings = np.zeros(len(self.pairs))
        self.ratings[: self.rated] = [row["score"] / top_rating for row in rows]
        self.folds = random.permutation(len(self.pairs)) % FOLDS
        self.usable: Any = np.ones(len(self.pairs), bool)

    def fit(self, columns: Mapping[str, Array], rows: Array | bool = True) -> dict[str, float]:
        """Least squares with a ridge and known signs. Without evidence a pair scores 0."""
        rows = self.usable & rows
        signs = np.array([-1 if name in AGAINST else 1 for name in columns])
        values = np.column_stack(list(columns.values()))[rows] * signs
        penalty = np.sqrt(RIDGE) * np.eye(len(signs))
        weights, _ = nnls(np.vstack([values, penalty]), np.append(self.ratings[rows], np.zeros(len(signs))))
        return dict(zip(columns, (weights * signs).round(3).tolist(), strict=True))

    def held_out(self, columns: Mapping[str, Array]) -> Array:
        """Each rated pair's score under the weights of the other folds."""
        scores = np.zeros(len(self.pairs))
        for fold in range(FOLDS):
            inside = self.folds == fold
            scores[inside] = total(weighted(self.fit(columns, ~inside), columns))[inside]
        return (scores * self.usable)[: self.rated]


def word_examples(knowledge: Knowledge, data: Path) -> tuple[Examples, dict[str, Array]]:
    examples = Examples(data / "similarity" / "multisimlex.jsonl.xz", 6, "pos")
    evidence = WordEvidence(WordPairs(knowledge, examples.pairs))
    examples.usable = evidence.known.all(axis=1)
    return examples, evidence.columns()


def main() -> None:
    from qa_rte.encoders import SentenceEncoder

    data = data_parser(__doc__).parse_args().data
    knowledge = Knowledge(load_language("embedded"), SentenceEncoder())
    sentences = Examples(data / "similarity" / "sts2017-train.jsonl.xz", 5, "part")
    encoded = SentenceEvidence(TextPairs(knowledge, sentences.pairs)).columns()
    blends = {
        "words": word_examples(knowledge, data),
        "sentences": (sentences, {name: column for name, column in encoded.items() if name != "encoder"}),
        "encoded": (sentences, encoded),
    }
    text, rows = HEADER, []
    for name, (examples, columns) in blends.items():
        weights = examples.fit(columns)
        text += f"\n[{name}]\n" + "".join(
            f"{column} = {weight}\n" for column, weight in weights.items() if weight
        )
        pairs = examples.held_out(columns), examples.ratings[: examples.rated]
        rows.append([name, *(f"{correlate(*pairs).statistic:.3f}" for correlate in (pearsonr, spearmanr))])
    (DATA / "blend.toml").write_text(text, encoding="utf-8")
    print_table(["Blend", "r, cross-validated", "Spearman"], rows)


if __name__ == "__main__":
    main()
