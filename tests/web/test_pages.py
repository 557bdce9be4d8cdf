import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

import lexdb.web
from lexdb.services.tagging.tagger import get_tagger
from lexdb.text.passages import split_passages
from lexdb.web.http.limits import MAX_PASTE_CHARACTERS
from lexdb.web.pages.marking import mark

MARKUP = "<script>alert(1)</script>"


def parsed(reply, status=200):
    assert reply.status_code == status
    return html.fromstring(reply.text)


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(["bank", "turned", "it", "off", "🙂", "e\u0301", "שלום", " ", "\n", ".", "'s"]))
)
def test_marking_covers_a_passage_exactly(workspace, words):
    tagger = get_tagger(workspace, "first-sense")
    for passage in split_passages(" ".join(words)):
        tags = tagger.read_passages([passage])[0].tags
        pieces = list(mark(passage, tags))
        assert "".join(piece.text for piece in pieces) == passage.text
        assert {piece.at for piece in pieces if piece.tag} == {tag.start for tag in tags}


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_wrapped_prose_is_shown_in_paragraphs_and_verse_in_lines(workspace, end):
    prose = ["The miller walked along the river until he came to the credit", "card office, and went in."]
    verse = end.join(["", "", "The wheel goes round,", "the stream runs on."])
    [passage] = split_passages(end.join(prose) + verse)
    pieces = list(mark(passage, get_tagger(workspace).read_passages([passage])[0].tags))
    assert "".join(piece.text for piece in pieces) == " ".join(prose) + verse
    assert next(piece.at for piece in pieces if piece.text == "stream") == passage.text.index("stream")


@pytest.mark.parametrize("opening", ["- ", "2. ", "Dr Lee: ", "[00:12] ", "Then "])
def test_list_items_and_turns_of_speech_keep_their_lines(opening):
    text = f"{opening}the miller walked along the river until he came to the old mill.\n" * 3
    [passage] = split_passages(text)
    assert "".join(piece.text for piece in mark(passage, [])) == text


def test_templates_have_no_inline_code_or_outside_address():
    templates = list((Path(lexdb.web.__file__).parent / "templates").rglob("*.html"))
    assert templates
    banned = re.compile(r"""\sstyle=|<style|\son[a-z]+=|<script(?![^>]*\ssrc=)|src=["']?(https?:)?//""")
    assert [path.name for path in templates if banned.search(path.read_text(encoding="utf-8"))] == []


def test_users_text_stays_text_on_every_page(site):
    text = f"{MARKUP} The  bank &amp; {{{{ 1 }}}}.\n"
    files = {f"{MARKUP}.txt": text.encode()}
    reader = site.upload(files, "/documents", collection=MARKUP, method="first-sense").location
    site.work()
    searches = ("/search?word=bank", "/search?word=bank&order=hits", "/profile")
    for path in ("/documents", reader, "/jobs", "/jobs/1", f"/lexicon?q={MARKUP}", *searches):
        page = html.fromstring(site.client.get(path).text)
        assert MARKUP in page.text_content()
        assert page.xpath("//script[not(@src)]") == []
    assert parsed(site.client.get(reader)).find_class("passage")[0].text_content() == text


def test_a_long_document_is_paged_and_a_link_finds_its_word(site):
    text = "The dog slept by the door. " * 400 + "A zebra ran."
    url = f"/documents/{site.tagged(text)}"
    pages, query = [], ""
    while query is not None:
        page = parsed(site.client.get(url + query))
        pages.append(page.find_class("passage")[0].text_content())
        query = next(iter(page.xpath("//a[@rel='next']/@href")), None)
    assert len(pages) > 1
    assert "".join(pages) == text

    page = parsed(site.client.get(f"{url}?at={text.index('zebra') + 2}"))
    assert page.xpath("//*[@data-at][@aria-current]/text()") == ["zebra"]
    assert "equines" in page.find_class("panel")[0].text_content()
    assert site.client.get(f"{url}?page=99").status_code == 404


def test_a_job_page_gives_reasons_and_says_when_no_worker_runs(site):
    reply = site.upload({"a.txt": b"A dog.", "b.txt": b"", "c.bin": bytes(range(256)) * 9}, "/documents")
    page = parsed(site.client.get(reply.location)).text_content()
    assert "The file is empty." in page
    assert "No worker" in page
    site.work()
    [failure] = site.client.get("/api/v1/jobs/1/failures").json["failures"]
    for path in (reply.location, f"/documents/{failure['document_id']}"):
        assert failure["reason"] in parsed(site.client.get(path)).text_content()


def test_pasted_text_is_tagged_without_a_script(client):
    page = parsed(client.post("/try", data={"text": "The zebra.", "method": "first-sense"}))
    assert [word.text for word in page.find_class("tagged")] == ["zebra"]
    reply = client.post("/try", data={"text": "a" * (MAX_PASTE_CHARACTERS + 1)})
    assert "Upload" in parsed(reply, 413).text_content()


@pytest.mark.parametrize(
    ("query", "heading"),
    [("Mice", "Mice"), ("24/7", "24/7"), ("dog.n.01", "dog, domestic dog"), ("bank%1:14:00::", "bank")],
)
def test_the_search_box_takes_words_and_identifiers(client, query, heading):
    page = parsed(client.get("/lexicon", query_string={"q": query}, follow_redirects=True))
    assert page.find(".//h1").text_content().startswith(heading)


@pytest.mark.parametrize("path", ["/", "/documents", "/jobs", "/words/galore", "/synsets/teach.v.01"])
def test_every_link_leads_somewhere(client, path):
    links = {link for *_, link, _ in parsed(client.get(path)).iterlinks() if link.startswith("/")}
    assert [link for link in links if client.get(link, follow_redirects=True).status_code != 200] == []
