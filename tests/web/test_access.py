"""Addresses and names here are only written into a WSGI environment; nothing is sent to them."""

import pytest
from click.testing import CliRunner

from qa_rte import InputError
from qa_rte.cli import main
from qa_rte.web import create_app

ELSEWHERE = "192.0.2.7"
KEY = {"Authorization": "Bearer sesame"}


def status(app, peer="127.0.0.1", **headers):
    client = app.test_client()
    body = {"question": "أين المكتبة؟"}
    return client.post(
        "/api/rewrite", json=body, headers=headers, environ_base={"REMOTE_ADDR": peer}
    ).status_code


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST.:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_loopback_names_are_served(app, host):
    assert status(app, Host=host) == 200


@pytest.mark.parametrize(
    "host", ["other.test", "localhost.other.test", "127.0.0.1.other.test", ELSEWHERE, "["]
)
def test_other_names_are_refused(app, host):
    assert status(app, Host=host) == 403


def test_without_a_key_only_this_machine_is_served(app, engine):
    assert [status(app, peer) for peer in ("::1", "::ffff:127.0.0.1", ELSEWHERE)] == [200, 200, 403]
    assert status(app, ELSEWHERE, **{"X-Forwarded-For": "127.0.0.1"}) == 403
    opened = create_app(engine, no_api_key=True, allowed_hosts=["Ranker:8000"])
    hosts = [ELSEWHERE, "ranker", "other.test"]
    assert [status(opened, ELSEWHERE, Host=host) for host in hosts] == [200, 200, 403]


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"Origin": "http://localhost"}, 200),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost:3000", "Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "https://proxy.test", "Sec-Fetch-Site": "same-origin"}, 200),
    ],
)
def test_other_sites_cannot_post(app, headers, expected):
    assert status(app, **headers) == expected


def test_the_key(engine, monkeypatch):
    monkeypatch.setenv("QA_RTE_API_KEY", "sesame")
    app = create_app(engine)
    assert status(app, ELSEWHERE, Host="ranker", **KEY) == 200
    assert status(app) == 401
    for wrong in ("Bearer", "Bearer sesam", "Bearer sesame1", "Basic sesame", "sesame", "Bearer é"):
        assert status(app, Authorization=wrong) == 401
    client = app.test_client()
    paths = ["/", "/static/page.js", "/health", "/openapi.json", "/metrics", "/api/measures"]
    assert [client.get(path).status_code for path in paths] == [200, 200, 200, 200, 401, 401]


def test_listed_hosts_hold_even_with_a_key(engine):
    app = create_app(engine, api_key="sesame", allowed_hosts=["ranker"])
    assert [status(app, Host=host, **KEY) for host in ("ranker", "other.test")] == [200, 403]


@pytest.mark.parametrize(
    "options", [{"api_key": ""}, {"api_key": "مفتاح"}, {"api_key": "a", "no_api_key": True}]
)
def test_a_key_that_cannot_work_stops_the_start(engine, options):
    with pytest.raises(InputError, match="API key"):
        create_app(engine, **options)


@pytest.mark.parametrize("host", ["0.0.0.0", "::", ""])
def test_serve_refuses_another_address_without_a_key(host, monkeypatch):
    monkeypatch.setattr("os.environ", {"QA_RTE_API_KEY": ""})
    monkeypatch.setattr("qa_rte.web.server.open_port", lambda *_: pytest.fail("the port was opened"))
    result = CliRunner().invoke(main, ["serve", "--host", host])
    assert result.exit_code == 2
    assert "QA_RTE_API_KEY" in result.output


@pytest.mark.parametrize("path", ["/", "/health", "/nowhere"])
def test_every_reply_carries_the_policy(client, path):
    headers = client.get(path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"
