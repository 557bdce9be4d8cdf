"""A page's forms and links carry its whole state, and every number opens just what it counted."""

from dataclasses import replace
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from lxml import html

from lexdb.services.documents.stored import list_documents
from lexdb.services.install.loaders.wordnet import store_wordnet
from lexdb.services.resources.catalogue import remove_resource
from tests.support import tiny_sources
from tests.web.conftest import Site

_MOST_FOLLOWED = 8


@pytest.fixture(scope="module")
def site(speeches):
    return Site(speeches)


def open_page(site, url, status=200):
    reply = site.client.get(url, follow_redirects=True)
    page = html.fromstring(reply.text)
    assert reply.status_code == status, page.xpath("string(//*[@role='alert'])")
    return page, parse_qs(urlsplit(reply.request.url).query)


def submit(site, form, status=200, **changes):
    values = [(name, value) for name, value in form.form_values() if name not in changes]
    return open_page(site, f"{form.action}?{urlencode(values + list(changes.items()), doseq=True)}", status)


def check_numbers(site, url):
    first = list_documents(site.workspace, collection="speeches").items[0].id
    page, _ = open_page(site, url.format(first=first))
    links = page.find_class("count")
    for link in links[:: -(-len(links) // _MOST_FOLLOWED) | 1] + links[-1:]:
        found = site.client.get(f"/api/v1{link.get('href')}&limit=1").json
        assert found.get("total") == int(link.text.replace(",", "")), (link.get("href"), found.get("message"))
    return page


@pytest.mark.parametrize("by", ["sense", "supersense", "roget", "field"])
@pytest.mark.parametrize(
    "arguments",
    [
        "collection=speeches",
        "reference=speeches",
        "document_id={first}&reference=speeches",
        "collection=speeches&metadata=party=red&reference_metadata=party=blue",
        "collection=speeches&metadata=year=..1940&reference_metadata=party=red",
        "collection=speeches&reference_metadata=party=red&without=metadata=year=1901..1920",
        "collection=stories&reference=semcor",
        "roget=Animal&near=old",
        "supersense=rides&min_confidence=0",
        "cql=[pos='n'][]{{1,3}}[pos='n']",
    ],
)
@pytest.mark.slow
def test_each_number_of_a_profile_opens_its_lines(site, arguments, by):
    directions = ["false", "true"] if "reference" in arguments else ["false"]
    pages = [check_numbers(site, f"/profile?{arguments}&by={by}&rarer={rarer}") for rarer in directions]
    assert any(page.find_class("count") for page in pages)


@pytest.mark.parametrize(
    "url",
    [
        "/profile?reference=stories",
        "/search?phrase=the&order=rate",
        "/search?phrase=we the people",
        "/frequencies?word=car",
        "/frequencies?supersense=rides&by=year&bin=25&split=supersense",
        "/frequencies?phrase=a *&by=year&bin=50&split=field&metadata=year=1901&metadata=year=1909..1917",
        "/frequencies?phrase=the&by=date&bin=day&metadata=year=..1917",
        "/frequencies?phrase=the&by=date&bin=month&metadata=party=blue",
        "/frequencies?phrase=the&by=share&metadata=year=1930..1950",
        "/frequencies?phrase=the&by=share&bin=0.5",
        "/frequencies?phrase=the&by=party",
        "/frequencies?phrase=the&by=collection",
        "/frequencies?word=car&by=document",
        "/trends?falling=true&metadata=party=red&metadata=party=green",
        "/trends?by=date&split=roget",
        "/collocates?word=car&near=old&window=3",
        "/collocates?phrase=the *&side=right&by=field",
        "/collocates?sense_key=car%251:06:00::&versus=horse%251:05:00::&by=sense&metadata=party=red",
        "/collocates?phrase=we&by=lemma&collection=stories",
    ],
)
@pytest.mark.slow
def test_each_number_of_the_other_views_opens_its_lines(site, url):
    page = check_numbers(site, url)
    assert page.find_class("count")
    for download in page.xpath("//a[contains(@href, '/export')]/@href"):
        assert site.client.get(download).status_code == 200, download


def test_a_side_that_is_cut_is_called_the_rest(site):
    page, _ = open_page(site, "/profile?collection=speeches&metadata=party=red&reference=speeches")
    assert "in party=red in speeches, against the rest of speeches" in page.text_content()
    assert "Uses here : there" in page.text_content()


@pytest.mark.parametrize(
    "url",
    [
        "/search?sort=left&sample=5&seed=2",
        "/search?order=rate",
        "/profile?by=roget&reference=stories&rarer=true",
        "/frequencies?by=date&bin=10&split=sense",
        "/trends?by=share&falling=true&split=sense",
        "/collocates?order=mi&side=left&window=2&versus=dog%251:05:00::",
        "/parts?reference_metadata=party=blue",
    ],
)
def test_the_search_button_and_the_tabs_keep_the_whole_search(site, url):
    query = "synset=04524313-n&hyponyms=true&pos=n&near=old"
    query += "&metadata=party=red&metadata=party=green&without=metadata=year=1901"
    page, before = open_page(site, f"{url}&{query}")
    [form] = page.xpath("//main//form[@role='search']")
    assert form.fields["q"] == "vehicle"
    assert submit(site, form, collection="speeches")[1] == before | {"collection": ["speeches"]}
    for tab in page.xpath("//nav[@aria-label='Views of the search']/a/@href"):
        assert parse_qs(urlsplit(tab).query).items() >= parse_qs(query).items()
    changed = submit(site, form, q="old *")[1]
    assert (changed["phrase"], changed["metadata"]) == (
        ["old *"],
        before["metadata"],
    ) and "synset" not in changed


@pytest.mark.parametrize("mistake", [{"q": '[word="a"'}, {"min_confidence": "2"}, {"metadata": "colour=red"}])
def test_a_mistake_returns_to_the_form(site, mistake):
    [form] = open_page(site, "/search?word=car")[0].xpath("//main//form[@role='search']")
    [form] = submit(site, form, 400, **mistake)[0].xpath("//form[.//*[@role='alert']]")
    assert mistake.items() <= set(form.form_values())


def test_parts_are_picked_from_lists_and_compared(site):
    page, _ = open_page(site, "/parts?collection=speeches&metadata=year=1901..1950")
    [form] = page.xpath("//form[.//button[@name='go']]")
    assert form.xpath("string(.//tr[.//input[@value='party=Green']]/td)") == "5"
    ends = {"reference_metadata_from": ["1960", "", ""], "reference_metadata": "party=Blue"}
    _, chosen = submit(site, form, go="compare", **ends)
    assert (chosen["metadata"], chosen["reference_metadata"]) == (
        ["year=1901..1950"],
        ["party=Blue", "date=1960.."],
    )


@pytest.mark.slow
def test_no_link_leads_to_a_wordnet_that_is_gone(tiny_site):
    store_wordnet(tiny_site.workspace, replace(tiny_sources.wordnet(), name="other", title="Other"))
    tiny_site.upload({"a.txt": b"The dog barked."}, method="first-sense", lang="other")
    tiny_site.work()
    assert "With synonyms" in tiny_site.client.get("/search?word=dog&collection=default").text
    remove_resource(tiny_site.workspace, "other")
    page, _ = open_page(tiny_site, "/search?word=dog&collection=default")
    assert "1 line" in page.text_content()
    for link in set(page.xpath("//main//a/@href")):
        assert tiny_site.client.get(link).status_code == 200, link
