"""Labelled pairs from the public training files and from the project's own model-labelled files."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import bench_rows

WRITTEN = Path(__file__).parent.parent / "data"
RANK_SETS = ("tydi", "arcd", "xquad", "mlqa")
ENTAIL_SETS = ("arentail", "ans")
WRITTEN_STATEMENTS = ("general", "news", "sources", "logic")
CREDITS = [
    "TyDi QA (Clark et al. 2020; Apache-2.0)",
    "ARCD (Mozannar et al. 2019; MIT)",
    "XQuAD (Artetxe et al.; CC BY-SA 4.0)",
    "MLQA (Lewis et al. 2020; CC BY-SA 3.0)",
    "ArEntail (Obeidat et al. 2024)",
    "ANS stance (Khouja 2020; Apache-2.0)",
    "pairs that the project wrote or generated (model-labelled)",
]


class Example(NamedTuple):
    """Examples of one `group` share a fold. `hard` marks the pairs that scores are calibrated on."""

    text: str
    hypothesis: str
    label: str
    source: str
    group: str
    hard: bool = True
    # Where the sentence that answers starts in a paragraph.
    answer_at: int = -1


def public_questions(data: Path) -> Iterator[Example]:
    for name in RANK_SETS:
        for row in bench_rows(data, f"rank-train-{name}"):
            first_right = row["labels"].index(1)
            for index, (candidate, right) in enumerate(zip(row["candidates"], row["labels"], strict=True)):
                label = "entailment" if right else "neutral"
                hard = index in (first_right, row["hard_negative"])
                yield Example(candidate, row["question"], label, name, row["candidates"][first_right], hard)


def public_statements(data: Path) -> Iterator[Example]:
    for name in ENTAIL_SETS:
        for row in bench_rows(data, f"entail-train-{name}"):
            yield Example(row["text"], row["hypothesis"], row["label"], name, row["text"])


def written_statements() -> Iterator[Example]:
    for kind in WRITTEN_STATEMENTS:
        for row in _rows(f"statements-{kind}-*.tsv"):
            for label in ("entailment", "neutral", "contradiction"):
                for hypothesis in _cells(row[label]):
                    yield Example(row["text"], hypothesis, label, kind, row["text"])


def written_questions() -> Iterator[Example]:
    for row in _rows("questions-*.tsv"):
        for column, label in (("right", "entailment"), ("wrong", "not_entailment")):
            for candidate in _cells(row[column]):
                yield Example(candidate, row["question"], label, "written", row["question"])


def written_passages() -> Iterator[Example]:
    """Each question against every sentence of its passage. The wrong one with most of its words is hard."""
    for row in _rows("passages-*.tsv"):
        sentences = _cells(row["sentences"])
        for cell in _cells(row["questions"]):
            number, question = cell.split(": ", 1)
            right = sentences[int(number) - 1]
            wrong = [sentence for sentence in sentences if sentence != right]
            closest = max(wrong, key=lambda sentence: sum(word in sentence for word in question[:-1].split()))
            yield Example(right, question, "entailment", "passages", sentences[0])
            for sentence in wrong:
                yield Example(sentence, question, "neutral", "passages", sentences[0], sentence == closest)


def _rows(pattern: str) -> Iterator[dict[str, str]]:
    for path in sorted(WRITTEN.glob(pattern)):
        with path.open(encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")


def _cells(cell: str) -> list[str]:
    return [part.strip() for part in cell.split("|") if part.strip()]
