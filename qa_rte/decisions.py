"""Turn a model's odds into decisions: scores, labels, evidence and the answer itself."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from qa_rte.answers import find_answers
from qa_rte.arrays import Array
from qa_rte.models.classifiers import probability
from qa_rte.models.pipeline import Pipeline, Reading
from qa_rte.questions import AnswerType, Kind
from qa_rte.results import Decision, Evidence
from qa_rte.store.shipped import word_lists
from qa_rte.text.normalize import fold

# Rounding hides the last bits of a matrix product, which can differ with the size of the batch.
DECIMALS = 7
_PAIRS_AT_ONCE = 4096


class Top(NamedTuple):
    """The `size` best pairs of each ranking. `ranking` numbers each pair's, in rising order."""

    size: int
    ranking: Array

    def rows(self, scores: Array) -> Array:
        place = np.arange(len(scores)) - np.searchsorted(self.ranking, self.ranking)
        return np.lexsort((-scores, self.ranking))[place < self.size]


class Decider:
    def __init__(self, pipeline: Pipeline, threshold: float) -> None:
        self.pipeline, self.threshold = pipeline, threshold
        self._labels = pipeline.model.card.labels

    def decide(
        self, pairs: Sequence[tuple[str, str]], kind: Kind | None, top: Top | None = None
    ) -> list[Decision]:
        """A decision for each (text, hypothesis) pair. With `top`, only the best get an answer."""
        decisions = []
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            rows = slice(start, start + _PAIRS_AT_ONCE)
            reading = self.pipeline.read(some := pairs[rows], [kind] * len(some))
            decisions += self.decisions(reading, top and Top(top.size, top.ranking[rows]))
        return decisions

    def decisions(self, reading: Reading, top: Top | None = None) -> list[Decision]:
        scores = probability(reading.odds.entails).round(DECIMALS)
        contradictions = ((1 - scores) * probability(reading.odds.contradicts)).round(DECIMALS)
        evidence = [reading.evidence(index) for index in range(len(scores))]
        best = top.rows(scores) if top else np.arange(len(scores))
        entailed = best[scores[best] >= self.threshold].tolist()
        answers = self._answers(reading, {index: found for index in entailed if (found := evidence[index])})
        return [
            self.decision(score, contradiction, evidence[index], answers.get(index))
            for index, (score, contradiction) in enumerate(
                zip(scores.tolist(), contradictions.tolist(), strict=True)
            )
        ]

    def decision(
        self, score: float, contradiction: float, evidence: Evidence | None, answer: str | None
    ) -> Decision:
        """The decision for these probabilities of entailment and of contradiction."""
        labels = self._labels
        entails = evidence is not None and score >= self.threshold
        if "not_entailment" in labels:
            other = labels["not_entailment"]
            probabilities = {labels["entailment"]: score, other: round(1 - score, DECIMALS)}
        else:
            neutral = max(round(1 - score - contradiction, DECIMALS), 0.0)
            other = labels["contradiction" if contradiction > neutral else "neutral"]
            probabilities = {
                labels["entailment"]: score,
                labels["neutral"]: neutral,
                labels["contradiction"]: contradiction,
            }
        return Decision(
            score, entails, labels["entailment"] if entails else other, probabilities, evidence, answer
        )

    def _answers(self, reading: Reading, entailed: dict[int, Evidence]) -> dict[int, str | None]:
        pairs = [(reading.parts[index], evidence.text) for index, evidence in entailed.items()]
        answers = dict(zip(entailed, find_answers(self.pipeline.language, pairs), strict=True))
        if yes_no := [index for index in entailed if reading.parts[index].answer_type is AnswerType.YES_NO]:
            answers |= zip(yes_no, self._yes_or_no(reading, yes_no), strict=True)
        return answers

    def _yes_or_no(self, reading: Reading, indexes: list[int]) -> list[str]:
        """Judge each question's statement: a text that settles it either supports or contradicts it."""
        claims = []
        for index in indexes:
            claim = replace(reading.parts[index], is_question=False, answer_type=None, parts=())
            claims.append(reading.pairs[index]._replace(rewrite=claim, parts=[claim]))
        odds = self.pipeline.read_prepared(claims).odds
        supports = probability(odds.entails)
        contradicts = (1 - supports) * probability(odds.contradicts)
        words = word_lists("replies")
        replies = []
        for pair, is_yes in zip(claims, (supports >= contradicts).tolist(), strict=True):
            first, second, *_ = (*pair.pieces[0].tokens, ".", ".")
            # A text that opens with نعم or with لا and a pause has given its answer.
            said = words["openers"].get(fold(first)) if second in words["pauses"] else None
            replies.append(words["yes" if (is_yes if said is None else said) else "no"])
        return replies
