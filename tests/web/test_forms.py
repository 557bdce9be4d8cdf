"""What every form and route gets from the shared mechanisms."""

import ast
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from lxml import html

import lexdb
from lexdb.services.accounts.api_tokens import list_tokens
from lexdb.services.accounts.users import add_first_admin
from lexdb.web.http.wording import in_page_terms
from tests.support.accounts import PASSWORD


def form_at(client, page, action):
    [form] = html.fromstring(client.get(page).text).xpath("//form[starts-with(@action, $a)]", a=action)
    return form.action, dict(form.form_values())


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/api/v1/search?word=dog&min_confidense=0.9", "Did you mean min_confidence?"),
        ("/api/v1/search?word=dog&word=cat", "word: Given more than once"),
        ("/api/v1/jobs/1?verbose=1", "verbose: Unknown parameter"),
        ("/search?word=dog&min_confidense=0.9", "Did you mean min_confidence?"),
        ("/documents?collection=a&collection=b", "collection: Given more than once"),
        ("/jobs?cursor=last", "cursor: Not a whole number"),
    ],
)
def test_no_parameter_is_ignored(tiny_site, path, message):
    reply = tiny_site.client.get(path)
    assert (reply.status_code, message in reply.text) == (422, True)


def test_no_field_of_a_body_is_ignored(tiny_site):
    client = tiny_site.client
    replies = [
        tiny_site.upload({"a.txt": b"A dog."}, colection="pets"),
        tiny_site.upload({"a.txt": b"A dog."}, collection=["pets", "dogs"]),
        client.post("/api/v1/tag", data='{"text": "a", "text": "b"}', content_type="application/json"),
        client.post("/api/v1/tag?method=first-sense", json={"text": "A dog."}),
        client.post("/api/v1/jobs/1/cancel", json={"force": True}),
    ]
    assert [reply.status_code for reply in replies] == [422] * 5
    assert client.get("/api/v1/documents").json["documents"] == []


def test_a_part_with_no_name_is_refused(tiny_site):
    body = b"--x\r\nContent-Disposition: form-data\r\n\r\nA dog.\r\n--x--\r\n"
    reply = tiny_site.client.post(
        "/api/v1/documents", data=body, content_type="multipart/form-data; boundary=x"
    )
    assert (reply.status_code, "A parameter has no name" in reply.text) == (422, True)


def test_a_refused_address_links_to_the_page_without_the_fault(tiny_site):
    page = html.fromstring(tiny_site.client.get("/words/dog?lang=eng&fbclid=1&_external=1").text)
    assert page.xpath("//a[.='Open the page without it']/@href") == ["/words/dog?lang=eng"]


def test_a_mistake_returns_to_its_form_filled_in(tiny_site):
    action, values = form_at(tiny_site.client, "/added-senses", "/added-senses")
    typed = {"lemma": '"<b>', "hypernym": "zorb", "gloss": "a\x01thing"}
    reply = tiny_site.client.post(action, data=values | typed)
    [form] = html.fromstring(reply.text).xpath("//form[.//*[@role='alert']]")
    assert reply.status_code == 400
    assert {name: form.fields[name] for name in typed} == typed | {"gloss": "a thing"}


def test_a_form_sent_twice_acts_once_and_says_so_each_time(tiny_site):
    add_first_admin(tiny_site.workspace, "ada", PASSWORD)
    client = tiny_site.client
    client.post("/login", data={"name": "ada", "password": PASSWORD})
    action, values = form_at(client, "/account", "/account/tokens")

    def send(label):
        other = client.application.test_client()
        name = client.application.config["SESSION_COOKIE_NAME"]
        other.set_cookie(name, client.get_cookie(name).value)
        reply = other.post(action, data=values | {"label": label}, follow_redirects=True)
        return html.fromstring(reply.text).get_element_by_id("new-token").text

    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(send, ["script"] * 3))) == 1
    send("another")
    assert [token.label for token in list_tokens(tiny_site.workspace).items] == ["another", "script"]


def test_a_form_sent_after_the_login_ended_says_that_nothing_was_saved(tiny_site):
    add_first_admin(tiny_site.workspace, "ada", PASSWORD)
    headers = {"Referer": "http://localhost/search?word=dog"}
    reply = tiny_site.client.post("/corrections", data={"none": "1"}, headers=headers, follow_redirects=True)
    assert "nothing was saved" in reply.text
    assert reply.request.args["next"] == "/search?word=dog"


@pytest.mark.parametrize(
    ("message", "worded"),
    [
        (
            "No wordnet is loaded for 'fr'. Try `lexdb load omw --lang fra`. Loaded: wordnet:3.0 (eng).",
            "No wordnet is loaded for 'fr'. An admin can load it under Admin → Resources. "
            "Loaded: wordnet:3.0 (eng).",
        ),
        ("Name one as the text column (--text-column).", "Name one as the text column."),
        (
            "It is in fra, not deu. Leave --lang out.",
            "It is in fra, not deu. Leave the Language field empty.",
        ),
        ("my--name.txt has no text.", "my--name.txt has no text."),
    ],
)
def test_advice_is_put_in_a_pages_terms(message, worded):
    assert in_page_terms(message) == worded


def test_no_message_of_a_service_shows_a_command_on_a_page():
    folder = Path(lexdb.__file__).parent
    texts = [
        node.value
        for package in ("services", "formats", "wsd")
        for path in (folder / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    whole = [text for text in texts if "`lexdb " in text and text.count("`") % 2 == 0]
    assert len(whole) > 5
    assert [text for text in map(in_page_terms, whole) if "`lexdb " in text] == []


def test_text_in_another_language_is_refused_wherever_it_is_typed(client):
    text = "Le gouvernement a décidé de modifier plusieurs règles pour les entreprises du pays."
    replies = [
        client.post("/api/v1/tag", json={"text": text}),
        client.post("/api/v1/compare", json={"text": text}),
        client.post("/api/v1/translate", json={"text": text, "target": "pays"}),
        client.post("/try", data={"text": text}),
        client.get("/methods/compare", query_string={"text": text}),
    ]
    assert [(reply.status_code, "is not in" in reply.text) for reply in replies] == [(400, True)] * 5


@pytest.mark.parametrize("name", ["..", "/a", "a//b", "a/../b", "a/export"])
def test_a_name_that_no_address_can_reach_is_refused(tiny_site, name):
    assert "web address" in tiny_site.upload({"a.txt": b"A dog."}, collection=name).json["message"]


def test_a_mistake_in_a_menu_opens_it_again(tiny_site):
    tiny_site.upload({"a.txt": b"A dog."}, collection="é/1", method="first-sense")
    sent = {"method": "simplified-lesk", "simplified-lesk.window": "wide"}
    for action in ("/collections/retag?name=%C3%A9/1", "/documents/3/retag"):
        page = html.fromstring(tiny_site.client.post(action, data=sent).text)
        [form] = page.xpath("//details[@open]//form[.//*[@role='alert']]")
        assert {name: dict(form.form_values()).get(name) for name in sent} == sent
