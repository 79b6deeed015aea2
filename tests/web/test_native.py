import io
import json

import pytest

from qa_rte import Engine, ResourceError
from qa_rte.web import create_app
from qa_rte.web.bodies import MAX_BODY_BYTES

Q = "أين تقع المكتبة؟"
P = "تقع المكتبة في وسط المدينة."
H = "المكتبة في وسط المدينة."
WEATHER = "الطقس اليوم مشمس."


def plain(result):
    if isinstance(result, list):
        return [plain(item) for item in result]
    return json.loads(json.dumps(result.to_dict()))


@pytest.fixture
def post(client):
    def ask(route, **body):
        response = client.post(f"/api/{route}", json=body)
        assert response.status_code == 200, response.text
        return response.json

    return ask


def test_every_method_of_the_engine_has_a_route(app):
    methods = {name for name, value in vars(Engine).items() if callable(value) and not name.startswith("_")}
    routes = {rule.rule.removeprefix("/api/") for rule in app.url_map.iter_rules()}
    assert {"similarity" if "similarit" in name else name for name in methods} <= routes


def test_rank_is_the_librarys(post, engine):
    assert post("rank", question=Q, candidates=[WEATHER, P]) == {
        "answers": plain(engine.rank(Q, [WEATHER, P]))
    }
    assert [a["index"] for a in post("rank", question=Q, candidates=[WEATHER, P], top_k=1)["answers"]] == [1]


def test_rankings_that_span_slices_are_the_librarys(post, engine):
    long = [f"{WEATHER} " * 700 + (P if number % 5 == 3 else "") for number in range(16)]
    requests = [(Q, [P, *long, P, ""]), ("متى افتتحت؟", []), ("كيف الطقس؟", long[:9])]
    reply = post("rank_many", requests=[{"question": q, "candidates": c} for q, c in requests])
    assert [ranking["answers"] for ranking in reply["rankings"]] == plain(engine.rank_many(requests))


def test_no_candidates_and_blank_ones(post):
    assert post("rank", question=Q, candidates=[]) == {"answers": []}
    answers = post("rank", question=Q, candidates=["", " ", P])["answers"]
    assert [(a["index"], a["score"] > 0) for a in answers] == [(2, True), (0, False), (1, False)]


def test_entail_takes_one_pair_or_many(post, engine):
    assert post("entail", text=P, hypothesis=H) == plain(engine.entail(P, H))
    expected = {"decisions": plain(engine.entail_many([(P, H), (WEATHER, Q)], "statement"))}
    for route in ("entail", "entail_many"):
        assert post(route, pairs=[[P, H], {"text": WEATHER, "hypothesis": Q}], kind="statement") == expected


def test_entail_adds_the_measures_of_the_evidence(post, engine):
    reply = post("entail", text=f"{WEATHER} " * 400 + P, hypothesis=H, similarities=True)
    assert reply["similarities"] == engine.similarities(P, H)


def test_explain_rewrite_and_analyze(post, engine):
    assert post("explain", text=P, hypothesis=Q) == plain(engine.explain(P, Q))
    statement = engine.rewrite(Q).statement
    assert post("rewrite", question=Q) == {
        "statement": statement,
        "answer_type": "place",
        "is_question": True,
    }
    assert post("analyze", text=P) == {"tokens": plain(engine.analyze(P))}


@pytest.mark.parametrize("answer", ["وسط المدينة", ["طرف القرية", "وسط المدينة"]])
def test_validate(post, engine, answer):
    assert post("validate", question=Q, answer=answer, passage=P) == plain(engine.validate(Q, answer, P))


def test_verify(post, engine):
    response = f"{H} افتتحت عام 1990."
    assert post("verify", response=response, sources=[WEATHER, P]) == plain(
        engine.verify(response, [WEATHER, P])
    )


def test_similarity(post, engine):
    assert post("similarity", a=P, b=H) == {"level": "sentence", "similarities": engine.similarities(P, H)}
    reply = post("similarity", a="سيارة", b="حافلة", measure="wup")
    assert reply["similarities"] == {"wup": engine.word_similarity("سيارة", "حافلة", "wup")}
    assert reply["working"]["ancestor"] in reply["working"]["path"]


def test_users_text_comes_back_unchanged(post):
    texts = [f"😀 {P}", f"{P} \ud83d", f"\u200f\x00{P}\u2028", f'<b>"\\{P}']
    answers = post("rank", question=f"{Q}\udc00", candidates=texts)["answers"]
    assert {a["index"]: a["text"] for a in answers} == dict(enumerate(texts))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_body_as_shells_send_it(client, engine, encoding):
    body = json.dumps({"question": Q, "candidates": [P], "top_k": 1.0}, ensure_ascii=False).encode(encoding)
    response = client.post("/api/rank", data=body, content_type="application/x-www-form-urlencoded")
    assert response.json == {"answers": plain(engine.rank(Q, [P]))}


RANK = {"question": Q, "candidates": [P]}
REFUSED = [
    ("rank", {"candidates": [P]}, "question", "is required"),
    ("rank", RANK | {"question": "؟"}, "question", "has no words"),
    ("rank", {"question": "؟", "candidates": []}, "question", "has no words"),
    ("rank", RANK | {"question": "س" * 4001}, "question", "the limit is 4,000"),
    ("rank", RANK | {"candidates": P}, "candidates", "must be a list"),
    ("rank", RANK | {"candidates": [P, 7]}, "candidates[1]", "must be a string"),
    ("rank", RANK | {"candidates": [P, "س" * 200_001]}, "candidates[1]", "the limit is 200,000"),
    ("rank", RANK | {"candidates": [P] * 1001}, "candidates", "the limit is 1,000"),
    ("rank", RANK | {"candidates": ["\ufdfa" * 30_000]}, "candidates[0]", "ligatures"),
    ("rank", RANK | {"top_k": 0}, "top_k", "at least 1"),
    ("rank", RANK | {"top_k": True}, "top_k", "whole number"),
    ("rank", RANK | {"top_k": 1.5}, "top_k", "whole number"),
    ("rank", RANK | {"topk": 1}, "topk", "not a field"),
    ("rank", RANK | {"model": "other.npz"}, "model", "not a field"),
    ("rank_many", {"requests": [RANK, RANK | {"question": ""}]}, "requests[1].question", "has no words"),
    ("rank_many", {"requests": [RANK | {"candidates": [P] * 501}] * 2}, "requests[*].candidates", "1,000"),
    ("entail", {"text": P}, "hypothesis", "is required"),
    ("entail", {"text": P, "hypothesis": H, "kind": "x"}, "kind", "'question' or 'statement'"),
    ("entail", {"text": P, "pairs": []}, "text", "not a field"),
    ("entail", {"pairs": [[P, H], [P, H, H]]}, "pairs[1]", "must be a pair"),
    ("entail", {"pairs": [[P, 3]]}, "pairs[0][1]", "must be a string"),
    ("entail", {"pairs": [{"text": P, "hypothesis": "."}]}, "pairs[0].hypothesis", "has no words"),
    ("entail", {"pairs": [[P, H]] * 1001}, "pairs", "the limit is 1,000"),
    ("validate", {"question": Q, "answer": ["هنا", None], "passage": P}, "answer[1]", "must be a string"),
    ("validate", {"question": Q, "answer": [], "passage": P}, "answer", ""),
    ("verify", {"response": H, "sources": 3}, "sources", "must be a list"),
    ("similarity", {"a": P, "b": "س" * 4001}, "b", "the limit is 4,000"),
    ("similarity", {"a": P, "b": H, "measure": "../x"}, "measure", "no measure called"),
    ("similarity", {"a": P, "b": H, "measure": "wikipedia"}, "measure", "qa-rte resources add"),
    ("analyze", [P], None, "must be a JSON object"),
]


@pytest.mark.parametrize(("route", "body", "field", "words"), REFUSED, ids=range(len(REFUSED)))
def test_a_refusal_names_the_field(client, route, body, field, words):
    response = client.post(f"/api/{route}", json=body)
    assert (response.status_code, response.json["field"]) == (422, field)
    assert words in response.json["error"]
    assert (field or "the body") in response.json["error"]


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[" * 100_000, b"1" * 5000, f'"{P}"'.encode("cp1256")], ids=range(5)
)
def test_a_body_that_is_not_json(client, body):
    response = client.post("/api/rank", data=body)
    assert response.status_code == 400
    assert response.json["error"].startswith("the body is")


@pytest.mark.parametrize("states_length", [True, False])
@pytest.mark.parametrize(("extra", "status"), [(0, 200), (1, 413), (5000, 413)])
def test_the_size_limit_is_exact(client, states_length, extra, status):
    body = json.dumps(RANK).encode().ljust(MAX_BODY_BYTES + extra)
    chunked = {} if states_length else {"HTTP_TRANSFER_ENCODING": "chunked", "wsgi.input_terminated": True}
    response = client.post("/api/rank", input_stream=io.BytesIO(body), environ_overrides=chunked)
    assert response.status_code == status
    assert status == 200 or "10 MB" in response.json["error"]


def test_wrong_paths_and_methods_get_json(client):
    assert client.get("/nowhere").json == {"error": "not found", "field": None}
    assert client.get("/static/../app.py").status_code == 404
    response = client.get("/api/rank")
    assert (response.status_code, response.json["error"]) == (405, "method not allowed")
    assert "POST" in response.headers["Allow"]


@pytest.mark.parametrize(("error", "status"), [(KeyError(P), 500), (ResourceError("/a/file is gone"), 503)])
def test_a_fault_shows_neither_the_users_text_nor_the_servers_files(error, status, caplog):
    class Faulty(Engine):
        def analyze(self, text):
            raise error

    response = create_app(Faulty()).test_client().post("/api/analyze", json={"text": P})
    assert response.status_code == status
    assert "/a/file" not in response.json["error"]
    assert ("KeyError" if status == 500 else "/a/file") in caplog.text
    assert P not in caplog.text
