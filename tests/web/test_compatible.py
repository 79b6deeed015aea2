"""The reranker routes, through the real clients and then in the details that those do not reach."""

import math
import re
from pathlib import Path

import cohere
import pytest

Q = "أين تقع المكتبة؟"
P = "تقع المكتبة في وسط المدينة."
H = "المكتبة في وسط المدينة."
TEXTS = ["الطقس اليوم مشمس.", P, ""]


@pytest.fixture(scope="module")
def expected(engine):
    return [(answer.index, answer.score) for answer in engine.rank(Q, TEXTS)]


def test_cohere_v1(server, expected):
    client = cohere.Client("unused", base_url=server.url)
    results = client.rerank(
        query=Q, documents=[{"text": text} for text in TEXTS], return_documents=True
    ).results
    assert [(result.index, result.relevance_score) for result in results] == expected
    assert results[0].document.text == P


def test_cohere_v2(server, expected):
    client = cohere.ClientV2("unused", base_url=server.url)
    results = client.rerank(model="rerank-v3.5", query=Q, documents=TEXTS, top_n=2).results
    assert [(result.index, result.relevance_score) for result in results] == expected[:2]
    with pytest.raises(cohere.BadRequestError, match="documents must not be empty"):
        client.rerank(model="any", query=Q, documents=[])
    with pytest.raises(cohere.UnprocessableEntityError, match="query has no words"):
        client.rerank(model="any", query="؟", documents=TEXTS)


def test_cohere_sends_the_key(keyed_server):
    def rerank(key):
        return cohere.ClientV2(key, base_url=keyed_server.url).rerank(model="any", query=Q, documents=TEXTS)

    assert rerank("sesame").results[0].index == 1
    with pytest.raises(cohere.UnauthorizedError):
        rerank("barley")


def test_langchain(server, expected):
    from langchain_cohere import CohereRerank
    from langchain_core.documents import Document

    reranker = CohereRerank(model="qa-rte", base_url=server.url, cohere_api_key="unused", top_n=2)
    found = reranker.compress_documents([Document(text) for text in TEXTS], Q)
    assert [(TEXTS.index(one.page_content), one.metadata["relevance_score"]) for one in found] == expected[:2]


def test_haystack(server, expected):
    from haystack import Document
    from haystack_integrations.components.rankers.huggingface_api import HuggingFaceTEIRanker

    found = HuggingFaceTEIRanker(url=server.url, top_k=2).run(Q, [Document(content=text) for text in TEXTS])
    assert [(TEXTS.index(one.content), one.score) for one in found["documents"]] == expected[:2]


def test_the_examples_in_the_manual(server):
    manual = (Path(__file__).parents[2] / "docs" / "http.md").read_text("utf-8")
    examples = [code for code in re.findall(r"```python\n(.*?)```", manual, re.DOTALL) if "best =" in code]
    assert len(examples) == 4
    for code in examples:
        names = {"url": server.url, "question": Q, "texts": TEXTS}
        exec(code, names)
        assert names["best"] == P


@pytest.mark.parametrize("path", ["/v1/rerank", "/v2/rerank"])
@pytest.mark.parametrize(("top_n", "count"), [(1, 1), (99, 3), (None, 3)])
def test_top_n_and_no_document_key(client, expected, path, top_n, count):
    body = {
        "query": Q,
        "documents": TEXTS,
        "top_n": top_n,
        "return_documents": False,
        "max_tokens_per_doc": None,
    }
    results = client.post(path, json=body).json["results"]
    assert results == [{"index": index, "relevance_score": score} for index, score in expected[:count]]


@pytest.mark.parametrize(
    ("model", "returned"), [("jina-reranker-v2", True), ("rerank-v3.5", False), (None, False)]
)
def test_documents_come_back_by_default_only_for_jina(client, model, returned):
    reply = client.post("/v1/rerank", json={"model": model, "query": {"text": Q}, "documents": [P]}).json
    assert reply["results"][0].get("document") == ({"text": P} if returned else None)
    assert (reply["model"], reply["object"], reply["usage"]) == ("fast", "list", {"total_tokens": 8})


def test_rank_fields(client, engine):
    body = {"query": Q, "documents": [{"id": 7, "title": "المكتبة", "body": P}], "return_documents": True}
    (result,) = client.post("/v1/rerank", json=body | {"rank_fields": ["title", "body"]}).json["results"]
    assert result["relevance_score"] == engine.rank(Q, [f"المكتبة\n{P}"])[0].score
    assert result["document"]["id"] == 7
    refusal = client.post("/v1/rerank", json=body).json
    assert refusal["field"] == "documents[0]"
    assert refusal["message"] == refusal["detail"]


def test_a_number_that_json_cannot_hold_is_refused(client):
    for number in ("NaN", "1e999"):
        body = f'{{"query": "a", "documents": [{{"text": "a", "n": {number}}}], "return_documents": true}}'
        assert client.post("/v1/rerank", data=body).status_code == 400


def test_tei_rerank(client, expected):
    body = {"query": Q, "texts": TEXTS, "model": "ignored", "truncate": None, "truncation_direction": "Right"}
    assert client.post("/rerank", json=body).json == [{"index": i, "score": score} for i, score in expected]
    raw = client.post("/rerank", json=body | {"raw_scores": True, "return_text": True}).json
    assert [one["text"] for one in raw] == [TEXTS[index] for index, _ in expected]
    probabilities = [1 / (1 + math.exp(-one["score"])) for one in raw]
    assert probabilities == pytest.approx([score for _, score in expected], abs=1e-6)


def test_tei_predict(client, engine):
    one = client.post("/predict", json={"inputs": [P, H]}).json
    assert {label["label"]: label["score"] for label in one} == engine.entail(P, H).probabilities
    assert one == sorted(one, key=lambda label: -label["score"])
    assert client.post("/predict", json={"inputs": [[P, H], [P, H]]}).json == [one, one]
    raw = client.post("/predict", json={"inputs": [P, H], "raw_scores": True}).json
    assert math.exp(raw[0]["score"]) == pytest.approx(one[0]["score"])


@pytest.mark.parametrize(
    ("path", "body", "status", "kind"),
    [
        ("/rerank", {"query": Q, "texts": []}, 400, "Empty"),
        ("/rerank", {"query": "؟", "texts": TEXTS}, 422, "Validation"),
        ("/predict", {"inputs": []}, 400, "Empty"),
        ("/predict", {"inputs": P}, 422, "Validation"),
        ("/predict", {"inputs": [P]}, 422, "Validation"),
        ("/predict", {"inputs": [P, H, H]}, 422, "Validation"),
    ],
)
def test_tei_errors(client, path, body, status, kind):
    response = client.post(path, json=body)
    assert (response.status_code, response.json["error_type"]) == (status, kind)
