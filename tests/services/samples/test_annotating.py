"""Several accounts: blindness, agreement, adjudication, and what outlives what."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import parse_qs

import pytest

from lexdb.services.accounts.users import add_account, remove_account
from lexdb.services.install.backup import back_up, restore
from lexdb.services.samples.items import get_sheet
from lexdb.services.workspace import Workspace
from tests.support.accounts import PASSWORD
from tests.support.annotating import DEPOSIT, FIRM, SHORE
from tests.support.run import settings_for

BOTH = {"annotators": ["ana", "BEN"]}
# What moves by itself, or is different at each showing.
VOLATILE = re.compile(r'name="once" value="\w*"|<time.*?</time>')


def addresses(team):
    """Every GET route of the URL map, with values and queries that lead to the sample and its texts."""
    known = {"document_id": team.exported()[0]["document_id"], "name": "books", "word": "bank", "key": FIRM}
    queries = ["", "collection=books", "collection=books&word=bank", "format=csv", "checked=true", "show=all"]
    app = team.client.application
    for rule in app.url_map.iter_rules():
        if "GET" not in rule.methods or rule.rule.startswith(("/static", "/docs", "/api/v1/openapi")):
            continue
        kinds, view = rule._converters.items(), app.view_functions[rule.endpoint]
        path = rule.build({key: min(getattr(kind, "items", [known.get(key, "1")])) for key, kind in kinds})[1]
        schemas = getattr(view, "_spec", {}).get("args") or ()
        taken = {*getattr(view, "query_kinds", ()), *(name for each, _ in schemas for name in each.fields)}
        yield from (f"{path}?{query}" for query in queries if taken >= set(parse_qs(query)))


def shown(client, url):
    with client.get(url, follow_redirects=True) as reply:
        assert reply.status_code < 500, url
        return VOLATILE.sub("", reply.get_data(as_text=True))


@pytest.mark.slow
def test_nothing_that_anyone_else_can_fetch_depends_on_an_answer(team):
    # An admin who is also an annotator can open whatever anyone can.
    sample, numbers = team.banks(annotators=["ana", "root"])
    root, urls = team.people["root"], list(addresses(team))
    assert {"/samples/1?show=all", f"{sample}/export?format=csv", "/samples/1/answers/1?"} <= set(urls)
    for number in numbers:
        team.answer("root", sample, number, SHORE)
        team.answer("ana", sample, number, SHORE)
    visits = [(root, url) for url in urls] + [(team.client, url) for url in urls if "/samples" in url]
    before = [shown(*visit) for visit in visits]
    for number in numbers:
        assert team.answer("ana", sample, number, FIRM, DEPOSIT, note="zorblax").status_code == 200
    assert "zorblax" in team.people["ana"].get(f"{sample}/export").text
    assert [visit[1] for visit, text in zip(visits, before, strict=True) if shown(*visit) != text] == []
    assert team.exported("checked=1") == []

    team.client.post(f"{sample}/close")
    for url in ("/samples/1", f"{sample}/items", f"{sample}/export?format=csv", "/samples/1/items/1"):
        assert "zorblax" in team.people["ben"].get(url).text


def test_only_the_lead_closes_and_only_annotators_answer(team):
    sample, [number, *_] = team.banks(**BOTH)
    ben = team.people["ben"]
    assert [reply.status_code for reply in (ben.post(f"{sample}/close"), ben.delete(sample))] == [409, 409]
    assert team.answer("lead", sample, number, FIRM).status_code == 409
    assert team.client.post(f"{sample}/accept").status_code == 409
    assert team.client.put(f"{sample}/items/{number}", json={"sense_key": FIRM}).status_code == 409
    assert team.answer("ana", sample, number, FIRM, SHORE, DEPOSIT).status_code == 400
    assert team.answer("ana", sample, number, "bank%9").status_code == 400
    assert team.answer("ana", sample, 99, FIRM).status_code == 404
    remove_account(team.workspace, "lead")
    assert ben.post(f"{sample}/close").status_code == 409
    assert team.people["root"].post(f"{sample}/close").status_code == 200
    assert "closed" in team.answer("ana", sample, number, FIRM).json["message"]


def test_a_hidden_suggestion_is_in_no_view_of_the_sample(team):
    team.retag("simplified-lesk")
    drawn = team.draw(sense_key=FIRM, strata="sense", hide_suggestion=True, **BOTH)
    sample, ana = f"/api/v1/samples/{drawn['id']}", team.people["ana"]
    for url in (
        "/samples",
        "/samples/1",
        "/api/v1/samples",
        sample,
        f"{sample}/items",
        f"{sample}/export?format=csv",
    ):
        assert FIRM not in ana.get(url).text, url
    page = ana.get("/samples/1/answers/1").text
    assert re.findall('name="sense" value="(.*?)"', page) == [SHORE, FIRM, DEPOSIT]
    assert not any(mark in page for mark in ("Tagger", "data-enter", "/documents/"))


def test_agreement_and_adjudication(each_team):
    team = each_team
    sample, numbers = team.banks(**BOTH)
    for number, ana, ben in zip(
        numbers, [FIRM, FIRM, FIRM, SHORE, SHORE], [FIRM, FIRM, SHORE, SHORE, None], strict=True
    ):
        team.answer("ana", sample, number, ana, note="a loan" if number == numbers[0] else None)
        team.answer("ben", sample, number, *filter(None, [ben]), unsure=not ben)
    items = {item["number"]: item for item in team.client.get(f"{sample}/items").json["items"]}
    team.correct(items[numbers[1]], DEPOSIT)
    assert [team.client.get(sample).json[name] for name in ("checked", "kappa", "agreement")] == [
        0,
        None,
        None,
    ]

    figures = team.client.post(f"{sample}/close").json
    fine = figures["agreement"]["fine"]
    assert (fine["items"], fine["observed"], figures["kappa"], fine["alpha"]) == pytest.approx(
        (4, 0.75, 0.5, 8 / 15)
    )
    assert figures["agreement"]["confusions"] == [{"sense_keys": [[SHORE], [FIRM]], "items": 1}]
    figures = team.client.post(f"{sample}/accept").json
    assert (figures["checked"], figures["sentence"]) == (2, None)
    for number, key in [(numbers[1], FIRM), (numbers[2], FIRM), (numbers[4], SHORE)]:
        team.people["ben"].put(f"{sample}/items/{number}", json={"sense_key": key})
    assert [
        (tag["sense_key"], tag["author"], tag.get("check_note")) for tag in team.exported("checked=1")
    ] == [
        (FIRM, "lead", "Agreed by ana, ben. ana: a loan"),
        (FIRM, "ben", None),
        (FIRM, "ben", None),
        (SHORE, "lead", "Agreed by ana, ben."),
        (SHORE, "ben", None),
    ]
    figures = team.client.get(sample).json
    assert (figures["accuracy"], figures["caution"]) == (0.4, None)
    assert "2 annotators reached 75.0% agreement on 4 items (Cohen's κ = 0.50" in figures["sentence"]


def test_saving_at_once_loses_nothing(each_team):
    team = each_team
    sample = f"/api/v1/samples/{team.draw(size=8, **BOTH)['id']}"
    clients = [team.client_of(name) for name in ("ana", "ben", "ana", "ben")]

    def answer_all(client):
        return {
            client.put(f"{sample}/answers/{n}", json={"sense_keys": [FIRM]}).status_code for n in range(1, 9)
        }

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answer_all, clients)) == [{200}] * 4
    assert [each["answered"] for each in team.client.post(f"{sample}/close").json["annotators"]] == [8, 8]

    # The second of two adjudicators is shown the first one's choice, and keeps their note.
    form = {"version": 0, "sense": FIRM, "note": "mine"}
    assert team.client.post("/samples/1/items/1", data=form).status_code == 303
    late = team.people["ben"].post("/samples/1/items/1", data=form | {"sense": SHORE, "note": "theirs"})
    assert (late.status_code, "lead has changed" in late.text, "theirs</textarea>" in late.text) == (
        409,
        True,
        True,
    )


def test_answers_outlive_runs_accounts_and_a_restore(each_team, tmp_path):
    team = each_team
    sample, numbers = team.banks(**BOTH)
    for number in numbers:
        team.answer("ana", sample, number, FIRM, note="zorblax")
        team.answer("ben", sample, number)
    team.retag("simplified-lesk")
    remove_account(team.workspace, "ana")
    add_account(team.workspace, "ana", PASSWORD, "reader")
    team.people["ana"] = team.client_of("ana")
    assert "zorblax" not in team.people["ana"].get(f"{sample}/items").text
    assert team.answer("ana", sample, numbers[0], SHORE).status_code == 409

    team.client.delete(f"/api/v1/documents/{team.exported()[0]['document_id']}")
    figures = team.client.post(f"{sample}/close").json
    assert (figures["drawn"], figures["size"], figures["agreement"]["fine"]["items"]) == (5, 2, 2)
    team.client.put(f"{sample}/items/{numbers[4]}", json={"sense_key": SHORE, "note": "steep"})
    assert "3 items went with documents" in team.client.get("/samples/1").text

    back_up(team.workspace, tmp_path / "backup")
    with closing(Workspace(settings_for(tmp_path / "restored"))) as restored:
        restore(restored, tmp_path / "backup")
        sheet = get_sheet(restored, 1, None)
    assert sheet == get_sheet(team.workspace, 1, None)
    assert [item.answers["ana"].note for item in sheet.items] == ["zorblax"] * 2
    team.client.delete("/api/v1/collections/books")
    assert team.client.get(sample).status_code == 404
