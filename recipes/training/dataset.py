"""The examples of each kind of pair as rows of features, with their weights and folds."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from qa_rte.alignment.sentences import Language
from qa_rte.arrays import Array
from qa_rte.features.aligned import Table
from qa_rte.features.extractor import Extractor
from qa_rte.features.hypotheses import prepare
from qa_rte.questions import Rewriter
from qa_rte.text.normalize import clean, key
from recipes.training import examples, generated
from recipes.training.examples import Example

FOLDS = 5


def question_examples(data: Path, language: Language) -> list[Example]:
    rows = generated.rank_rows(data)
    written = [
        *examples.written_questions(),
        *generated.yes_no_questions(list(examples.written_statements())),
    ]
    return [
        *examples.public_questions(data),
        *written,
        *examples.written_passages(),
        *generated.unrelated(written),
        *generated.restated_questions(language, list(examples.written_statements())),
        *generated.spoiled_answers(language, rows),
        *generated.short_answers(language, rows),
        *generated.paragraphs(rows),
    ]


def statement_examples(data: Path, language: Language) -> list[Example]:
    statements = [*examples.public_statements(data), *examples.written_statements()]
    rows = generated.rank_rows(data)
    return [
        *statements,
        *generated.unrelated(statements),
        *generated.edited_statements(language, statements),
        *generated.filled_statements(language, rows),
        *generated.copied_statements(rows),
    ]


@dataclass
class Dataset:
    """Row `i` is a stretch of the text of `examples[owner[i]]`. Only `fitted` rows have a sure label."""

    examples: list[Example]
    owner: Array
    fitted: Array
    table: Table

    def column(self, field: str) -> Array:
        """A field of each row's example."""
        return np.array([getattr(example, field) for example in self.examples])[self.owner]

    @property
    def names(self) -> list[str]:
        return [name for name in self.table if name != "is_question"]

    @property
    def folds(self) -> Array:
        return np.array([fold_of(example) for example in self.examples])[self.owner]

    def best_of_each(self, odds: Array) -> Array:
        """Each example's largest odds among its rows."""
        best = np.full(len(self.examples), -30.0)
        np.maximum.at(best, self.owner, odds)
        return best

    def save_odds(self, path: Path, odds: Array) -> None:
        """Write each example with its fold and its odds, as JSON Lines."""
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding="utf-8") as file:
            for example, value in zip(self.examples, self.best_of_each(odds).tolist(), strict=True):
                row = example._asdict() | {"fold": fold_of(example), "odds": value}
                print(json.dumps(row, ensure_ascii=False), file=file)


def fold_of(example: Example) -> int:
    return key(clean(example.group)) % FOLDS


def extract(extractor: Extractor, given: list[Example], kind: str) -> Dataset:
    language = extractor.language
    pairs = [(example.text, example.hypothesis) for example in given]
    prepared = prepare(Rewriter(language.analyzer, language.lexicon), pairs, [kind] * len(pairs))
    # The label of a hypothesis in several parts says nothing sure about any one of them.
    kept = [index for index, item in enumerate(prepared) if len(item.simple_pairs()) == 1]
    chunks = list(extractor.extract([prepared[index].simple_pairs()[0] for index in kept]))
    owner = np.array(kept)[np.concatenate([rows.pairs for rows in chunks])]
    spans = np.concatenate([rows.spans for rows in chunks])
    table = {name: np.concatenate([rows.table[name] for rows in chunks]) for name in sorted(chunks[0].table)}
    table["is_question"] = np.full(len(owner), kind == "question")

    # In a right text, only the likeliest stretch and the one that holds the answer are known to be right.
    answer_at = np.array([len(clean(e.text[: e.answer_at])) + 1 if e.answer_at >= 0 else -1 for e in given])[
        owner
    ]
    is_wrong = np.array([example.label == "neutral" for example in given])[owner]
    is_first = np.diff(owner, prepend=-1) > 0
    fitted = is_first | is_wrong | (spans[:, 0] <= answer_at) & (answer_at < spans[:, 1])
    return Dataset(given, owner, fitted, table)


def balanced_weights(
    dataset: Dataset, shares: dict[str, tuple[float, ...]], *, hard_only: bool = False
) -> Array:
    """Weights that give each source's right and wrong pairs their `shares` of the whole.

    ArEntail's entailed hypotheses are longer than the others, so it is balanced within each length.
    """
    source, right = dataset.column("source"), dataset.column("label") == "entailment"
    length = np.array([min(max(len(example.hypothesis.split()), 6), 16) for example in dataset.examples])
    stratum = np.where(source == "arentail", length[dataset.owner], 0)
    counted = dataset.fitted & (dataset.column("hard") | (not hard_only))
    cells = list(zip(source.tolist(), stratum.tolist(), right.tolist(), strict=True))
    counts = Counter(cell for cell, fitted in zip(cells, counted, strict=True) if fitted)
    totals = Counter(source[counted].tolist())
    weights = np.array(
        [
            shares[name][0 if is_right else 1]
            * (counts[name, size, True] + counts[name, size, False])
            / max(totals[name] * counts[name, size, is_right], 1)
            for name, size, is_right in cells
        ]
    )
    weights *= counted
    return weights / weights[counted].mean()
