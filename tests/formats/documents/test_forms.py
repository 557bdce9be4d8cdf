"""Choosing a language, a method, its options and a text column over HTTP, and on the command line."""

import io
import json

import lxml.html
import pytest
from click.testing import CliRunner

from lexdb.cli import submit, tag
from lexdb.web.app import create_app
from lexdb.wsd.registry import METHODS
from tests.support.samples import SENTENCES, pdf, zipped

TABLE = b"question,answer\nWas the bank open?,The geese were hissing."
FRAGMENT = {"X-Fragment": "1"}


@pytest.fixture(scope="module")
def client(workspace):
    return create_app(workspace).test_client()


def test_the_api_takes_archives_and_every_choice(fresh_workspace):
    client = create_app(fresh_workspace).test_client()

    def upload(**form):
        files = {"tiny.zip": b"PK\x03\x04", "a.zip": zipped({"t.csv": TABLE}), "d/.DS_Store": b"x"}
        parts = [(io.BytesIO(content), name) for name, content in files.items()]
        return client.post("/api/v1/documents", data={"file": parts, "method": "corpus-lesk", **form}).json

    reply = upload(option="window=5", lang="en", text_column="answer")
    assert [document["name"] for document in reply["documents"]] == ["a.zip/t (row 1).csv"]
    assert [(file["name"], "damaged" in file["reason"]) for file in reply["rejected"]] == [("tiny.zip", True)]
    assert reply["job"]["parameters"]["options"]["window"] == 5
    assert "'question', 'answer'" in upload()["rejected"][1]["reason"]
    assert "window must be" in upload(option="window=0")["message"]
    assert "NAME=VALUE" in upload(option="window")["message"]
    assert "No wordnet" in upload(lang="fi")["message"]


def test_tagging_checks_options(client):
    request = {"text": "Geese hiss.", "method": "first-sense", "options": {"window": 3}}
    assert "no option 'window'" in client.post("/api/v1/tag", json=request).json["message"]


def test_the_forms_offer_every_method_with_defaults_that_it_takes(client):
    for form in lxml.html.fromstring(client.get("/").text).xpath("//form[.//select[@name='method']]"):
        for info in METHODS.values():
            [option] = form.xpath(f".//option[@value='{info.name}']")
            assert option.getparent().get("label").lower() == info.family
            shown = {each.name: form.fields[f"{info.name}.{each.name}"] for each in info.options}
            assert info.parse_options(shown) == info.parse_options({})


def test_the_home_page_uses_only_the_chosen_methods_options(client):
    form = {"text": "Geese hiss.", "corpus-lesk.window": "0"}
    assert (
        "by first-sense" in client.post("/try", data={**form, "method": "first-sense"}, headers=FRAGMENT).text
    )
    assert "window must be" in client.post("/try", data={**form, "method": "corpus-lesk"}).text


def test_the_commands_read_the_same_documents(fresh_workspace, monkeypatch, tmp_path):
    folder = tmp_path / "texts"
    folder.mkdir()
    (folder / "a.zip").write_bytes(zipped({"t.csv": TABLE, "b.pdf": pdf([SENTENCES]), "empty.txt": ""}))
    monkeypatch.chdir(tmp_path)
    results = []
    for module in (tag, submit):
        monkeypatch.setattr(module, "ready_workspace", lambda: fresh_workspace)
        arguments = ["texts", "--method", "first-sense", "--text-column", "answer"]
        results.append(CliRunner().invoke(module.command, arguments))
        assert results[-1].exit_code == 1
        assert "texts/a.zip/empty.txt: The file is empty." in results[-1].stderr
    tags = [json.loads(line) for line in results[0].stdout.splitlines()]
    assert (tags[0]["document"], tags[0]["lemma"]) == ("texts/a.zip/t (row 1).csv", "goose")
    assert tags[-1]["document"] == "texts/a.zip/b.pdf"
    assert "0 of 2" in results[1].stderr
