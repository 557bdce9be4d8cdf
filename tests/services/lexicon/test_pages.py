"""The lexicon's pages, as HTML and in Chromium."""

import pytest
from lxml import html
from playwright.sync_api import expect
from sqlalchemy import event

from lexdb.web.app import create_app
from tests.support.processes import served_here


@pytest.fixture(scope="module")
def site(workspace):
    expect.set_options(timeout=60_000)  # the first use of a page may build an index
    with served_here(create_app(workspace)) as url:
        yield url


@pytest.mark.parametrize(
    "path", ["/lexicon?q=recieve", "/roget", "/hierarchy/zebra.n.01", "/compare?first=oak&second=elm"]
)
def test_every_link_leads_somewhere(client, path):
    links = html.fromstring(client.get(path).text).xpath("//main//a/@href")
    assert links
    assert [link for link in set(links) if client.get(link, follow_redirects=True).status_code != 200] == []


@pytest.mark.parametrize("path", ["/lexicon?q={}", "/words/{}", "/compare?first=dog&second={}", "/senses/{}"])
def test_a_query_stays_text(client, path):
    page = html.fromstring(client.get(path.format('"><blink>')).text)
    assert page.find(".//blink") is None and "<blink>" in page.text_content()


def test_a_roget_word_s_senses_are_marked(client):
    page = html.fromstring(client.get("/words/money?head=800").text)
    assert "Roget: Money" in page.xpath("//li[@class='sense']//span[contains(@class, 'badge')]/text()")


@pytest.mark.parametrize("page_name", ["synsets", "hierarchy", "neighbourhood"])
def test_a_large_synset_takes_no_more_queries_than_a_small_one(client, workspace, page_name):
    def queries(name):
        client.get(f"/{page_name}/{name}")
        seen = []

        def note(*arguments):
            seen.append(arguments)

        event.listen(workspace.database.engine, "before_cursor_execute", note)
        assert client.get(f"/{page_name}/{name}").status_code == 200
        event.remove(workspace.database.engine, "before_cursor_execute", note)
        return len(seen)

    assert 0 < queries("city.n.01") <= queries("dog.n.01")


def test_search_completes_suggests_and_reads_definitions(page, site):
    page.goto(f"{site}/lexicon")
    box = page.get_by_role("combobox", name="Word, identifier or definition")
    expect(box).to_be_focused()
    box.fill("zebr")
    expect(page.get_by_role("option").first).to_contain_text("zebra")
    box.press("ArrowDown")
    box.press("Enter")
    expect(page.locator("h1")).to_have_text("zebra")

    header = page.get_by_role("combobox", name="Look up a word")
    header.fill("recieve")
    header.press("Enter")
    page.locator(".notice").get_by_role("link", name="receive", exact=True).click()
    expect(page.locator("h1")).to_have_text("receive")

    header.fill("fear of spiders")
    header.press("Enter")
    page.get_by_role("link", name="arachnophobia").click()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy arachnophobia.n.01").click()
    expect(page.locator(".copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "arachnophobia.n.01"


def test_the_tree_opens_level_by_level(page, site):
    page.goto(f"{site}/hierarchy/person.n.01")
    expect(page.locator("#paths .path")).to_have_count(2)
    rows = page.locator(".tree > li")
    expect(rows).to_have_count(51)
    page.get_by_role("link", name="Show more").click()
    expect(rows).to_have_count(101)

    scientist = rows.filter(has=page.get_by_role("link", name="scientist", exact=True))
    scientist.locator("summary .badge").first.click()
    scientist.get_by_role("link", name="physicist", exact=True).click()
    expect(page.locator("h1")).to_contain_text("physicist")
    page.locator("#instance_hyponym [data-more]").click()
    expect(page.locator("#instance_hyponym")).to_contain_text("Einstein")


def test_the_picture_can_be_clicked_through(page, site):
    page.goto(f"{site}/neighbourhood/dog.n.01")
    page.get_by_role("group", name="Is a kind of").get_by_role("link", name="canine").click()
    expect(page.locator(".centre")).to_contain_text("canine")
    page.get_by_role("group", name="Kinds").get_by_role("link", name="wolf").click()
    page.locator(".centre", has_text="wolf").click()
    expect(page.locator("#identifiers")).to_contain_text("wolf.n.01")


def test_a_sense_to_compare_is_chosen_by_completion(page, site):
    page.goto(f"{site}/compare?first=slope.n.01")
    page.get_by_role("combobox", name="Second").fill("bank.")
    page.get_by_role("option", name="sloping land").click()
    expect(page.get_by_role("row", name="Path").first).to_contain_text("0.5000")
