"""Find the words of a sentence that fill a question's slot."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from qa_rte.alignment.sentences import Language
from qa_rte.answers.features import token_features
from qa_rte.answers.limits import answer_limits
from qa_rte.answers.model import SpanModel, shipped_span_model
from qa_rte.answers.spans import contenders, rival_spans
from qa_rte.answers.tokens import Asked, Tokens
from qa_rte.questions import Rewrite
from qa_rte.text.normalize import OffsetMap, clean
from qa_rte.text.tokens import is_word, split_tokens

# Few enough that their features stay in the processor's cache.
_SENTENCES_AT_ONCE = 64


class Pointed:
    """Where a model points in sentences that are taken to hold an answer; it does not judge that."""

    def __init__(self, language: Language, model: SpanModel, pairs: Sequence[Asked]) -> None:
        self.tokens = Tokens(language, pairs)
        self.limits = answer_limits(self.tokens)
        self.scores = model.token_scores(token_features(self.tokens))
        self._contenders = contenders(self.scores, self.limits, self.tokens.offsets)

    def spans(self, sentence: int) -> Iterator[tuple[int, int, float]]:
        """Rival answers, best first: first token, last token, and expected overlap (F1) with the answer."""
        return rival_spans(self._contenders, self.tokens, sentence)


def find_answers(language: Language, pairs: Sequence[tuple[Rewrite, str]]) -> list[str | None]:
    """The answer in each (question, sentence), as the user wrote it. A yes/no question has none."""
    cleaned = [clean(sentence) for _, sentence in pairs]
    tokens = list(map(split_tokens, cleaned))
    asked = [at for at, (rewrite, _) in enumerate(pairs) if rewrite.slot and any(map(is_word, tokens[at]))]
    answers: list[str | None] = [None] * len(pairs)
    for start in range(0, len(asked), _SENTENCES_AT_ONCE):
        some = asked[start : start + _SENTENCES_AT_ONCE]
        pointed = Pointed(language, shipped_span_model(), [(pairs[at][0], tokens[at]) for at in some])
        for number, at in enumerate(some):
            if span := next(pointed.spans(number), None):
                answers[at] = _as_written(pairs[at][1], cleaned[at], tokens[at][: span[1] + 1], span[0])
    return answers


def _as_written(sentence: str, cleaned: str, tokens: list[str], first: int) -> str:
    """The user's text from token `first` to the last of these tokens, which open the sentence."""
    _, *ends = accumulate(tokens, lambda end, token: cleaned.index(token, end) + len(token), initial=0)
    start, end = OffsetMap(sentence).span(ends[first] - len(tokens[first]), ends[-1])
    return sentence[start:end]
