"""The engine as one request uses it: each call is priced, and waits its turn in slices."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeVar
from unicodedata import normalize

from qa_rte.engine import Engine, Kind
from qa_rte.results import Answer, Decision
from qa_rte.web.lanes import Ticket

Result = TypeVar("Result")

# Rough seconds on one core. They only choose a lane and the size of slices, so a factor of two is harmless.
_PER_PAIR = 1e-4
_PER_WORD = 1e-5
_PER_WORD_PAIR = 5e-8
_ENCODER_PER_PAIR = 0.01
_ENCODER_PER_WORD = 5e-4
_CHARS_PER_WORD = 5
# Some thirty measures are computed for one pair, and several compare every sense with every other.
SIMILARITY_PASSES = 40


class Job:
    def __init__(self, engine: Engine, ticket: Ticket) -> None:
        self.engine, self._ticket = engine, ticket
        self._is_neural = any(model.card.encoders for model in engine.model.chain)

    def run(
        self,
        work: Callable[[], Result],
        texts: Sequence[str],
        hypotheses: Sequence[str] = ("",),
        passes: int = 1,
    ) -> Result:
        """Do `work`, which reads each of `texts` against each of `hypotheses`."""
        words = sum(map(_words, hypotheses))
        return self._ticket.run(passes * sum(self._cost(_words(text), words) for text in texts), work)

    def entail_many(self, pairs: Sequence[tuple[str, str]], kind: Kind | None = None) -> list[Decision]:
        costs = [self._cost(_words(text), _words(hypothesis)) for text, hypothesis in pairs]
        return self._ticket.run_sliced(costs, pairs, lambda some: self.engine.entail_many(some, kind))

    def rank(self, question: str, candidates: Sequence[str], top_k: int | None = None) -> list[Answer]:
        return self.rank_many([(question, candidates)], top_k)[0]

    def rank_many(
        self, requests: Sequence[tuple[str, Sequence[str]]], top_k: int | None
    ) -> list[list[Answer]]:
        """A score depends on its own pair alone, so rankings of slices merge into the engine's own."""
        rankings: list[list[Answer]] = [[] for _ in requests]

        def rank_slice(owned: Sequence[tuple[int, str]]) -> list[tuple[int, list[Answer]]]:
            groups = {n: [text for _, text in group] for n, group in groupby(owned, key=lambda item: item[0])}
            found = self.engine.rank_many((requests[n][0], texts) for n, texts in groups.items())
            return list(zip(groups, found, strict=True))

        owned = [(number, text) for number, (_, candidates) in enumerate(requests) for text in candidates]
        asked = [_words(question) for question, _ in requests]
        costs = [self._cost(_words(text), asked[number]) for number, text in owned]
        for number, answers in self._ticket.run_sliced(costs, owned, rank_slice):
            done = len(rankings[number])
            rankings[number] += (replace(a, index=a.index + done) if done else a for a in answers)
        return [sorted(answers, key=lambda answer: -answer.score)[:top_k] for answers in rankings]

    def _cost(self, text_words: int, hypothesis_words: int) -> float:
        words = text_words + hypothesis_words
        cost = _PER_PAIR + _PER_WORD * words + _PER_WORD_PAIR * text_words * hypothesis_words
        if self._is_neural and hypothesis_words:
            cost += _ENCODER_PER_PAIR + _ENCODER_PER_WORD * words
        return cost


def _words(text: str) -> int:
    """About how many words the engine will see. One ligature can stand for four."""
    plain = normalize("NFKC", text)
    return max(len(plain) // _CHARS_PER_WORD, plain.count(" "), bool(plain))
