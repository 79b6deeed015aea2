"""An evaluation as one HTML page that needs no other file, no script and no network."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from qa_rte.corpora.evaluation import TITLES, Evaluation
from qa_rte.corpora.labelled import Example
from qa_rte.corpora.labels import MEANINGS
from qa_rte.corpora.metrics import Metric, calibration_bins, prior_weights
from qa_rte.results import Explanation, Token
from qa_rte.store.atomic import replacing

_ERRORS_A_SIDE = 10
_EXPLAINED_PAIRS = 200
_FEATURES_SHOWN = 15
_POINTS = 400
_CONTEXT_CHARS = 200


@dataclass(frozen=True)
class Subject:
    """What was evaluated. `examples` come in the order of the predictions; `names` are the file's labels."""

    examples: Iterable[Example]
    names: Mapping[str, str]
    explain: Callable[[Example], Explanation]
    answer_type: Callable[[str], str | None]


def write_report(path: Path, title: str, evaluation: Evaluation, subject: Subject) -> None:
    pairs = evaluation.predictions
    wrong = np.flatnonzero(pairs.truth != (pairs.scores >= evaluation.threshold))
    by_score = wrong[np.argsort(pairs.scores[wrong], kind="stable")]
    missed = by_score[pairs.truth[by_score]][:_ERRORS_A_SIDE]
    accepted = by_score[~pairs.truth[by_score]][::-1][:_ERRORS_A_SIDE]
    sample = np.random.default_rng(0).permutation(len(pairs.scores))[:_EXPLAINED_PAIRS]

    wanted = {*missed.tolist(), *accepted.tolist(), *sample.tolist()}
    explained: dict[int, tuple[Example, Explanation]] = {}
    types: dict[int, str] = {}
    for row, (example, question) in enumerate(zip(subject.examples, pairs.hypotheses.tolist(), strict=True)):
        if row in wanted:
            explained[row] = example, subject.explain(example)
        if example.kind == "question" and question not in types:
            types[question] = subject.answer_type(example.hypothesis) or "other"

    def errors(rows: Iterable[int]) -> list[dict[str, Any]]:
        return [{"score": pairs.scores[row], **_alignment(*explained[row])} for row in rows]

    _render(
        path,
        title=title,
        metrics=evaluation.metrics,
        evaluation=evaluation,
        names={meaning: subject.names.get(meaning, meaning) for meaning in MEANINGS},
        curve=_precision_recall(evaluation),
        calibration=_calibration(evaluation),
        importance=_importance([explained[row][1] for row in sample]),
        explained=len(sample),
        by_type=_by_type(evaluation, types),
        errors={
            "Entailments that were missed": errors(missed),
            "Pairs that were wrongly accepted": errors(accepted),
        },
    )


def write_similarity_report(
    path: Path, title: str, metrics: Mapping[str, Metric], pairs: Sequence[tuple[str, str, float, float]]
) -> None:
    """`pairs` are the two texts, the file's rating and the measured similarity."""
    ratings, similarities = np.array([pair[2:] for pair in pairs]).T
    scaled = (ratings - ratings.min()) / np.ptp(ratings)
    fitted = np.polyval(np.polyfit(scaled, similarities, 1), scaled)
    shown = np.random.default_rng(0).permutation(len(pairs))[: 5 * _POINTS]
    _render(
        path,
        title=title,
        metrics=metrics,
        count=len(pairs),
        scatter=list(zip(scaled[shown], similarities[shown], strict=True)),
        outliers=[pairs[row] for row in np.argsort(-abs(similarities - fitted))[: 2 * _ERRORS_A_SIDE]],
    )


def _render(path: Path, **values: Any) -> None:
    from jinja2 import Environment, PackageLoader

    pages = Environment(
        loader=PackageLoader("qa_rte.corpora", "."), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    with replacing(path) as scratch:
        page = pages.get_template("report.html").render(titles=TITLES, **values)
        scratch.write_text(page, encoding="utf-8", errors="replace")


def _precision_recall(evaluation: Evaluation) -> list[tuple[float, float]]:
    from sklearn.metrics import precision_recall_curve

    pairs = evaluation.predictions
    if not pairs.truth.any():
        return []
    precision, recall, _ = precision_recall_curve(pairs.truth, pairs.scores)
    shown = np.unique(np.linspace(0, len(recall) - 2, _POINTS).astype(int))
    return list(zip(recall[shown], precision[shown], strict=True))


def _calibration(evaluation: Evaluation) -> list[tuple[float, float, float]]:
    """Mean score, share of entailments, and share of the pairs, for each bin."""
    truth, scores = evaluation.predictions.truth, evaluation.predictions.scores
    weights = prior_weights(truth, np.ones(len(truth)), evaluation.prior)
    mass, score, share = calibration_bins(truth, scores, weights)
    return list(zip(score, share, mass / mass.sum(), strict=True))


def _importance(explanations: Sequence[Explanation]) -> list[tuple[str, float]]:
    """The features that move the log-odds furthest on average."""
    totals: dict[str, float] = defaultdict(float)
    for explanation in explanations:
        for feature in explanation.features:
            totals[feature.name] += abs(feature.effect) / len(explanations)
    return sorted((item for item in totals.items() if item[1]), key=lambda item: -item[1])[:_FEATURES_SHOWN]


def _by_type(evaluation: Evaluation, types: Mapping[int, str]) -> dict[str, Evaluation]:
    pairs = evaluation.predictions
    of_pair = np.array([types.get(question, "") for question in pairs.hypotheses.tolist()])
    return {
        name: replace(evaluation, predictions=pairs.take(pairs.asks & (of_pair == name)))
        for name, _ in Counter(types.values()).most_common()
    }


def _alignment(example: Example, explanation: Explanation) -> dict[str, Any]:
    """Both texts in pieces, where the two words of a link carry the same number."""
    links = [
        (explanation.hypothesis_words[link.hypothesis], explanation.text_words[link.text], link)
        for link in sorted(explanation.aligned, key=lambda link: link.hypothesis)
    ]
    evidence = explanation.decision.evidence
    start = max(evidence.start - _CONTEXT_CHARS, 0) if evidence else 0
    end = (evidence.end if evidence else 0) + _CONTEXT_CHARS
    return {
        "example": example,
        "explanation": explanation,
        "links": links,
        "hypothesis": _pieces(example.hypothesis, [link[0] for link in links], 0, len(example.hypothesis)),
        "text": _pieces(example.text, [link[1] for link in links], start, end),
    }


def _pieces(text: str, words: Sequence[Token], start: int, end: int) -> list[tuple[str, int | None]]:
    pieces: list[tuple[str, int | None]] = [("… " if start else "", None)]
    for number, word in sorted(enumerate(words), key=lambda item: item[1].start):
        if word.start >= start:
            pieces += [(text[start : word.start], None), (text[word.start : word.end], number)]
            start = word.end
    return [*pieces, (text[start:end] + (" …" if end < len(text) else ""), None)]
