"""Chromium, used in haste and with mistakes, against the tiny installation served from this process."""

import re

import pytest
from playwright.sync_api import expect

from lexdb.services.accounts.api_tokens import list_tokens
from lexdb.services.accounts.users import add_first_admin
from tests.services.review.conftest import Editor
from tests.support.accounts import PASSWORD
from tests.support.processes import served_here

expect.set_options(timeout=60_000)

TEXT = "The dog saw a mouse. The farmer paid the bank. "
LONG_TEXT = TEXT * 200


@pytest.fixture
def editor(tiny_workspace):
    return Editor(tiny_workspace)


@pytest.fixture
def visit(page, editor):
    with served_here(editor.client.application) as url:
        yield lambda path: page.goto(f"{url}{path.removeprefix('/api/v1')}")


def word(page, text):
    return page.locator(".passage").get_by_text(text, exact=True).first


def button(page, name):
    return page.get_by_role("button", name=name)


def select(page, text):
    word(page, text).click()
    expect(page.locator(".panel h2")).to_contain_text(text)


def log(editor, document):
    found = editor.client.get(f"{document}/corrections").json["corrections"]
    return [(each["text"], "undone" if each["undoes"] else each["checked"]) for each in reversed(found)]


def test_keys_do_nothing_in_a_field_or_with_the_panel_closed(page, visit, editor):
    document = editor.add(LONG_TEXT)
    visit(document)
    select(page, "bank")
    page.keyboard.press("Escape")
    page.keyboard.press("n")
    select(page, "mouse")
    box = page.get_by_role("spinbutton", name="Page").first
    for digit in "12":
        box.select_text()
        page.keyboard.press(digit)
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"\?page=2$"))
    assert log(editor, document) == []


def test_a_double_click_confirms_once_and_undoes_once(page, visit, editor):
    document = editor.add(TEXT)
    visit(document)
    select(page, "bank")
    for pressed, then in (("Confirm", "Undo"), ("Undo", "Confirm")):
        button(page, pressed).hover()
        for count in (1, 2):  # the second half comes after the panel is redrawn
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            expect(button(page, then)).to_be_visible()
    select(page, "dog")
    assert log(editor, document) == [("bank", "confirmed"), ("bank", "undone")]


def test_keys_pressed_while_the_panel_loads_take_effect_in_order(page, visit, editor):
    document = editor.add(TEXT)
    visit(document)
    held = []
    page.route("**/explanation*", lambda route: held.append(route), times=1)
    word(page, "dog").click()
    for key in ("c", "ArrowRight", "ArrowRight", "n"):
        page.keyboard.press(key)
    held[0].continue_()
    expect(page.locator(".passage .corrected")).to_have_text(["dog", "mouse"])
    assert log(editor, document) == [("dog", "confirmed"), ("mouse", "no-sense")]


def test_a_sense_is_added_for_the_ticked_words_and_its_gloss_edited(page, visit, editor):
    visit(editor.add("The farmer saw a river horse today."))
    select(page, "horse")
    page.locator(".words").get_by_text("river").click()
    page.get_by_role("link", name="Add a sense that is missing").click()
    expect(page.get_by_label("Word or phrase")).to_have_value("river horse")
    page.get_by_label("It is a kind of").fill("beest")
    page.get_by_label("Gloss").fill("a hippo")
    button(page, "Add the sense").click()
    expect(page.get_by_label("It is a kind of")).to_be_focused()
    page.get_by_label("It is a kind of").fill("animal")
    button(page, "Add the sense").dblclick()
    expect(page.get_by_role("status")).to_contain_text("Added the sense river_horse")
    button(page, "Use: a hippo").click()
    expect(page.locator(".passage .corrected")).to_have_text(["river horse"])

    visit("/added-senses")
    page.get_by_text("Edit", exact=True).click()
    page.get_by_label("New wording").fill("a hippopotamus")
    button(page, "Save").click()
    expect(page.locator("td p")).to_have_text("a hippopotamus")


def test_retagging_and_editing_metadata_keep_the_page(page, visit, editor):
    document = editor.add(LONG_TEXT, method="simplified-lesk", option="window=7")
    visit(f"{document}?page=2")
    page.get_by_text("Add metadata").click()
    page.get_by_label("Value of field 1").fill("1961")
    button(page, "Save the metadata").click()
    expect(page.get_by_role("alert")).to_contain_text("has no name")
    page.get_by_label("Name of field 1").fill("year")
    button(page, "Save the metadata").click()
    expect(page.get_by_label("Metadata", exact=True)).to_have_text("year1961")

    page.get_by_text("Re-tag", exact=True).click()
    button(page, "Tag again").click()
    expect(page.locator("#waiting")).to_be_visible()
    expect(page).to_have_url(re.compile(r"\?page=2$"))
    job = editor.client.get("/api/v1/jobs").json["jobs"][0]
    assert job["parameters"]["options"]["window"] == 7
    assert editor.client.get(document).json["metadata"] == {"year": "1961"}


def test_translations_tags_the_corpus_that_is_chosen(page, visit, editor):
    visit("/translations?synset=08420278-n")
    expect(page.locator("h1")).to_have_text("Translations of depository financial institution, bank")
    [other] = page.locator("select[name=corpus]").select_option(index=1)
    button(page, f"Tag the English side of {other}").click()
    expect(page.locator("#job")).to_be_visible()
    assert [job["parameters"]["corpus"] for job in editor.client.get("/api/v1/jobs").json["jobs"]] == [other]


def test_a_job_page_keeps_a_slow_click_shows_a_lost_server_and_links_to_its_retry(page, visit, editor):
    editor.upload({"a.txt": b"A dog.", "b.txt": b"A cat."}, method="first-sense")
    visit("/jobs/1")
    page.route("**/jobs/1", lambda route: route.abort())
    expect(page.locator("#outage")).to_contain_text("does not answer")
    page.unroute("**/jobs/1")
    expect(page.locator("#outage")).to_have_count(0)

    button(page, "Cancel").hover()
    page.mouse.down()
    editor.client.delete("/api/v1/documents/3")
    expect(page.locator("#job")).to_contain_text("1 failed")
    page.mouse.up()
    expect(page.get_by_role("status")).to_have_text("Job 1 is cancelled.")
    button(page, "Retry what is left").dblclick()
    expect(page.get_by_role("status")).to_have_text("Job 1 is retried as job 2.")
    visit("/jobs/1")
    expect(page.get_by_role("link", name="Retried as job 2")).to_be_visible()
    expect(button(page, "Retry")).to_have_count(0)

    visit("/documents/4")
    editor.client.delete("/api/v1/collections/default")
    expect(page.get_by_role("alert")).to_contain_text("may have been deleted")
    visit("/jobs/1")
    expect(page.locator("#job")).to_contain_text("default (deleted)")


def test_a_half_tagged_collection_says_so_before_the_download_and_fits_a_phone(page, visit, editor):
    name = "long" * 50
    editor.put(editor.add(TEXT, name), "bank", None)
    editor.upload({"b.txt": b"A cat."}, collection=name)
    page.set_viewport_size({"width": 360, "height": 700})
    for path in ("/documents/3", "/jobs/1", "/collections", "/induction", f"/documents?collection={name}"):
        visit(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
    page.get_by_text("Export", exact=True).click()
    expect(page.get_by_text("1 of 2 documents has no tags, and will be left out.")).to_be_visible()
    with page.expect_download() as download:
        button(page, "Save the checked tags").click()
    [line] = download.value.path().read_text().splitlines()
    assert '"checked": "no-sense"' in line


def test_mistakes_return_to_their_forms(page, visit, editor):
    visit("/methods/evaluate")
    page.get_by_text("Settings").click()
    page.get_by_role("checkbox", name="svm").uncheck()
    page.get_by_role("textbox", name="Options").fill("knn.k=many")
    button(page, "Evaluate").click()
    expect(page.get_by_role("textbox", name="Options")).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_role("textbox", name="Options")).to_have_value("knn.k=many")
    expect(page.get_by_role("checkbox", name="svm")).not_to_be_checked()

    visit("/induction")
    page.get_by_role("textbox", name="Word").fill("two words")
    button(page, "Find senses").click()
    expect(page.locator("form").get_by_role("alert")).to_contain_text("Give one word")
    page.get_by_role("textbox", name="Word").fill("bank")
    button(page, "Find senses").dblclick()
    expect(page.locator("#job")).to_be_visible()
    assert len(editor.client.get("/api/v1/jobs").json["jobs"]) == 1


def test_a_clash_in_a_concordance_correction_returns_to_its_lines(page, visit, editor):
    document = editor.add(TEXT * 2)
    visit("/search?collection=default&lemma=bank")
    for number in (1, 2):
        page.get_by_label(f"Select line {number}").check()
    button(page, "Correct the ticked lines").click()
    page.get_by_role("checkbox").last.uncheck()
    editor.put(document, "bank", "bank%1:17:01::")
    button(page, "Use: an institution").click()
    expect(page.get_by_role("alert")).to_contain_text("since you saw it")
    button(page, "Use: an institution").click()
    expect(page.get_by_role("status")).to_contain_text("Corrected 1 line to bank: an institution")


def test_a_reload_makes_no_second_token(page, visit, editor):
    add_first_admin(editor.workspace, "ada", PASSWORD)
    visit("/account")
    page.locator("[name=name]").fill("ada")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("What is it for?").fill("script")
    button(page, "Make a token").dblclick()
    expect(page.locator("#new-token")).to_contain_text("lexdb_")
    page.reload()
    assert len(list_tokens(editor.workspace).items) == 1
