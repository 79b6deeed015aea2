"""The engine as one request uses it: each call is priced, and waits its turn in slices."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from qa_rte.engine import Engine
from qa_rte.questions import Kind
from qa_rte.results import Answer, Decision
from qa_rte.web.costs import Costs, words
from qa_rte.web.lanes import Ticket


class Job:
    def __init__(self, engine: Engine, ticket: Ticket) -> None:
        self.engine, self.costs = engine, Costs(engine)
        self.run, self._ticket = ticket.run, ticket

    def entail_many(self, pairs: Sequence[tuple[str, str]], kind: Kind | None = None) -> list[Decision]:
        costs = [self.costs.pair(words(text), words(hypothesis)) for text, hypothesis in pairs]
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
        asked = [words(question) for question, _ in requests]
        costs = [self.costs.pair(words(text), asked[number]) for number, text in owned]
        for number, answers in self._ticket.run_sliced(costs, owned, rank_slice):
            done = len(rankings[number])
            rankings[number] += (replace(a, index=a.index + done) if done else a for a in answers)
        return [sorted(answers, key=lambda answer: -answer.score)[:top_k] for answers in rankings]
