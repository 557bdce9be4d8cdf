"""The whole flow, against the application served from this process."""

import pytest
from playwright.sync_api import expect

from tests.support.accounts import PASSWORD
from tests.support.annotating import FIRM, SHORE
from tests.support.processes import served_here

expect.set_options(timeout=60_000)

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def url(project):
    with served_here(project.client.application) as url:
        yield url


def log_in(page, url, name):
    page.goto(f"{url}/samples")
    page.locator("[name=name]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    press(page, "Enter")


def press(page, *keys):
    """The last key leads to another page."""
    with page.expect_navigation():
        for key in keys:
            page.keyboard.press(key)


def click(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role("main").get_by_role(role, name=name).first.click()


def is_about_money(page):
    return any(word in page.locator(".sentence").inner_text() for word in ("money", "loan"))


def test_one_person_checks_a_sample_of_a_search(page, url, project):
    page.goto(f"{url}/search?collection=books&word=bank")
    click(page, "Check a sample", "link")
    page.get_by_label("Size").fill("50")
    click(page, "Draw")
    expect(page.get_by_role("status")).to_have_text("Drew 5 tags, which is all there are.")
    click(page, "Check 5 items", "link")
    press(page, "n")
    press(page, "ArrowLeft")
    expect(page.get_by_role("button", name="No sense fits")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("/")
    page.keyboard.type("zorblax")
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_contain_text("has no “zorblax”")
    page.get_by_label("Senses of another word").blur()
    page.keyboard.press("t")
    page.keyboard.type("n1 first")
    page.keyboard.press("Enter")
    press(page, "2" if is_about_money(page) else "1")
    for _ in range(4):
        press(page, *(["ArrowDown"] * 2 if is_about_money(page) else []), "Enter")
    expect(page.locator("#sentence")).to_contain_text("right in 40.0% (95% Wilson interval 11.8% to 76.9%)")
    checked = project.exported("checked=1")
    assert [tag["sense_key"] for tag in checked] == [FIRM] * 3 + [SHORE] * 2
    assert [tag["check_note"] for tag in checked if "check_note" in tag] == ["n1 first"]
    click(page, "Compare methods", "link")
    expect(page.get_by_label("Gold corpus")).to_have_value("collection:books")


def test_two_annotators_and_their_lead(browser, page, url, team):
    page.on("dialog", lambda dialog: dialog.accept())
    log_in(page, url, "lead")
    page.goto(f"{url}/samples?collection=books&lemma=bank")
    for label in ("ana", "ben", "Hide the tagger's suggestion from them"):
        page.get_by_label(label, exact=True).check()
    click(page, "Draw")
    with browser.new_context() as desk, browser.new_context(**PHONE) as phone:
        ana, ben = desk.new_page(), phone.new_page()
        for name, theirs in {"ana": ana, "ben": ben}.items():
            log_in(theirs, url, name)
            click(theirs, "Annotate", "link")
        ana.keyboard.press("Enter")  # there is no suggestion to confirm
        ana.keyboard.press("t")
        ana.keyboard.type("could be either")
        press(ana, "Escape", "Shift+Digit1", "2")
        press(ana, "ArrowLeft")
        expect(ana.locator(".choices [aria-pressed=true]")).to_have_count(2)
        press(ana, "Enter")
        press(ana, "?")
        for _ in range(3):
            press(ana, "2" if is_about_money(ana) else "1")
        expect(ana.get_by_role("status")).to_have_text("That was the last item.")
        for _ in range(5):
            assert ben.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
            assert "could be either" not in ben.content()
            click(ben, "lends money" if is_about_money(ben) else "land along")

    page.reload()
    expect(page.get_by_text("5 of 5", exact=True)).to_have_count(2)
    assert team.exported("checked=1") == []
    click(page, "Close the sample")
    expect(page.get_by_role("row", name="Observed")).to_contain_text("75.0%")
    click(page, "Accept 3 agreed answers")
    click(page, "Adjudicate 2 items", "link")
    expect(page.locator(".opinions")).to_contain_text("could be either")
    for _ in range(2):
        press(page, "2" if is_about_money(page) else "1")
    expect(page.locator("#sentence")).to_contain_text("without seeing the tagger's choice, 2 annotators")
    assert [tag["sense_key"] for tag in team.exported("checked=1")] == [FIRM] * 3 + [SHORE] * 2
