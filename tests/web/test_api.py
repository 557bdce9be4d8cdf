import json
import re
from urllib.parse import quote

import pytest

from lexdb.services.lexicon.lookup import look_up_sense, look_up_synset, look_up_word
from lexdb.services.tagging.tagger import get_tagger
from lexdb.web.app import create_app
from lexdb.web.http import limits

TEXT = "🙂 She turned the light off.\r\nThe bank raised its rates."


def test_tag_gives_the_shared_record(client, workspace):
    tags = client.post("/api/v1/tag", json={"text": TEXT, "method": "first-sense"}).json["tags"]
    assert tags == [tag.as_json() for tag in get_tagger(workspace, "first-sense").tag(TEXT)]
    assert "bank" in [TEXT[tag["start"] : tag["end"]] for tag in tags]


def test_tag_takes_a_target(client):
    body = {"text": TEXT, "method": "first-sense", "target": "bank", "lang": "en"}
    assert [tag["text"] for tag in client.post("/api/v1/tag", json=body).json["tags"]] == ["bank"]


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ({"json": {}}, 422, "text"),
        ({"json": {"text": 5}}, 422, "text"),
        ({"json": ["a"]}, 422, "Invalid input"),
        ({"json": {"text": "a", "metod": "x"}}, 422, "metod"),
        ({"json": {"text": "a", "method": "guess"}}, 400, "guess"),
        ({"data": "{", "content_type": "application/json"}, 400, "JSON"),
        ({"data": {'{"text": "a"}': ""}}, 415, "Content-Type"),
        ({"json": {"text": "a" * (limits.MAX_TAG_CHARACTERS + 1)}}, 413, "Upload"),
        ({"json": {"text": "a" * limits.MAX_BODY_BYTES}}, 413, "too large"),
    ],
)
def test_a_bad_request_names_its_cause(client, request_, status, cause):
    reply = client.post("/api/v1/tag", **request_)
    assert reply.status_code == status
    assert cause in reply.json["message"]


@pytest.mark.parametrize(
    "path",
    [
        "nothing",
        "jobs/7",
        f"jobs/{10**30}",
        f"documents/{10**30}/text",
        "synsets/0-n",
        "senses/x",
        "words/%00",
    ],
)
def test_what_is_missing_is_a_json_404(client, path):
    reply = client.get(f"/api/v1/{path}")
    assert reply.status_code == 404
    assert reply.json["message"]


def test_look_ups_give_the_services_whole_records(client, workspace):
    assert client.get("/api/v1/words/Mice?lang=en").json == look_up_word(workspace, "Mice").as_json()
    assert client.get("/api/v1/synsets/dog.n.01").json == look_up_synset(workspace, "dog.n.01").as_json()
    for key in ("teach%2:32:00::", "24/7%1:28:00::"):
        reply = client.get(f"/api/v1/senses/{quote(key, safe='')}").json
        assert reply == look_up_sense(workspace, key).as_json()
        assert reply["sense_key"] == key


def test_a_document_from_upload_to_deletion(site):
    get = site.client.get
    reply = site.upload(
        {"né “1”.txt": TEXT.encode(), "empty.txt": b""}, collection="a/b", method="first-sense"
    )
    assert reply.status_code == 202
    assert [file["name"] for file in reply.json["rejected"]] == ["empty.txt"]
    job = f"/api/v1/jobs/{reply.json['job']['id']}"
    document = f"/api/v1/documents/{reply.json['documents'][0]['id']}"
    assert get(job).json["state"] == "queued"
    assert get(f"{document}/export").status_code == 409

    site.work()
    assert [get(job).json[name] for name in ("state", "total", "done", "failed")] == ["done", 1, 1, 0]
    assert get(f"{document}/text").data == get(f"{document}/original").data == TEXT.encode()
    export = get(f"{document}/export?format=jsonl")
    tags = [json.loads(line) for line in export.text.splitlines()]
    assert len(tags) == get(document).json["tags"] > 0
    assert all(TEXT[tag["start"] : tag["end"]] == tag["text"] for tag in tags)
    assert quote("né “1”.txt.jsonl") in export.headers["Content-Disposition"]
    assert get("/api/v1/collections/a%2Fb/export").text == export.text
    assert len(get(f"{document}/export?format=csv").text.splitlines()) == len(tags) + 1

    again = site.client.post(f"{document}/retag").json["job"]["id"]
    assert site.client.post(f"/api/v1/jobs/{again}/cancel").json["state"] == "cancelled"
    assert site.client.post(f"/api/v1/jobs/{again}/retry").status_code == 202
    assert site.client.delete(document).status_code == 204
    assert get(document).status_code == 404


def test_many_files_and_a_large_one_arrive_intact(site):
    files = {f"{number}.txt": f"Text {number}.".encode() for number in range(1100)}
    files |= {"large.txt": b"word " * 2_000_000, "last.txt": b"The end."}
    ids = {file["name"]: file["id"] for file in site.upload(files).json["documents"]}
    assert ids.keys() == files.keys()
    for name in ("0.txt", "1099.txt", "large.txt", "last.txt"):
        assert site.client.get(f"/api/v1/documents/{ids[name]}/original").data == files[name]

    first = site.client.get("/api/v1/documents?limit=1000").json
    second = site.client.get(f"/api/v1/documents?limit=1000&cursor={first['next']}").json
    assert {document["name"] for document in first["documents"] + second["documents"]} == files.keys()
    assert second["next"] is None


def test_an_upload_past_the_limit_is_refused_unread(client):
    length = {"CONTENT_LENGTH": str(limits.MAX_REQUEST_BYTES + 1)}
    reply = client.post(
        "/api/v1/documents", content_type="multipart/form-data; boundary=x", environ_overrides=length
    )
    assert reply.status_code == 413
    assert f"{limits.MAX_FILES:,} files" in reply.json["message"]


def test_before_set_up_only_the_progress_page_answers(empty_workspace):
    client = create_app(empty_workspace).test_client()
    assert client.get("/healthz").status_code == 503
    assert "lexdb setup" in client.post("/api/v1/tag", json={"text": "a"}).json["message"]
    assert "Setting up" in client.get("/documents", follow_redirects=True).text


@pytest.mark.filterwarnings("error::UserWarning")
def test_openapi_describes_every_route_and_reply(client):
    spec = client.get("/api/v1/openapi.json").json
    routes = {
        re.sub(r"<\w+:(\w+)>", r"{\1}", rule.rule)
        for rule in client.application.url_map.iter_rules()
        if rule.rule.startswith("/api/") and rule.endpoint != "openapi.spec"
    }
    assert spec["paths"].keys() == routes | {"/healthz"}
    for path, operations in spec["paths"].items():
        for operation in operations.values():
            for status, reply in operation["responses"].items():
                if status != "204":
                    assert all(media["schema"] for media in reply["content"].values()), (path, status)
    for name in re.findall(r"#/components/schemas/(\w+)", json.dumps(spec)):
        assert name in spec["components"]["schemas"]
