"""Trace a claim through a stretch of its source: where each of its words is, and which stand together."""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from qa_rte.arrays import Array
from qa_rte.checking.clauses import Word
from qa_rte.checking.overlap import bearing_out
from qa_rte.checking.phrase import Phrase
from qa_rte.checking.stretches import Match
from qa_rte.features.aligned import FOUND
from qa_rte.lazy import lazy
from qa_rte.text.quantities import Quantity

# What it costs to break a part, and to go on one word further away.
_BREAK, _STEP = 0.5, 0.01
_PATHS_KEPT = 4


class Trace:
    """Sentences read as one against a claim.

    `held` and `meant` have a row for each content word of the claim, and a column for each token.
    """

    def __init__(self, claim: Phrase, matches: tuple[Match, ...]) -> None:
        self.claim = claim
        self.sentences = [match.sentence for match in matches]
        self.words = [word for sentence in self.sentences for word in sentence.words]
        self.starts = [0, *accumulate(len(sentence.words) for sentence in self.sentences)][:-1]
        rows, self.weights = matches[0].overlap.rows, matches[0].overlap.weights
        self.rows: list[int] = rows.tolist()
        self.held, self.meant = np.zeros((2, len(rows), len(self.words)), np.float32)
        for start, (sentence, overlap) in zip(self.starts, matches, strict=True):
            self.held[:, start + overlap.columns] = overlap.known
            self.meant[:, start + overlap.columns] = overlap.meant
            for claimed in claim.quantities:
                inside = (rows >= claimed.first) & (rows < claimed.last)
                _weigh_quantity(self.held[:, start : start + len(sentence.words)], inside, claimed, sentence)

    @lazy
    def given(self) -> Array:
        """The rows that name the first sentence's subject, which every clause is taken to be about."""
        sentence = self.sentences[0]
        subject = sentence.unsaid(self.claim.lemmas).union(word.lemma for word in sentence.subject.name)
        return np.array([self.claim.words[row].lemma in subject for row in self.rows], np.float32)

    @lazy
    def is_spare(self) -> list[bool]:
        """The content words that the claim lacks."""
        lacking = (self.held.max(axis=0) < FOUND).tolist()
        return [is_lacking and word.is_content for is_lacking, word in zip(lacking, self.words, strict=True)]

    @lazy
    def rivals(self) -> list[str]:
        """The kind of each name or figure that the claim lacks, and nothing for the other tokens."""
        kinds = (kind for sentence in self.sentences for kind in sentence.kinds)
        return [kind if is_spare else "" for kind, is_spare in zip(kinds, self.is_spare, strict=True)]

    @lazy
    def clause_starts(self) -> list[int]:
        pairs = zip(self.starts, self.sentences, strict=True)
        return [start + clause.start for start, sentence in pairs for clause in sentence.clauses]

    @lazy
    def places(self) -> dict[int, int]:
        """A token for each row that is found, by Viterbi's method: in as few parts as may be, and close."""
        rank = list(accumulate(word.is_content for word in self.words))
        paths: list[tuple[float, int, dict[int, int]]] = [(0.0, -1, {})]
        for row, held in enumerate(self.held):
            steps = []
            for column in np.flatnonzero(held >= FOUND).tolist():
                costs = [
                    cost + (_jump(rank[column] - rank[end]) if path else _STEP * column)
                    for cost, end, path in paths
                ]
                best = costs.index(min(costs))
                steps.append((costs[best] - float(held[column]), column, paths[best][2]))
            steps.sort(key=lambda step: step[0])
            paths = [(cost, end, path | {row: end}) for cost, end, path in steps[:_PATHS_KEPT]] or paths
        return paths[0][2]

    def parts(self) -> Iterator[list[int]]:
        """Runs of rows that follow each other in the source too."""
        part: list[int] = []
        for row in self.places:
            if part and not self._goes_on(part[-1], row):
                yield part
                part = []
            part.append(row)
        if part:
            yield part

    def _goes_on(self, earlier: int, row: int) -> bool:
        """A quantity is one part however it is written. A copula that the source lacks ends a part."""
        left, right = self.rows[earlier], self.rows[row]
        if any(found.first <= left and right < found.last for found in self.claim.quantities):
            return True
        between = self.words[self.places[earlier] + 1 : self.places[row]]
        return (
            row == earlier + 1
            and self.places[row] > self.places[earlier]
            and not any(word.is_content for word in between)
            and (has_copula(between) or not has_copula(self.claim.words[left + 1 : right]))
        )


def _weigh_quantity(held: Array, rows: Array, claimed: Quantity, sentence: Phrase) -> None:
    """A quantity is held where it follows, however it is written, and not where only its unit is."""
    agreeing = bearing_out(sentence.quantities, claimed)
    if agreeing:
        held[rows] = 0
    for stated in sentence.quantities:
        held[rows, stated.first : stated.last] = 0
    for stated in agreeing:
        held[rows, stated.first : stated.last] = 1


def has_copula(words: list[Word]) -> bool:
    return any(word.is_among("copulas") for word in words)


def _jump(words: int) -> float:
    return 0.0 if words in (0, 1) else _BREAK + _STEP * abs(words)
