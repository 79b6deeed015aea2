"""The routes of Cohere, Jina and Text Embeddings Inference, so that their clients work unchanged.

Nothing is ever cut here, so the fields that ask for truncation are ignored, as is `model`.
"""

import math
import uuid
from collections.abc import Sized
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from qa_rte.errors import InputError
from qa_rte.limits import MAX_TEXT_CHARS, check_text
from qa_rte.results import Decision
from qa_rte.web.bodies import (
    Count,
    Items,
    LenientBody,
    Otherwise,
    Query,
    Text,
    TextAndHypothesis,
    Then,
    is_list,
    is_object,
    when,
)
from qa_rte.web.failures import RERANK, TEI, Failure
from qa_rte.web.jobs import Job
from qa_rte.web.routes import Routes

ROUTES = Routes()

_QUERY = "أين تقع المكتبة؟"
_TEXTS = ["افتتحت المكتبة عام 1990.", "تقع المكتبة في وسط المدينة."]
# Scores are rounded to seven places; this keeps the logarithms of 0 and 1 finite.
_LEAST = 5e-8


class QueryObject(LenientBody):
    text: Query


Document = Annotated[Then[dict[str, Any]] | Otherwise[Text], when(is_object)]
Inputs = Annotated[
    Then[Items[TextAndHypothesis]] | Otherwise[TextAndHypothesis],
    when(lambda inputs: is_list(inputs) and all(map(is_list, inputs[:1]))),
]


class RerankRequest(LenientBody):
    query: Annotated[Then[QueryObject] | Otherwise[Query], when(is_object)]
    documents: Items[Document]
    model: str | None = Field(None, description="Any name. The server's own model is used.")
    top_n: Count | None = None
    rank_fields: Items[str] | None = Field(
        None, description="The fields of an object to read; `text` by default."
    )
    return_documents: bool | None = Field(None, description="By default only if `model` is one of Jina's.")


class RerankResult(TypedDict):
    index: int
    relevance_score: float
    document: NotRequired[dict[str, Any]]


class Usage(TypedDict):
    """Words, counted at spaces."""

    total_tokens: int


class Meta(TypedDict):
    api_version: dict[str, str]


class Reranking(TypedDict):
    id: str
    model: str
    object: Literal["list"]
    usage: Usage
    results: list[RerankResult]
    meta: Meta


@ROUTES.add("/v1/rerank", RERANK, {"query": _QUERY, "documents": _TEXTS, "return_documents": True})
def rerank_v1(job: Job, body: RerankRequest) -> Reranking:
    """Rerank documents, as Cohere's first version and Jina do."""
    return _rerank(job, body, "1")


@ROUTES.add("/v2/rerank", RERANK, {"model": "qa-rte", "query": _QUERY, "documents": _TEXTS, "top_n": 1})
def rerank_v2(job: Job, body: RerankRequest) -> Reranking:
    """Rerank documents, as Cohere's second version does."""
    return _rerank(job, body, "2")


def _rerank(job: Job, body: RerankRequest, version: str) -> Reranking:
    _refuse_empty(body.documents, "documents")
    query = body.query if isinstance(body.query, str) else body.query.text
    names = dict.fromkeys(body.rank_fields or ["text"])
    texts = [_text_of(one, names, f"documents[{index}]") for index, one in enumerate(body.documents)]
    is_jina = "jina" in (body.model or "").lower()
    results = []
    for answer in job.rank(query, texts, body.top_n):
        result = RerankResult(index=answer.index, relevance_score=answer.score)
        if is_jina if body.return_documents is None else body.return_documents:
            document = body.documents[answer.index]
            result["document"] = {**(document if isinstance(document, dict) else {}), "text": answer.text}
        results.append(result)
    return {
        "id": str(uuid.uuid4()),
        "model": job.engine.model.card.name,
        "object": "list",
        "usage": {"total_tokens": sum(len(text.split()) for text in (query, *texts))},
        "results": results,
        "meta": {"api_version": {"version": version}},
    }


def _text_of(document: dict[str, Any] | str, names: dict[str, None], field: str) -> str:
    if isinstance(document, str):
        return document
    given = [name for name in names if document.get(name) is not None]
    if not given:
        raise InputError(
            f"{field} has no field to rank by; give it `text`, or name one in rank_fields", field
        )
    parts = [check_text(document[name], f"{field}.{name}", MAX_TEXT_CHARS) for name in given]
    return check_text("\n".join(parts), field, MAX_TEXT_CHARS)


class TeiRerankRequest(LenientBody):
    query: Query
    texts: Items[Text]
    raw_scores: bool | None = Field(None, description="Give log-odds in place of probabilities.")
    return_text: bool | None = None


class TeiRank(TypedDict):
    index: int
    score: float
    text: NotRequired[str]


@ROUTES.add("/rerank", TEI, {"query": _QUERY, "texts": _TEXTS})
def rerank(job: Job, body: TeiRerankRequest) -> list[TeiRank]:
    """Rerank texts."""
    _refuse_empty(body.texts, "texts")
    ranks = []
    for answer in job.rank(body.query, body.texts):
        score = _log(answer.score) - _log(1 - answer.score) if body.raw_scores else answer.score
        ranks.append(TeiRank(index=answer.index, score=score))
        if body.return_text:
            ranks[-1]["text"] = answer.text
    return ranks


class PredictRequest(LenientBody):
    inputs: Inputs = Field(description="A pair `[text, hypothesis]`, or a list of pairs.")
    raw_scores: bool | None = Field(None, description="Give the logarithms of the probabilities.")


class Prediction(TypedDict):
    score: float
    label: str


@ROUTES.add("/predict", TEI, {"inputs": [_TEXTS[1], "المكتبة في وسط المدينة."]})
def predict(job: Job, body: PredictRequest) -> list[Prediction] | list[list[Prediction]]:
    """The probability of each label, likeliest first, as an inference model gives them."""

    def labels(decision: Decision) -> list[Prediction]:
        ordered = sorted(decision.probabilities.items(), key=lambda item: -item[1])
        return [
            {"score": _log(score) if body.raw_scores else score, "label": name} for name, score in ordered
        ]

    _refuse_empty(body.inputs, "inputs")
    if isinstance(body.inputs, tuple):
        return labels(job.entail_many([body.inputs])[0])
    return list(map(labels, job.entail_many(body.inputs)))


def _refuse_empty(items: Sized, field: str) -> None:
    if not items:
        raise Failure(400, f"{field} must not be empty", field)


def _log(probability: float) -> float:
    return math.log(max(probability, _LEAST))
