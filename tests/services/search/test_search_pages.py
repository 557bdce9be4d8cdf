import lxml.html
import pytest


def test_the_api(client):
    url = "/api/v1/search?synset=04524313-n&hyponyms=true&collection=news&limit=3"
    first = client.get(url).json
    rest = client.get(f"{url}&cursor={first['next']}").json
    assert [hit["text"] for hit in first["hits"] + rest["hits"]] == [
        "truck",
        "car",
        "automobile",
        "cars",
    ]
    assert (first["total"], rest["next"], first["hits"][1]["left"]) == (4, None, "A ")
    assert client.get(f"{url}&cursor=9").status_code == 400
    assert client.get("/api/v1/search/documents?word=dog").json["documents"][0]["name"] == "farm.txt"
    assert len(client.get("/api/v1/search/export?word=dog&format=csv").text.splitlines()) == 5
    row = client.get("/api/v1/profile?collection=farm&by=supersense&reference=semcor").json["rows"][0]
    assert (row["key"], row["uses"]) == ("noun.animal", 5) and row["log_ratio"] > 0


@pytest.mark.parametrize(
    ("url", "status", "expected"),
    [
        ("/search", 200, "Ways to search"),
        ("/search?q=cars&collection=news", 200, "=1+1 <x>cars<y> 🚗"),
        ("/search?q=car.n.01", 200, "4 lines"),
        ("/search?q=noun.animal&collection=farm", 200, "5 lines"),
        ("/search?q=car%251:06:00::", 200, "3 lines"),
        ("/search?q=vehicle&by=roget", 200, "Roget 272"),
        ("/search?word=dog&order=rate", 200, "farm.txt"),
        ("/search?word=zebra", 200, "Search corpus:semcor"),
        ("/search?word=dog&metadata=year", 400, "FIELD=VALUE"),
        ("/profile", 200, "Roget themes"),
        ("/profile?collection=farm&word=dog&reference=news", 200, "Log ratio"),
        ("/profile?collection=farm&reference=farm", 400, "itself"),
        ("/collections", 200, "corpus:semcor"),
    ],
)
def test_pages(client, url, status, expected):
    reply = client.get(url, follow_redirects=True)
    assert reply.status_code == status
    assert expected in lxml.html.fromstring(reply.text).text_content()


def test_a_corpus_offers_no_changes(client):
    [hit] = client.get("/api/v1/search?word=court&collection=semcor&limit=1").json["hits"]
    for url in ("/documents?collection=semcor", f"/documents/{hit['document_id']}?at={hit['start']}"):
        reply = client.get(url)
        assert reply.status_code == 200
        assert not lxml.html.fromstring(reply.text).xpath("//main//form[@method='post']//button")


def test_from_a_typed_word_to_the_reader_and_from_a_profile_to_its_lines(page, server):
    page.goto(f"{server.url}/search")
    page.get_by_label("Find").fill("courts")
    page.keyboard.press("Enter")
    page.locator(".choice", has_text="judicial business").click()
    page.get_by_role("link", name="Left context").click()
    page.wait_for_url("**sort=left**")
    edges = page.locator(".kwic mark").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().left)"
    )
    assert len(edges) > 10 and len(set(edges)) == 1
    page.locator(".kwic a").first.click()
    page.get_by_text("judicial business").first.wait_for()

    page.goto(f"{server.url}/profile")
    row = page.locator(".bars").nth(1).locator("li").first
    count = row.locator(".count").inner_text()
    row.get_by_role("link").click()
    page.get_by_role("link", name=f"{count} lines").wait_for()


def test_the_search_button_keeps_the_whole_search(page, server):
    page.goto(f"{server.url}/search?synset=04524313-n&hyponyms=true&pos=n&sort=left")
    lines = page.get_by_role("navigation", name="Views of the search").get_by_role("link").first.inner_text()
    assert page.get_by_label("Find").input_value() == "vehicle"
    page.get_by_label("Confidence from").fill("0.5")
    page.get_by_role("button", name="Search", exact=True).dblclick()
    page.wait_for_url("**min_confidence=0.5&sort=left")
    assert "synset=04524313-n&hyponyms=true" in page.url and "pos=n" in page.url
    page.get_by_role("link", name=lines).wait_for()
    page.get_by_label("Confidence to").fill("0.1")
    page.keyboard.press("Enter")
    page.get_by_text("its minimum cannot be above").wait_for()
    assert [page.get_by_label(name).input_value() for name in ("Find", "Confidence to")] == ["vehicle", "0.1"]
