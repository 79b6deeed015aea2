"""How the answer finder rates the words of a mention."""

from collections.abc import Iterable

import numpy as np

from qa_rte.alignment.sentences import Language
from qa_rte.answers import Pointed
from qa_rte.answers.model import SpanModel
from qa_rte.checking.sources import Sentence
from qa_rte.questions import Rewrite


class Pointer:
    """Where the answer finder would point in a sentence."""

    def __init__(self, pointed: Pointed, number: int) -> None:
        own = slice(*pointed.tokens.offsets[number : number + 2])
        self._tokens = pointed.tokens.sentences.tokens[own]
        self._scores = pointed.scores[own]
        self._highest = self._scores[pointed.limits.may_close[own]].max(axis=0)
        self._fits = pointed.limits.is_new[own]
        self._chances = np.zeros(len(self._tokens))
        self._best = range(0)
        for first, last, chance in pointed.spans(number):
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


def point(
    language: Language, spans: SpanModel, rewrite: Rewrite, sentences: Iterable[Sentence]
) -> dict[Sentence, Pointer]:
    distinct = dict.fromkeys(sentences)
    pointed = Pointed(language, spans, [(rewrite, sentence.line.tokens) for sentence in distinct])
    return {sentence: Pointer(pointed, number) for number, sentence in enumerate(distinct)}
