"""Find the words of a sentence that fill a question's slot."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from qa_rte.answers.features import EvidenceReader
from qa_rte.answers.model import SpanModel
from qa_rte.answers.spans import ranked_spans
from qa_rte.lexicon import Lexicon
from qa_rte.morphology.reading import Analyzer
from qa_rte.questions import Rewrite
from qa_rte.text.normalize import OffsetMap, clean
from qa_rte.text.tokens import split_tokens


@dataclass(frozen=True)
class Span:
    """`sentence[start:end]`, and the chance that it is the answer, with credit for being part of it."""

    start: int
    end: int
    probability: float


class AnswerFinder:
    """Points at the answer in a sentence that is taken to hold one; it does not judge whether it does."""

    def __init__(self, analyzer: Analyzer, lexicon: Lexicon) -> None:
        self._analyzer = analyzer
        self._lexicon = lexicon

    def spans(self, rewrite: Rewrite, sentence: str) -> list[Span]:
        """Rival answers that do not overlap, best first. A statement or yes/no question has none."""
        apart: list[Span] = []
        for span in self._ranked(rewrite, sentence):
            if all(span.end <= other.start or other.end <= span.start for other in apart):
                apart.append(span)
        return apart

    def best(self, rewrite: Rewrite, sentence: str) -> Span | None:
        return next(self._ranked(rewrite, sentence), None)

    def _ranked(self, rewrite: Rewrite, sentence: str) -> Iterator[Span]:
        cleaned = clean(sentence)
        tokens = split_tokens(cleaned)
        if rewrite.slot is None or not tokens:
            return
        evidence = self._reader.read(rewrite, tokens)
        offsets = OffsetMap(sentence)
        ends = list(accumulate(tokens, lambda end, token: cleaned.index(token, end) + len(token), initial=0))[
            1:
        ]
        for first, last, overlap in ranked_spans(self._model.token_scores(evidence), evidence):
            yield Span(*offsets.span(ends[first] - len(tokens[first]), ends[last]), overlap)

    @cached_property
    def _reader(self) -> EvidenceReader:
        return EvidenceReader(self._analyzer, self._lexicon)

    @cached_property
    def _model(self) -> SpanModel:
        return SpanModel.load()
