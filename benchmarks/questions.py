"""Question rewriting: answer types on CLEF questions, and questions told from statements."""

import lzma
import random
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.common import bench_rows, data_parser, print_table, read_jsonl
from qa_rte.lexicon import load_lexicon
from qa_rte.morphology import load_analyzer
from qa_rte.questions import AnswerType, Rewriter

# CLEF has no yes/no type, and one type for dates and numbers.
CLEF_LABELS: dict[AnswerType | None, str] = {
    AnswerType.PERSON: "human",
    AnswerType.PLACE: "location",
    AnswerType.TIME: "numeric",
    AnswerType.NUMBER: "numeric",
    AnswerType.ENTITY: "entity",
    AnswerType.DEFINITION: "definition",
    AnswerType.REASON: "causal",
    AnswerType.MANNER: "description",
    AnswerType.LIST: "list",
}


def held_out_questions(data: Path) -> list[str]:
    """Every second Mr. TyDi question. The rules were written on the others."""
    with lzma.open(data / "questions" / "mrtydi-train.tsv.xz", "rt", encoding="utf-8") as lines:
        return [line.rstrip("\n").split("\t")[1] for line in lines][1::2]


def news_statements(data: Path) -> list[str]:
    rows = bench_rows(data, "entail-dev-ans") + bench_rows(data, "entail-dev-arentail")
    return sorted({text for row in rows for text in (row["text"], row["hypothesis"]) if "؟" not in text})


def share(flags: Sequence[bool]) -> str:
    return f"{100 * sum(flags) / len(flags):.1f}%"


def report_types(rewriter: Rewriter, data: Path) -> None:
    rows = read_jsonl(data / "questions" / "clef-types.jsonl.xz")
    right: dict[str, list[bool]] = {"all": []}
    for row in rows:
        guess = CLEF_LABELS.get(rewriter.rewrite(row["question"], "question").answer_type)
        for label in ("all", row["type"]):
            right.setdefault(label, []).append(guess == row["type"])
    print_table(["CLEF type", "Questions", "Right"], ([k, len(v), share(v)] for k, v in right.items()))


def report_guesses(rewriter: Rewriter, questions: Sequence[str], statements: Sequence[str]) -> None:
    types = [rewriter.rewrite(question, "question").answer_type for question in questions]
    unmarked = [rewriter.rewrite(question.replace("؟", "").replace("?", "")) for question in questions]
    checks = {
        "questions keep their type without the question mark": [
            rewrite.answer_type == answer_type for rewrite, answer_type in zip(unmarked, types, strict=True)
        ],
        "news sentences are left alone": [not rewriter.rewrite(text).is_question for text in statements],
    }
    print_table(["Check", "Texts", "Share"], ([k, len(v), share(v)] for k, v in checks.items()))


def microseconds_each(rewriter: Rewriter, texts: Sequence[str]) -> str:
    start = time.perf_counter()
    for text in texts:
        rewriter.rewrite(text)
    return f"{1e6 * (time.perf_counter() - start) / len(texts):.0f}"


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--sample", type=int, help="print this many random rewrites instead, to be read")
    arguments = parser.parse_args()
    rewriter = Rewriter(load_analyzer(), load_lexicon())
    questions = held_out_questions(arguments.data)
    if arguments.sample:
        for question in random.Random(0).sample(questions, arguments.sample):
            print(question, rewriter.rewrite(question).statement, sep="\t")
        return
    statements = news_statements(arguments.data)
    report_types(rewriter, arguments.data)
    report_guesses(rewriter, questions, statements)
    timed = {"question": questions, "statement": statements}
    print_table(["Text", "Microseconds"], ([k, microseconds_each(rewriter, v)] for k, v in timed.items()))


if __name__ == "__main__":
    main()
