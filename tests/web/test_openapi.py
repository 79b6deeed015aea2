"""Hold the server to its OpenAPI document."""

import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from qa_rte.web.app import ROUTES


@pytest.fixture(scope="module")
def document(app):
    return app.test_client().get("/openapi.json").json


@pytest.fixture
def check(client, document):
    def ask(method, path, body):
        response = client.open(path, method=method, json=body)
        described = document["paths"][path][method.lower()]["responses"][str(response.status_code)]
        schema = described["content"]["application/json"]["schema"]
        Draft202012Validator(schema | {"components": document["components"]}).validate(response.json)
        return response

    return ask


def test_the_document_is_valid_and_complete(app, document):
    validate(document)
    rules = {rule.rule for rule in app.url_map.iter_rules()}
    assert rules - set(document["paths"]) == {"/", "/openapi.json", "/static/<path:filename>"}


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.path)
def test_examples_and_refusals_are_as_described(check, route):
    assert check(route.method, route.path, route.example).status_code == 200
    if route.body:
        assert check(route.method, route.path, {}).status_code == 422


def test_the_working_of_every_measure_is_described(check, document):
    pairs = {"word": ("سيارة", "حافلة"), "sentence": ("يقرأ الطالب كتابا", "يطالع التلميذ رواية")}
    described = document["components"]["schemas"]["Working"]["properties"]
    for measure in check("GET", "/api/measures", None).json["measures"]:
        if measure["available"]:
            a, b = pairs[measure["level"]]
            body = {"a": a, "b": b, "measure": measure["name"], "level": measure["level"]}
            assert check("POST", "/api/similarity", body).json["working"].keys() <= described.keys()


def test_the_document_follows_the_mount_point(client):
    assert client.get("/openapi.json", base_url="http://localhost/qa").json["servers"] == [{"url": "/qa"}]


def test_schemathesis_finds_nothing(server, tmp_path):
    settings = "[checks.negative_data_rejection]\nexpected-statuses = [400, 413, 422]\n"
    (tmp_path / "schemathesis.toml").write_text(settings)
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"),
        *("--phases", "examples,fuzzing", "--max-examples", "12", "--seed", "1"),
        # A schema cannot say that a question must hold a word.
        *("--exclude-checks", "positive_data_acceptance", "--suppress-health-check", "all"),
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stdout
    assert f"Tested: {len(ROUTES) + 2}" in result.stdout
