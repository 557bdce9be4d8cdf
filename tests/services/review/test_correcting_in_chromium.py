"""Chromium against the application, served from this process."""

import pytest
from playwright.sync_api import expect

from lexdb.web.app import create_app
from tests.support.processes import served_here

expect.set_options(timeout=60_000)

TEXT = "🦓 The bank lent money. A zorblax met the fire chief. Another bank failed."
FIRM = "bank%1:14:00::"


@pytest.fixture
def url(editor):
    with served_here(create_app(editor.workspace)) as url:
        yield url


def select(page, text):
    page.locator(".passage").get_by_text(text, exact=True).first.click()
    settle(page)


def settle(page):
    expect(page.locator("[aria-busy]")).to_have_count(0)


def test_correcting_in_the_reader(page, url, editor):
    document = editor.add(TEXT)
    page.goto(url + document.removeprefix("/api/v1"))
    panel = page.locator(".panel")
    select(page, "bank")
    page.keyboard.press("1")
    expect(panel.locator(".gloss")).to_contain_text("financial institution")
    expect(page.locator(".passage .corrected")).to_have_text(["bank"])
    page.keyboard.press("u")
    expect(panel.locator(".gloss")).to_contain_text("sloping land")

    editor.put(document, "bank", None)  # someone else, meanwhile
    page.get_by_role("button", name="Confirm").click()
    expect(panel.get_by_role("alert")).to_contain_text("since you saw it")
    expect(panel).to_contain_text("No sense fits")
    assert editor.tags(document)[0]["text"] != "bank"

    select(page, "zorblax")
    page.keyboard.press("/")
    page.keyboard.type("unicorns")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Senses found").get_by_role("button")).to_be_focused()
    page.keyboard.press("Enter")
    expect(panel.locator("h2")).to_have_text("unicorn noun")

    select(page, "money")
    panel.locator(".words").get_by_text("lent").click()
    page.get_by_label("Find the senses of another word").fill("loan")
    page.get_by_label("Senses found").get_by_role("button").first.click()
    expect(page.locator(".passage [aria-current]")).to_have_text(["lent money"])

    select(page, "zorblax")
    page.get_by_role("link", name="Add a sense that is missing").click()
    page.get_by_label("Word or phrase").fill("zorblax")
    page.get_by_label("It is a kind of").fill("alien")
    page.get_by_label("Gloss").fill("a visitor from Zorb")
    page.get_by_role("button", name="Add the sense").click()
    page.get_by_label("outside the Earth").check()
    page.get_by_role("button", name="Add the sense").click()
    page.get_by_role("button", name="Use: a visitor from Zorb").click()
    expect(panel.locator("h2")).to_have_text("zorblax noun")


def test_reviewing_with_one_key_and_correcting_many_lines(page, url, editor):
    document = editor.add(TEXT, method="neural")
    queue = editor.client.get("/api/v1/review?collection=default").json["tags"]
    page.goto(f"{url}/review?collection=default")
    lines = page.locator(".queue .tagged")
    for number, key in enumerate(["Enter", "ArrowDown", "n"]):
        expect(lines.nth(number)).to_be_focused()
        settle(page)
        page.keyboard.press(key)
    expect(lines.nth(3)).to_be_focused()
    assert page.locator("[data-onward]").get_attribute("href").endswith(f"cursor={len(queue) - 2}")
    bases = {tag["start"]: tag["basis"] for tag in editor.tags(document)}
    assert [bases.get(tag["start"]) for tag in queue[:3]] == ["corrected", queue[1]["basis"], None]

    editor.add("One bank shut. The other bank flooded. No bank is safe.", "rivers")
    page.goto(f"{url}/search?collection=rivers&lemma=bank")
    page.get_by_label("Select line 1").check()
    page.get_by_label("Select line 3").check()
    page.get_by_role("button", name="Correct the ticked lines").click()
    page.get_by_role("button", name="Use: a financial institution").click()
    expect(page.get_by_title("Corrected", exact=True)).to_have_count(2)
    assert editor.hits(collection="rivers", sense_key=FIRM) == 2


def test_reviewing_words_with_no_sense(page, url, editor):
    text = "The farmer fed a zorblax. A zorblax ate a quibbet. I listen to a podcast on the train."
    document = editor.add(text, method="neural")
    page.goto(f"{url}/review?collection=default")
    page.get_by_role("link", name="Words with no sense").click()
    groups = page.locator(".queue > li")
    expect(groups.first.locator("h2")).to_contain_text("zorblax")
    groups.first.get_by_text("Add a sense").click()
    groups.first.get_by_label("Gloss").fill("a small farm animal")
    groups.first.get_by_label("It is a kind of").fill("beeste")
    groups.first.get_by_role("button", name="Add it to 2 uses").click()
    expect(groups.first.get_by_role("alert")).to_contain_text("no word or synset")
    groups.first.get_by_label("It is a kind of").fill("animal")
    page.keyboard.press("Enter")
    groups.first.get_by_label("a living organism").check()
    groups.first.get_by_role("button", name="Add it to 2 uses").dblclick()
    expect(page.locator("#messages")).to_contain_text("It went to 2 uses")
    assert editor.tag(document, "zorblax")["gloss"] == "a small farm animal"

    groups.filter(has=page.get_by_role("heading", name="quibbet")).get_by_role(
        "button", name="Ignore"
    ).click()
    expect(page.get_by_role("heading", name="quibbet")).to_have_count(0)
    page.get_by_role("link", name="Ignored").click()
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("link", name="Words with no sense").click()
    expect(page.get_by_role("heading", name="quibbet")).to_be_visible()

    page.goto(url + document.removeprefix("/api/v1"))
    select(page, "podcast")
    page.get_by_role("button", name="Load the supplement").click()
    page.get_by_role("button", name="Re-tag it with neural").click()
    expect(page.locator("#waiting")).to_be_visible()
    editor.work()
    expect(page.locator("#waiting")).to_have_count(0)
    select(page, "podcast")
    expect(page.locator(".panel .gloss")).to_contain_text("[model-written]")
