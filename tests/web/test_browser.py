"""Chromium against a real `lexdb serve` and its worker."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lexdb.services.install.setup_record import recording
from lexdb.types import no_progress
from lexdb.web.app import create_app
from tests.support.processes import served_here

expect.set_options(timeout=60_000)


@pytest.fixture(autouse=True)
def no_policy_violation(page):
    messages = []
    page.on("console", lambda message: messages.append(message.text))
    yield
    assert [message for message in messages if "Content Security Policy" in message] == []


def upload(page, server, name, text):
    page.goto(f"{server.url}/documents")
    page.set_input_files("[type=file]", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})
    page.get_by_role("button", name="Upload and tag").click()
    expect(page.locator(".passage")).to_be_visible()


def word(page, text):
    return page.locator(".passage").get_by_text(text, exact=True)


def test_upload_read_select_and_reach_the_hypernym(page, server):
    upload(page, server, "zoo.txt", "🦓🦓 At dawn the zebra drank from the river.")
    word(page, "zebra").click()
    expect(page.locator(".panel")).to_contain_text("striped African equines")

    page.get_by_role("link", name="Open in the lexicon").click()
    page.locator("#hypernym").get_by_role("link", name="equine").click()
    expect(page.locator("h1")).to_contain_text("equine, equid")

    page.go_back()
    page.go_back()
    expect(word(page, "zebra")).to_have_attribute("aria-current", "true")
    page.get_by_text("Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="JSON Lines").click()
    tags = map(json.loads, Path(download.value.path()).read_text(encoding="utf-8").splitlines())
    assert (15, "zebra") in [(tag["start"], tag["text"]) for tag in tags]


def test_the_keyboard_reaches_split_multiwords_and_untagged_words(page, server):
    upload(page, server, "keys.txt", "She turned the light off.")
    page.get_by_role("link", name="Review").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    selected = page.locator(".passage [aria-current]")
    expect(selected).to_have_text(["turned", "off"])
    expect(page.locator(".panel h2")).to_contain_text("turn off")

    page.keyboard.press("ArrowRight")
    expect(selected).to_have_text(["light"])
    page.keyboard.press("Shift+ArrowLeft")
    expect(selected).to_have_text(["the"])
    expect(page.locator(".panel")).to_contain_text("Not tagged")


def test_typed_text_is_tagged_and_explained_at_once(page, server):
    page.goto(server.url)
    page.get_by_label("Text to tag").fill("\n🙂 First line.\nHe deposited money at the bank.")
    word(page, "money").wait_for()
    word(page, "bank").click()
    expect(page.locator(".panel h2")).to_have_text("bank noun")
    expect(page.locator(".panel")).to_contain_text("Alternatives")
    expect(page.get_by_label("Clues")).to_be_visible()


def test_dropped_files_become_a_job_with_live_progress(page, server):
    page.goto(server.url)
    files = page.evaluate_handle(
        """() => {
            const held = new DataTransfer();
            for (const name of ["cat", "dog"]) held.items.add(new File([`A ${name} sat.`], `${name}.txt`));
            return held;
        }"""
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": files})
    page.get_by_role("button", name="Upload and tag").click()
    expect(page).to_have_url(re.compile(r"/jobs/\d+"))
    expect(page.locator("#job")).to_contain_text("2 of 2 documents tagged")


def test_pages_fit_a_phone(page, server):
    page.set_viewport_size({"width": 360, "height": 700})
    upload(page, server, f"{'long' * 30}.txt", f"A heron waited. {'x' * 200}")
    word(page, "heron").click()
    expect(page.get_by_role("link", name="Open in the lexicon")).to_be_in_viewport()
    page.get_by_role("button", name="Close").click()
    expect(page.locator(".panel")).to_be_hidden()
    for path in (page.url, "/", "/documents", "/jobs", "/jobs/1", "/words/bank", "/synsets/08420278-n"):
        page.goto(path if path.startswith("http") else server.url + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path


def test_the_page_follows_set_up(page, empty_workspace):
    with (
        served_here(create_app(empty_workspace)) as url,
        recording(empty_workspace.settings.home, no_progress) as report,
    ):
        report("Loading WordNet", 1, 4)
        page.goto(url)
        expect(page.locator("#setup")).to_contain_text("25%")
        report("Loading SemCor", 1, 2)
        expect(page.locator("#setup")).to_contain_text("Loading SemCor50%")
