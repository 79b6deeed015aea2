"""How the answer finder rates the words of a mention."""

import numpy as np

from qa_rte.alignment.sentences import Language
from qa_rte.answers import Pointed
from qa_rte.answers.model import SpanModel
from qa_rte.checking.sources import Sentence
from qa_rte.questions import Rewrite


class Pointer:
    """Where the answer finder would point in a sentence."""

    def __init__(self, language: Language, spans: SpanModel, rewrite: Rewrite, sentence: Sentence) -> None:
        self._tokens = sentence.pieces[0].tokens
        pointed = Pointed(language, spans, [(rewrite, self._tokens)])
        self._scores = pointed.scores
        self._highest = self._scores[pointed.limits.may_close].max(axis=0)
        self._fits = pointed.limits.is_new
        self._chances = np.zeros(len(self._tokens))
        self._best = range(0)
        for first, last, chance in pointed.spans(0):
            self._best = self._best or range(first, last + 1)
            self._chances[first : last + 1] = np.maximum(self._chances[first : last + 1], chance)

    def signs(self, places: list[int]) -> dict[str, float]:
        """Words that are not in the sentence may reword its likeliest answer, so they stand there."""
        places = places or list(self._best) or [0]
        scores = self._scores[places]
        opens, closes, inner = scores[:, 0].max(), scores[:, 1].max(), scores[:, 2].mean()
        return {
            "opens": opens,
            "closes": closes,
            "inner": inner,
            "opens_short": opens - self._highest[0],
            "closes_short": closes - self._highest[1],
            "inner_short": inner - self._highest[2],
            "span_chance": self._chances[places].mean(),
            "span_chance_short": self._chances[places].mean() - self._chances.max(),
            "in_best_span": sum(place in self._best for place in places) / len(places),
            "fits": self._fits[places].any(),
        }

    def wording(self, places: list[int]) -> str:
        both = [*places, *self._best] or [0]
        return " ".join(self._tokens[min(both) : max(both) + 1])
