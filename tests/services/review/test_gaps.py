"""Words with no sense: stored, marked, reviewed, given a sense or ignored."""

from contextlib import closing

import lxml.html
import pytest

from lexdb.services.install.backup import back_up, restore
from lexdb.services.workspace import Workspace
from tests.services.review.conftest import Editor
from tests.support.run import settings_for

TEXT = (
    "The farmer fed a zorblax. Two zorblaxes chased the dog. The child saw a zorblax. "
    "The dog ate a quibbet. Mr Vantrell saw the cat."
)
ZORBLAX = {"collection": "default", "lemma": "zorblax", "pos": "n", "reason": "unknown"}
SENSE = {"gloss": "a small farm animal", "hypernym": "animal.n.01"}


@pytest.fixture
def tiny(tiny_workspace):
    return Editor(tiny_workspace)


def groups(editor, collection="default", **query):
    reply = editor.client.get("/api/v1/review/untagged", query_string={"collection": collection, **query})
    return reply.json["words"]


def counts(editor, **query):
    """Of the invented words, as the miniature wordnet lacks many others."""
    invented = ("zorblax", "quibbet", "vantrell")
    return [(each["lemma"], each["count"]) for each in groups(editor, **query) if each["lemma"] in invented]


def test_groups_lose_the_uses_that_corrections_cover(each_tiny_workspace):
    editor = Editor(each_tiny_workspace)
    document = editor.add(TEXT)
    assert counts(editor) == [("zorblax", 3), ("quibbet", 1), ("vantrell", 1)]
    assert counts(editor, reason="name") == [("vantrell", 1)]
    lines = groups(editor)[0]["lines"]
    assert (lines[0]["left"], lines[0]["text"], lines[0]["right"]) == ("The farmer fed a ", "zorblax", ".")

    editor.put(document, "a quibbet", None)
    editor.put(document, "zorblaxes", None)
    assert counts(editor) == [("zorblax", 2), ("vantrell", 1)]
    assert {line["text"] for line in groups(editor)[0]["lines"]} == {"zorblax"}
    editor.undo(document, "zorblaxes")
    editor.retag(document)
    assert counts(editor) == [("zorblax", 3), ("vantrell", 1)]

    other = editor.add("The cat bit a zorblax.")
    assert counts(editor)[0] == ("zorblax", 4)
    assert counts(editor, document_id=other.rpartition("/")[2]) == [("zorblax", 1)]
    editor.client.delete(document)
    assert counts(editor) == [("zorblax", 1)]


@pytest.mark.parametrize("at_once", [200, 2])
def test_a_group_becomes_an_added_sense(tiny, monkeypatch, at_once):
    monkeypatch.setattr("lexdb.services.review.gap_senses.USES_AT_ONCE", at_once)
    document = tiny.add(TEXT)
    reply = tiny.client.post("/api/v1/review/untagged/senses", json=ZORBLAX | SENSE).json
    assert (reply["uses"], reply["job_id"] is None) == (3, at_once == 200)
    tiny.work()
    key = reply["sense"]["sense_key"]
    given = [tag["text"] for tag in tiny.tags(document) if tag["sense_key"] == key]
    assert given == ["zorblax", "zorblaxes", "zorblax"]
    assert "zorblax" not in dict(counts(tiny))
    assert tiny.client.post("/api/v1/review/untagged/senses", json=ZORBLAX | SENSE).status_code == 404
    if reply["job_id"]:
        assert "Gave 3 uses" in tiny.client.get(f"/jobs/{reply['job_id']}").text


def test_an_ignored_word_leaves_the_queue_and_gets_no_tag_until_that_is_undone(each_tiny_workspace):
    editor = Editor(each_tiny_workspace)
    document, elsewhere = editor.add(TEXT), editor.add(TEXT, "other")
    words = [{"collection": "default", "lemma": lemma} for lemma in ("Zorblax", "dog")]
    for word in (*words, words[0]):
        assert editor.client.put("/api/v1/ignored-words", json=word).status_code == 200
    assert len(editor.client.get("/api/v1/ignored-words?collection=default").json["words"]) == 2
    for each in (document, elsewhere):
        editor.retag(each)
    assert "zorblax" not in dict(counts(editor))
    assert not editor.tag(document, "dog")
    assert editor.tag(elsewhere, "dog")
    assert ("zorblax", 3) in counts(editor, collection="other")
    panel = editor.client.get(f"{document.removeprefix('/api/v1')}/explanation?at={TEXT.index('dog')}")
    assert "ignores the word" in panel.text

    for word in words:
        assert editor.client.delete("/api/v1/ignored-words", query_string=word).status_code == 204
    assert editor.client.delete("/api/v1/ignored-words", query_string=words[0]).status_code == 404
    assert ("zorblax", 3) in counts(editor)
    editor.retag(document)
    assert editor.tag(document, "dog")


def test_ignoring_a_name_spares_the_common_word(tiny):
    document = tiny.add("Mr Farmer met the farmer.")
    word = {"collection": "default", "lemma": "farmer", "as_name": True}
    tiny.client.put("/api/v1/ignored-words", json=word)
    tiny.retag(document)
    assert [tag["text"] for tag in tiny.tags(document) if tag["lemma"] == "farmer"] == ["farmer"]
    assert "farmer" not in [each["lemma"] for each in groups(tiny)]


def test_the_page_lists_every_group_once_over_its_pages(tiny, monkeypatch):
    monkeypatch.setattr("lexdb.web.pages.gaps._GROUPS_SHOWN", 1)
    tiny.add(TEXT)
    shown, following = [], ["/review/untagged?collection=default"]
    while following:
        page = lxml.html.fromstring(tiny.client.get(following[0]).text)
        shown += page.xpath("//h2/bdi/text()")
        following = page.xpath("//a[@rel='next']/@href")
    assert shown[1:]
    assert shown == [each["lemma"] for each in groups(tiny) if each["reason"] != "name"]
    monkeypatch.undo()
    assert "<bdi>Vantrell</bdi>" in tiny.client.get("/review/untagged?collection=default&names=1").text


def test_a_backup_holds_gaps_and_ignored_words(tiny, tmp_path):
    tiny.add(TEXT)
    tiny.client.put("/api/v1/ignored-words", json={"collection": "default", "lemma": "quibbet"})
    back_up(tiny.workspace, tmp_path / "backup")
    with closing(Workspace(settings_for(tmp_path / "home"))) as restored:
        restore(restored, tmp_path / "backup")
        assert counts(Editor(restored)) == [("zorblax", 3), ("vantrell", 1)]


def test_the_reader_marks_an_unlisted_word_and_offers_its_nearest_senses(editor):
    text = "The senator deleted his tweet after it went viral. Mr Vantrell saw a zorblax."
    address = editor.add(text, method="neural").removeprefix("/api/v1")
    page = lxml.html.fromstring(editor.client.get(f"{address}?at={text.index('tweet')}").text)
    marked = page.xpath("//*[contains(@class, 'passage')]/*[contains(@class, 'unlisted')]/text()")
    assert "tweet" in marked
    assert not {"senator", "Vantrell", "zorblax"} & set(marked)
    panel = page.find_class("panel")[0].text_content()
    assert all(each in panel for each in ("None of the senses", "Nearest senses", "chirping"))
