"""The one facade that the library, the command line and the server all use."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from qa_rte.alignment.language import load_language
from qa_rte.analysis import analyze
from qa_rte.arrays import owners
from qa_rte.decisions import Decider, Top
from qa_rte.errors import InputError
from qa_rte.explaining import explain
from qa_rte.inputs import check_items, check_kind, check_list, check_pairs, check_query, check_texts
from qa_rte.limits import MAX_TEXT_CHARS, check_text
from qa_rte.models.file import load_model
from qa_rte.models.model import Model
from qa_rte.models.pipeline import Pipeline
from qa_rte.questions import Kind, Rewrite
from qa_rte.results import Answer, Decision, Explanation, Token, Verification

if TYPE_CHECKING:
    from qa_rte.measures import Measures


class Engine:
    """Ranks Arabic answers and decides entailment. One engine may serve many threads.

    `model` is `"fast"`, `"paper"`, `"best"`, or the path of a file that `qa-rte train` wrote.
    A pair entails when its score is at least `threshold`. `analyzer` is `"embedded"` or `"camel"`, and
    `senses` is Lesk's `"simplified"` or `"original"` method or `"awsad"`; by default each is the one that
    the model was trained with.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | Model = "fast",
        *,
        threshold: float = 0.5,
        analyzer: str | None = None,
        senses: str | None = None,
    ) -> None:
        if not isinstance(threshold, Real) or not 0 <= threshold <= 1:
            raise InputError(f"threshold must be a number from 0 to 1, not {threshold!r}", "threshold")
        if not isinstance(model, str | os.PathLike | Model):
            raise InputError(f"model must be a name or a path, not {type(model).__name__}", "model")
        self.model: Model = model if isinstance(model, Model) else load_model(model)
        self.pipeline: Pipeline = Pipeline(self.model, analyzer, senses)
        self._decider: Decider = Decider(self.pipeline, float(threshold))

    @property
    def threshold(self) -> float:
        return self._decider.threshold

    def rank(self, question: str, candidates: Iterable[str], top_k: int | None = None) -> list[Answer]:
        """The candidates, best answer first. Ties keep their order, and a blank one scores 0."""
        return self._rank(
            [(check_query(question, "question"), check_texts(candidates, "candidates"))], top_k
        )[0]

    def rank_many(
        self, requests: Iterable[tuple[str, Iterable[str]]], top_k: int | None = None
    ) -> list[list[Answer]]:
        """`rank` for each (question, candidates). One call is faster than many."""
        checked = []
        for field, request in check_items(requests, "requests").items():
            question, candidates = check_list(request, field, holding=("a question", "its candidates"))
            checked.append(
                (check_query(question, f"{field}.question"), check_texts(candidates, f"{field}.candidates"))
            )
        return self._rank(checked, top_k)

    def entail(self, text: str, hypothesis: str, kind: Kind | None = None) -> Decision:
        """Whether `text` entails `hypothesis`, or answers it if it is a question, which `kind` can say."""
        pair = check_text(text, "text", MAX_TEXT_CHARS), check_query(hypothesis, "hypothesis")
        return self._decider.decide([pair], check_kind(kind))[0]

    def entail_many(self, pairs: Iterable[Sequence[str]], kind: Kind | None = None) -> list[Decision]:
        """`entail` for each (text, hypothesis). One call is faster than many."""
        return self._decider.decide(check_pairs(pairs), check_kind(kind))

    def validate(self, question: str, answer: str | Iterable[str], passage: str) -> Decision:
        """Whether `passage` supports this short answer. Given several, the decision is for the likeliest."""
        from qa_rte.checking import validate

        given = {"answer": answer} if isinstance(answer, str) else check_items(answer, "answer")
        if not given:
            raise InputError("answer has no options", "answer")
        options = [check_query(option, field) for field, option in given.items()]
        passage = check_text(passage, "passage", MAX_TEXT_CHARS)
        return validate(self._decider, check_query(question, "question"), options, passage)

    def verify(self, response: str, sources: str | Iterable[str]) -> Verification:
        """Check each claim of `response` against the sources. It is supported only if every claim is."""
        from qa_rte.checking import verify

        texts = check_texts([sources] if isinstance(sources, str) else sources, "sources")
        return verify(self._decider, check_text(response, "response", MAX_TEXT_CHARS), texts)

    def explain(self, text: str, hypothesis: str, kind: Kind | None = None) -> Explanation:
        """The decision of `entail`, with its statement, senses, matrix, aligned words and features."""
        text, hypothesis = check_text(text, "text", MAX_TEXT_CHARS), check_query(hypothesis, "hypothesis")
        return explain(self._decider, text, hypothesis, check_kind(kind))

    def rewrite(self, question: str, kind: Kind | None = None) -> Rewrite:
        """The question as a statement with a typed slot. A statement comes back as it is."""
        return self.pipeline.rewriter.rewrite(check_query(question, "question"), check_kind(kind))

    def analyze(self, text: str) -> list[Token]:
        """Each word and number, with its lemma, part of speech, root and sense."""
        return analyze(self.pipeline.extractor.language, check_text(text, "text", MAX_TEXT_CHARS))

    def word_similarity(self, a: str, b: str, measure: str = "blend") -> float:
        return self.measures.word_similarity(a, b, measure)

    def sentence_similarity(self, a: str, b: str, measure: str = "blend") -> float:
        return self.measures.sentence_similarity(a, b, measure)

    def similarities(self, a: str, b: str) -> dict[str, Any]:
        """The value of every measure that applies to the two words or sentences."""
        return self.measures.similarities(a, b)

    @cached_property
    def measures(self) -> "Measures":
        """The similarity measures, with their forms for many pairs and their working."""
        from qa_rte.encoders import SentenceEncoder
        from qa_rte.measures import Measures

        language = load_language(self.pipeline.language.analyzer.name)
        is_neural = any(link.card.encoders for link in self.model.chain)
        return Measures(language, SentenceEncoder() if is_neural else None)

    def _rank(self, requests: list[tuple[str, list[str]]], top_k: int | None) -> list[list[Answer]]:
        if top_k is not None and (not isinstance(top_k, Integral) or isinstance(top_k, bool) or top_k < 1):
            raise InputError(f"top_k must be a whole number of at least 1, not {top_k!r}", "top_k")
        pairs = [(candidate, question) for question, candidates in requests for candidate in candidates]
        top = Top(top_k, owners([len(candidates) for _, candidates in requests])) if top_k and pairs else None
        decisions = iter(self._decider.decide(pairs, "question", top))
        rankings = []
        for _, candidates in requests:
            answers = [
                Answer(index, candidates[index], found.score, found.entails, found.evidence, found.answer)
                for index, found in enumerate(islice(decisions, len(candidates)))
            ]
            rankings.append(sorted(answers, key=lambda answer: -answer.score)[:top_k])
        return rankings
