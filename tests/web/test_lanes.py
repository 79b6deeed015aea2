"""Admission and turns, with an engine that can be held still."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from qa_rte import Engine
from qa_rte.web import create_app
from qa_rte.web.lanes import CAPACITIES

Q = "أين تقع المكتبة؟"
P = "تقع المكتبة في وسط المدينة."
PATIENCE = 120
# Small bodies whose cost is heavy: by their many words, or by ligatures that each stand for four.
COSTLY = [
    {"question": "أين " * 1000, "candidates": ["a " * 90_000]},
    {"question": "\ufdfa" * 400, "candidates": ["\ufdfa" * 20_000]},
]


class Held(Engine):
    """Ranks nothing until it is let go, unless the question is `Q`."""

    def __init__(self):
        super().__init__()
        self.go, self.slices = threading.Event(), []

    def rank_many(self, requests, top_k=None):
        requests = list(requests)
        self.slices.append(sum(len(candidates) for _, candidates in requests))
        if requests[0][0] != Q:
            assert self.go.wait(PATIENCE)
        return super().rank_many([(Q, [P] * len(candidates)) for _, candidates in requests], top_k)


@pytest.mark.parametrize("costly", COSTLY, ids=["words", "ligatures"])
def test_costly_requests_fill_only_their_own_lane(costly):
    engine, places = Held(), CAPACITIES[-1].places
    app = create_app(engine)

    def rank(body):
        return app.test_client().post("/api/rank", json=body)

    with ThreadPoolExecutor(places + 1) as pool:
        try:
            sent = [pool.submit(rank, costly) for _ in range(places + 1)]
            refused = next(as_completed(sent, PATIENCE)).result()
            assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
            tei = {"query": costly["question"], "texts": costly["candidates"]}
            assert app.test_client().post("/rerank", json=tei).json["error_type"] == "Overloaded"
            assert rank({"question": Q, "candidates": [P]}).status_code == 200
            assert rank({"question": Q, "candidates": [P * 5] * 1000}).status_code == 200
        finally:
            engine.go.set()
    assert sorted(future.result().status_code for future in sent) == [200] * places + [429]
    assert rank(costly).status_code == 200


def test_a_step_that_would_hold_its_lane_for_minutes_is_refused(client):
    response = client.post(
        "/api/validate", json={"question": Q, "answer": ["هنا"] * 1000, "passage": P * 7000}
    )
    assert response.status_code == 413
    assert "60 s" in response.json["error"]


def test_a_refused_request_gives_back_its_place(client):
    for _ in range(CAPACITIES[0].places + 1):
        assert client.post("/api/rank", json={}).status_code == 422


def test_work_stops_after_the_slice_in_which_the_client_left():
    engine = Held()
    has_left = {"waitress.client_disconnected": lambda: bool(engine.slices)}
    body = {"question": Q, "candidates": [P * 100] * 500}
    create_app(engine).test_client().post("/api/rank", json=body, environ_overrides=has_left)
    assert len(engine.slices) == 1
    assert engine.slices[0] < 100
