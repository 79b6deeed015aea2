"""Token F1 of the answer span against the marked answers, given the right sentence."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import mean
from typing import Any

from benchmarks.common import bench_rows, data_parser, print_table
from qa_rte.alignment.language import load_language
from qa_rte.answers import find_answers
from qa_rte.questions import Rewriter
from qa_rte.text.normalize import clean, fold
from qa_rte.text.tokens import is_word, split_tokens


def words_of(text: str) -> list[str]:
    return list(filter(is_word, split_tokens(fold(clean(text)))))


def token_f1(found: str, answers: Sequence[str]) -> float:
    """The best F1 against any of the answers, over folded words and numbers."""
    ours = Counter(words_of(found))
    marked = [Counter(words_of(answer)) for answer in answers]
    return max(2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1) for theirs in marked)


def right_sentences(row: dict[str, Any]) -> list[str]:
    return [text for text, label in zip(row["candidates"], row["labels"], strict=True) if label]


def main() -> None:
    data = data_parser(__doc__).parse_args().data
    language = load_language()
    rewriter = Rewriter(language.analyzer, language.lexicon)
    for name in ("rank-dev-tydi", "rank-dev-kaif"):
        scores: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
        for row in bench_rows(data, name):
            rewrite = rewriter.rewrite(row["question"], "question")
            sentences = right_sentences(row)
            found = [text or "" for text in find_answers(language, [(rewrite, text) for text in sentences])]
            # A question with several right sentences counts once, with their mean.
            ours, whole = (
                mean(token_f1(text, row["answers"]) for text in texts) for texts in (found, sentences)
            )
            for group in ("all", str(rewrite.answer_type)):
                scores[group].append((ours, whole))
        print_table(
            [name, "Questions", "Token F1", "Whole sentence"],
            (
                [group, len(pairs), *(f"{100 * mean(column):.1f}" for column in zip(*pairs, strict=True))]
                for group, pairs in sorted(scores.items(), key=lambda item: -len(item[1]))
            ),
        )


if __name__ == "__main__":
    main()
