"""The API against its OpenAPI description. Each test finds new routes by itself."""

import lxml.html
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings, strategies
from openapi_spec_validator import validate
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from lexdb.errors import InputError
from lexdb.services.accounts.api_tokens import create_token
from lexdb.services.accounts.users import add_first_admin
from tests.support.accounts import PASSWORD

SPEC = "/api/v1/openapi.json"
CASES = 12  # for each operation, of valid requests and of invalid ones
CHECKS = [
    schemathesis.checks.not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
# Generated names find nothing, so some requests use these and get past the 404.
EXISTING = {"job_id": 1, "name": "default"}
# One object, which may hold lists of its own parts; or the few best completions.
WHOLE_ANSWERS = ("}", "/compare", "/roget", "/complete")


@pytest.fixture(scope="module")
def spec(client):
    return client.get(SPEC).json


def operations(spec):
    return [(path, method, each) for path, item in spec["paths"].items() for method, each in item.items()]


def fields(spec, content):
    schema = next(iter(content.values()), {}).get("schema", {})
    name = schema.get("$ref", "").rpartition("/")[2]
    return spec["components"]["schemas"].get(name, schema).get("properties", {})


def test_the_description_is_valid_and_says_who_may_call(spec):
    validate(spec)
    for path, _, operation in operations(spec):
        is_protected = {"token": []} in operation["security"] and "401" in operation["responses"]
        assert is_protected == (path != "/healthz"), path
    assert spec["paths"]["/api/v1/documents"]["post"]["x-role"] == "editor"


def test_every_list_pages_by_cursor(spec):
    lists = set()
    for path, method, operation in operations(spec):
        reply = fields(spec, operation["responses"].get("200", {}).get("content", {}))
        is_list = any("$ref" in field.get("items", {}) for field in reply.values())
        if method == "get" and is_list and not path.endswith(WHOLE_ANSWERS):
            lists.add(path)
            assert "next" in reply, path
            assert {"cursor", "limit"} <= {each["name"] for each in operation["parameters"]}, path
    assert {"/api/v1/jobs", "/api/v1/resources"} <= lists


def test_pages_of_a_list_in_memory_join_up(client):
    whole = client.get("/api/v1/resources").json
    first = client.get("/api/v1/resources?limit=2").json
    rest = client.get(f"/api/v1/resources?cursor={first['next']}").json
    assert len(first["resources"]) == 2
    assert (first["resources"] + rest["resources"], rest["next"]) == (whole["resources"], None)


def test_the_page_shows_every_operation_and_object(client, spec):
    page = lxml.html.fromstring(client.get("/docs").text)
    ids = set(page.xpath("//@id"))
    assert ids >= {operation["operationId"] for _, _, operation in operations(spec)}
    assert ids >= {link[1:] for link in page.xpath("//a/@href") if link.startswith("#")} >= {"schema-Tag"}
    assert not page.xpath("//style | //@style | //script[not(starts-with(@src, '/static/'))]")


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("documents?collection=a%00", None, 400),
        (f"documents?job_id={10**30}", None, 200),
        (f"jobs?cursor={10**30}", None, 400),
        (f"jobs/{2**31}", None, 404),
        ("jobs/" + "9" * 5000, None, 404),
        ("tag", r'{"text": "a \ud800"}', 400),
        ("tag", r'{"\ud800": 1}', 400),
        ("tag", r'{"text": "a", "lang": "\u0000"}', 400),
        ("tag", '{"text": "a", "min_confidence": 1' + "0" * 400 + "}", 400),
        ("tag", "[" * 100_000, 400),
    ],
    ids=lambda value: str(value)[:30],
)
def test_values_that_no_database_takes_get_an_answer(client, path, body, status):
    options = {"method": "POST", "data": body, "content_type": "application/json"} if body else {}
    assert client.open(f"/api/v1/{path}", **options).status_code == status


def refuse_to_build(*_):
    raise InputError("This would take too long.")


def test_generated_requests_get_documented_replies_and_no_500(site, spec, monkeypatch):
    """No worker runs, the method is pinned, and a request that would build a model is refused."""
    existing = EXISTING | {"document_id": site.tagged("She paid the money into the bank.")}
    monkeypatch.setattr("lexdb.services.resources.models.ModelCache.model", refuse_to_build)
    monkeypatch.setattr("lexdb.services.resources.thesaurus._linked", refuse_to_build)
    schema = schemathesis.openapi.from_dict(spec)
    schema.config.generation.update(with_security_parameters=False)
    schema.app = site.client.application
    add_first_admin(site.workspace, "admin", PASSWORD)
    headers = {"Authorization": f"Bearer {create_token(site.workspace, 'admin', 'test')}"}
    statuses, failures = set(), {}

    def exercise(operation, pinned, mode):
        @settings(max_examples=CASES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(operation.as_strategy(generation_mode=mode), strategies.booleans())
        def run(case, exists):
            if isinstance(case.body, dict):
                case.body.update(pinned)
            elif pinned and not case.body:  # it would get the default method
                return
            if "method" in case.query:
                case.query["method"] = "first-sense"
            if exists:
                case.path_parameters.update({k: v for k, v in existing.items() if k in case.path_parameters})
            try:
                statuses.add(case.call_and_validate(headers=headers, checks=CHECKS).status_code)
            except FailureGroup as failure:  # gathered, so that one run reports every operation
                failures[operation.label] = failure.message

        run()

    for path, method, described in sorted(operations(spec), key=lambda each: each[1] == "delete"):
        body = fields(spec, described.get("requestBody", {}).get("content", {}))
        pinned = {
            name: ["first-sense"] if "items" in body[name] else "first-sense"
            for name in body.keys() & {"method", "methods"}
        }
        exercise(schema[path][method], pinned, schemathesis.GenerationMode.POSITIVE)
        if "422" in described["responses"]:
            exercise(schema[path][method], pinned, schemathesis.GenerationMode.NEGATIVE)
    assert not failures, "\n".join(failures.values())
    assert statuses >= {200, 202, 204, 404, 422}
    assert not statuses & {401, 403}
