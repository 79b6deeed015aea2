"""Fit the model that points at an answer, on the marked answers of the ranking training files."""

import random
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier

from benchmarks.answer_spans import right_sentences, token_f1, words_of
from benchmarks.common import bench_rows, data_parser, print_table
from qa_rte.alignment.language import load_language
from qa_rte.answers import Pointed
from qa_rte.answers.features import token_features
from qa_rte.answers.limits import answer_limits
from qa_rte.answers.model import SpanModel
from qa_rte.answers.tokens import Asked, Tokens
from qa_rte.arrays import Array
from qa_rte.questions import Rewrite, Rewriter
from qa_rte.questions.rules import rules
from qa_rte.text.normalize import clean, fold
from qa_rte.text.tokens import is_word, split_tokens

# How often each set is repeated. TyDi's askers had not seen the answer, so it is closest to real use.
REPEATS = {"tydi": 3, "arcd": 1, "xquad": 1, "mlqa": 1}
# The sets whose answers are marked without the words around them, and so fit into a new sentence.
TERSE = ("tydi", "xquad", "mlqa")
# Endings for those sentences, so that not every new word in one is the answer.
TAILS = [
    *[""] * 6,
    *("بعد جهد طويل", "بحسب التقرير", "في نهاية الأمر", "، كما ذكرت الصحف", "منذ زمن بعيد", "على الأرجح"),
    *("وفقا لمعظم المصادر", "رغم اعتراض الكثيرين", "في أغلب الأحيان", "خلال تلك المرحلة"),
]
NETWORKS = 3
HIDDEN = 32
EPOCHS = 10
PENALTY = 0.04
# What the log-odds of being first, last and inner token count for in a span's score.
MIX = np.array([0.7, 0.7, 0.08], np.float32)
# A sentence teaches only if it holds this much of a marked answer.
LEAST_SHARE = 0.6


@dataclass(frozen=True)
class Example:
    """Examples of one `group` share a fold. `features` has a row, and `is_word` a value, for each token."""

    source: str
    question: str
    group: str
    is_made_up: bool
    answers: list[str]
    asked: Asked
    features: Array
    is_word: Array
    marked: list[tuple[int, int]]


def marked_spans(tokens: list[str], may_open: Array, answers: Sequence[str]) -> list[tuple[int, int]]:
    """The first and last token of each answer that the sentence holds, moved in to tokens that may be."""
    places = [place for place, token in enumerate(tokens) if is_word(token)]
    words = [fold(tokens[place]) for place in places]
    spans = set()
    for answer in map(words_of, answers):
        match = SequenceMatcher(None, words, answer, autojunk=False).find_longest_match()
        inside = [place for place in places[match.a : match.a + match.size] if may_open[place]]
        if inside and match.size >= LEAST_SHARE * len(answer):
            spans.add((inside[0], inside[-1]))
    return sorted(spans)


def read_examples(data: Path) -> list[Example]:
    language, chance = load_language(), random.Random(0)
    rewriter = Rewriter(language.analyzer, language.lexicon)
    examples = []
    for source in REPEATS:
        for row in bench_rows(data, f"rank-train-{source}"):
            question, answers = row["question"], row["answers"]
            rewrite = rewriter.rewrite(question, "question")
            if rewrite.slot is None:
                continue
            real = right_sentences(row)
            made_up = [plain_sentence(rewrite, answers[0], chance)] if source in TERSE else []
            for sentence in real + made_up:
                asked = rewrite, split_tokens(clean(sentence))
                limits = answer_limits(tokens := Tokens(language, [asked]))
                marked = marked_spans(asked[1], limits.may_open, answers)
                about = source, question, real[0], sentence not in real, answers
                examples.append(Example(*about, asked, token_features(tokens), limits.may_close, marked))
    return examples


def plain_sentence(rewrite: Rewrite, answer: str, chance: random.Random) -> str:
    """The answer in a sentence as short as those that people type, which encyclopedias rarely have."""
    assert rewrite.slot
    before, after = rewrite.slot.before.split(), rewrite.slot.after.split()
    sentence = rewrite.fill(answer)
    if before and before[-1] in rules().words["pronouns"] and not after and chance.random() < 0.6:
        copula = before[-1:] if chance.random() < 0.5 else []
        sentence = " ".join([answer, *copula, *before[:-1]])
    elif after and not before and chance.random() < 0.7:
        sentence = " ".join([after[0], answer, *after[1:]])
    return f"{sentence} {chance.choice(TAILS)}."


def training_rows(examples: Sequence[Example]) -> tuple[Array, Array]:
    """A row a word. The last columns say which set it is from, since each set marks answers its own way."""
    rows, targets = [], []
    for example in examples:
        features, is_kept = example.features, example.is_word
        kind = [*(source == example.source for source in REPEATS), example.is_made_up]
        style = np.tile(kind, (len(features), 1))
        repeats = 1 if example.is_made_up else REPEATS[example.source]
        for repeat in range(repeats if example.marked else 0):
            first, last = example.marked[repeat % len(example.marked)]
            target = np.zeros((len(features), 3), bool)
            target[first, 0] = target[last, 1] = target[first : last + 1, 2] = True
            rows.append(np.hstack([features, style])[is_kept])
            targets.append(target[is_kept])
    return np.concatenate(rows), np.concatenate(targets)


def fit(examples: Sequence[Example]) -> SpanModel:
    """The mean of a few small networks, as one wider network that answers in TyDi's style."""
    rows, targets = training_rows(examples)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        networks = [
            MLPClassifier((HIDDEN,), alpha=PENALTY, batch_size=256, max_iter=EPOCHS, random_state=seed).fit(
                rows, targets
            )
            for seed in range(NETWORKS)
        ]
    hidden = np.hstack([network.coefs_[0] for network in networks])
    features = len(hidden) - len(REPEATS) - 1
    return SpanModel(
        hidden[:features],
        np.concatenate([network.intercepts_[0] for network in networks]) + hidden[features],
        np.vstack([network.coefs_[1] for network in networks]) * MIX / NETWORKS,
        np.mean([network.intercepts_[1] for network in networks], axis=0) * MIX,
    )


def held_out_models(examples: Sequence[Example], folds: int) -> dict[str, SpanModel]:
    """For each question, a model that has not seen it, nor any other question on its sentence."""
    groups = [example.group for example in examples]
    models: dict[str, SpanModel] = {}
    for train, test in GroupKFold(folds).split(groups, groups=groups):
        model = fit([examples[index] for index in train])
        models |= {examples[index].question: model for index in test}
    return models


def judged(model: SpanModel, example: Example) -> tuple[float, float]:
    """The best span's F1, and the F1 that the model expected of it."""
    first, last, expected = next(Pointed(load_language(), model, [example.asked]).spans(0), (0, -1, 0.0))
    return token_f1(" ".join(example.asked[1][first : last + 1]), example.answers), expected


def cross_validate(examples: Sequence[Example]) -> None:
    scores: dict[str, list[tuple[float, float]]] = {source: [] for source in REPEATS}
    models = held_out_models(examples, 4)
    for example in examples:
        if not example.is_made_up:
            scores[example.source].append(judged(models[example.question], example))
    print_table(
        ["Set", "Sentences", "Token F1", "Expected"],
        (
            [source, len(pairs), *(f"{100 * value:.1f}" for value in np.mean(pairs, axis=0))]
            for source, pairs in scores.items()
        ),
    )


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument(
        "--cross-validate", action="store_true", help="report on held-out folds; write nothing"
    )
    arguments = parser.parse_args()
    examples = read_examples(arguments.data)
    if arguments.cross_validate:
        cross_validate(examples)
    else:
        fit(examples).save()


if __name__ == "__main__":
    main()
