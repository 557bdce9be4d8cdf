"""From an upload to an export on the tiny lexicon, so that `make quick` covers the main road."""

import csv
import io
import json

import lxml.html
import pytest

from tests.support.samples import pdf, word_file
from tests.web.conftest import Site

TEXT = "She paid the money into the bank. The dogs chased two mice."
KEYS = {
    "paid": "pay%2:40:00::",
    "money": "money%1:21:00::",
    "bank": "bank%1:17:01::",
    "dogs": "dog%1:05:00::",
    "chased": "chase%2:38:00::",
    "mice": "mouse%1:05:00::",
}
MONEY_BANK = "bank%1:14:00::"


def exported(site, document):
    lines = site.client.get(f"/api/v1/documents/{document}/export").text.splitlines()
    return {tag["text"]: tag["sense_key"] for tag in map(json.loads, lines)}


def hits(site, **query):
    return site.client.get("/api/v1/search", query_string={"collection": "default", **query}).json["total"]


def test_a_document_is_tagged_searched_corrected_and_exported(each_tiny_workspace):
    site = Site(each_tiny_workspace)
    document = site.tagged(TEXT)
    assert exported(site, document) == KEYS
    assert (hits(site, synset="animal.n.01", hyponyms="true"), hits(site, sense_key=MONEY_BANK)) == (2, 0)

    span = {"start": TEXT.index("bank"), "end": TEXT.index("bank") + 4}
    corrections = f"/api/v1/documents/{document}/corrections"
    assert site.client.put(corrections, json=span | {"sense_key": MONEY_BANK}).status_code == 200
    site.client.post(f"/api/v1/documents/{document}/retag", json={"method": "first-sense"})
    site.work()
    assert hits(site, sense_key=MONEY_BANK) == 1
    table = site.client.get("/api/v1/collections/default/export?format=csv").data.decode("utf-8-sig")
    assert {row["text"]: row["sense_key"] for row in csv.DictReader(io.StringIO(table))} == (
        KEYS | {"bank": MONEY_BANK}
    )

    assert site.client.delete(corrections, query_string=span).status_code == 200
    assert exported(site, document) == KEYS


def test_each_kind_of_file_gives_the_same_tags(tiny_site):
    files = {
        "a.docx": word_file([TEXT]),
        "a.pdf": pdf([[TEXT]]),
        "a.html": f"<html><body><p>{TEXT}</p></body></html>".encode(),
        "a.csv": f"year,text\n1961,{TEXT}\n".encode(),
    }
    documents = tiny_site.upload(files, method="first-sense").json["documents"]
    tiny_site.work()
    assert [exported(tiny_site, document["id"]) for document in documents] == [KEYS] * len(files)


def test_the_pages_show_what_is_stored(tiny_site):
    document = tiny_site.tagged(TEXT)
    expected = {
        "/": "lexdb",
        f"/documents/{document}": "chased",
        "/documents?collection=default": "notes.txt",
        "/jobs": "notes.txt",
        "/search?collection=default&synset=animal.n.01&hyponyms=true": "mice",
        "/words/bank": "keeps and lends money",
        "/roget/heads/3": "loan",
    }
    for url, words in expected.items():
        reply = tiny_site.client.get(url, follow_redirects=True)
        assert reply.status_code == 200, url
        assert words in lxml.html.fromstring(reply.text).text_content(), url


@pytest.mark.parametrize("method", ["neural", "naive-bayes"])
def test_context_chooses_the_sense(tiny_site, method):
    body = {"text": "The bank lends money.", "target": "bank", "method": method}
    assert [tag["sense_key"] for tag in tiny_site.client.post("/api/v1/tag", json=body).json["tags"]] == [
        MONEY_BANK
    ]


def test_the_command_tags_its_input(tiny_settings, run_cli):
    result = run_cli("tag", "--method", "first-sense", input=TEXT, settings=tiny_settings)
    assert {tag["text"]: tag["sense_key"] for tag in map(json.loads, result.stdout.splitlines())} == KEYS
