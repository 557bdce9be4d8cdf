"""FrameNet from its load to the lexicon's pages, the search and a backup."""

import json
from contextlib import closing
from dataclasses import replace

import pytest
from click.testing import CliRunner
from lxml import html

from lexdb.cli import lookup
from lexdb.errors import InputError, NotFoundError
from lexdb.services.install.backup import back_up, restore
from lexdb.services.install.kinds import Request, load
from lexdb.services.install.loaders.wordnet import store_wordnet
from lexdb.services.lexicon.frames import look_up_frame
from lexdb.services.lexicon.lookup import look_up_sense, look_up_synset
from lexdb.services.resources.catalogue import remove_resource
from lexdb.services.resources.sources.cache import FRAMENET
from lexdb.services.search.concordance import search
from lexdb.services.search.profile import get_profile
from lexdb.services.search.query import Query
from lexdb.services.workspace import Workspace
from tests.support import tiny_sources
from tests.support.run import copy_of_home, settings_for
from tests.support.search_texts import add
from tests.support.tiny_framenet import load_miniature_framenet, write_framenet
from tests.web.conftest import Site

TEXT = "The farmer sold a car and an automobile. We buy a truck, and sell it on the bank."


@pytest.fixture(scope="module")
def framed(tiny_settings):
    """Tests share it, so change nothing there."""
    with copy_of_home(tiny_settings.home) as home, closing(Workspace(settings_for(home))) as workspace:
        load_miniature_framenet(workspace)
        add(workspace, "sales", "sales.txt", TEXT)
        yield Site(workspace)


def evoked(workspace, key, lang="eng"):
    return {frame.name for frame in look_up_sense(workspace, key, lang).joins.frames_evoked}


def found(workspace, **conditions):
    return [hit.text for hit in search(workspace, Query(collection="sales", **conditions)).hits]


def test_each_sense_evokes_its_own_frames_and_a_synset_those_of_its_words(framed):
    space = framed.workspace
    assert evoked(space, "bank%1:17:01::") == {"Natural_features"}
    assert evoked(space, "bank%1:14:00::") == {"Businesses"}
    assert evoked(space, "sell%2:40:00::") == {"Commerce_sell", "Commerce_goods-transfer"}
    assert evoked(space, "automobile%1:06:00::") == set()
    assert [frame.unit for frame in look_up_synset(space, "car.n.01").joins.frames_evoked] == ["car.n"]


def test_the_api_and_the_command_give_the_same_frames(framed, monkeypatch):
    def api(path):
        return framed.client.get(f"/api/v1/{path}").json

    def command(*arguments):
        return CliRunner().invoke(lookup.command, arguments, catch_exceptions=False).stdout

    monkeypatch.setattr(lookup, "ready_workspace", lambda: framed.workspace)
    assert [frame["name"] for frame in api("senses/buy%252:40:00::")["frames_evoked"]] == ["Commerce_buy"]
    assert [frame["name"] for frame in api("words/banks")["framenet"]] == ["Businesses", "Natural_features"]
    assert [frame["name"] for frame in api("framenet?q=cars")["frames"]] == ["Vehicle"]
    assert api("framenet") == json.loads(command("--frame", "--json"))
    frame = api("framenet/Commerce_buy")
    assert frame == api("framenet/1") == json.loads(command("--frame", "commerce", "BUY", "--json"))
    assert [element["name"] for element in frame["elements"]] == ["Buyer", "Goods", "Place"]
    assert [
        (each["label"], each["name"]) for each in api("framenet/commerce goods transfer")["relations"]
    ] == [
        ("Has the perspectives", "Commerce_buy"),
        ("Has the perspectives", "Commerce_sell"),
        ("Is a subframe of", "Commerce_scenario"),
    ]
    assert "[Buyer: Zoë] *bought* [Goods: a <b> & a car] ." in command("--frame", "Commerce_buy")
    assert "Did you mean Vehicle?" in api("framenet/vehical")["message"]


def test_pages_lead_from_a_sense_to_its_frame_and_on_to_the_concordance(framed):
    def follow(page, words):
        [address] = {link.get("href") for link in page.iter("a") if link.text_content() == words}
        reply = framed.client.get(address, follow_redirects=True)
        assert reply.status_code == 200
        return html.fromstring(reply.text)

    frame = follow(html.fromstring(framed.client.get("/senses/buy%252:40:00::").text), "Commerce buy")
    assert frame.find_class("annotated")[0].text_content() == "ZoëBuyer bought a <b> & a carGoods ."
    assert follow(frame, "get goods for money").findtext(".//h1/bdi") == "buy"
    assert "The frame Commerce_buy" in follow(frame, "Find this frame in the concordance").text_content()
    assert "No lexical units" in follow(follow(frame, "FrameNet"), "Commerce scenario").text_content()


def test_a_frame_is_a_condition_an_attribute_and_a_grouping(framed):
    space = framed.workspace
    assert found(space, frame="vehicle") == ["car", "truck"]
    assert found(space, cql='[frame="Commerce_buy|Commerce_sell"] "a" [frame="Vehicle"]') == [
        "sold a car",
        "buy a truck",
    ]
    rows = get_profile(space, Query(collection="sales"), by="frame").items
    assert {row.key: row.uses for row in rows} == {row.key: len(found(space, frame=row.key)) for row in rows}
    assert {row.key: row.uses for row in rows if "sell" in dict(row.words)} == {
        "Commerce_sell": 2,
        "Commerce_goods-transfer": 2,
    }
    within = get_profile(space, Query(collection="sales", frame="commerce sell"), by="frame").items
    assert [(row.key, row.uses) for row in within] == [("Commerce_sell", 2)]
    near = framed.client.get(
        "/api/v1/collocates?collection=sales&word=farmer&window=1&by=frame&min_count=1"
    ).json
    assert {row["key"]: row["count"] for row in near["rows"]} == {
        "Commerce_sell": 1,
        "Commerce_goods-transfer": 1,
    }


def test_it_outlives_reloads_and_leaves_nothing_when_removed(each_tiny_workspace, tmp_path):
    space = each_tiny_workspace
    add(space, "sales", "sales.txt", TEXT)
    load_miniature_framenet(space)
    before = look_up_frame(space, "Commerce_buy")
    store_wordnet(space, tiny_sources.wordnet())
    assert look_up_frame(space, "Commerce_buy") == before
    load_miniature_framenet(space)
    (write_framenet(tmp_path) / "README.txt").write_text("Welcome to Release 1.5 of the FrameNet data")
    with pytest.raises(InputError, match=r"This is FrameNet 1\.5"):
        load(space, "framenet", Request(tmp_path))
    assert look_up_frame(space, "Commerce_buy") == before
    assert found(space, frame="Vehicle") == ["car", "truck"]
    assert (
        get_profile(space, Query(collection="sales", word="buy"), by="frame").items[0].key == "Commerce_buy"
    )
    remove_resource(space, "framenet")
    assert evoked(space, "buy%2:40:00::") == set()
    with pytest.raises(NotFoundError, match="lexdb load framenet"):
        found(space, frame="Vehicle")
    assert load_miniature_framenet(space).counts["frames"] == 7


def test_a_backup_carries_it_to_postgres(framed, empty_postgres_workspace, tmp_path):
    back_up(framed.workspace, tmp_path / "backup")
    restore(empty_postgres_workspace, tmp_path / "backup")
    assert look_up_frame(empty_postgres_workspace, "1") == look_up_frame(framed.workspace, "1")


def test_another_language_reaches_frames_by_synset(tiny_workspace, tmp_path):
    load_miniature_framenet(tiny_workspace)
    (tmp_path / "wn-data-fra.tab").write_text("# Mini\tfra\t\tCC0\n02958343-n\tfra:lemma\tvoiture\n")
    load(tiny_workspace, "omw", Request(tmp_path / "wn-data-fra.tab", "fra"))
    site = Site(tiny_workspace)
    site.upload({"a.txt": b"Une voiture."}, collection="sales", lang="fra", method="first-sense")
    site.work()
    assert found(tiny_workspace, frame="Vehicle") == ["voiture"]
    assert [row.key for row in get_profile(tiny_workspace, Query(collection="sales"), by="frame").items] == [
        "Vehicle"
    ]
    assert look_up_synset(tiny_workspace, "02958343-n", "fra").joins.frames_evoked[0].name == "Vehicle"


def test_where_it_is_missing_its_page_offers_to_load_it(tiny_workspace, tmp_path):
    write_framenet(tmp_path / "corpora" / FRAMENET)
    with closing(Workspace(replace(tiny_workspace.settings, nltk_data=(tmp_path,)))) as workspace:
        site = Site(workspace)
        assert site.client.get("/api/v1/senses/buy%252:40:00::").json["frames_evoked"] == []
        assert site.client.get("/api/v1/framenet").status_code == 404
        form = html.fromstring(site.client.get("/framenet/Vehicle").text).find(".//main//form")
        assert site.client.post(form.action, data=dict(form.form_values())).status_code == 303
        site.work()
        assert "7 frames" in site.client.get("/framenet").text
