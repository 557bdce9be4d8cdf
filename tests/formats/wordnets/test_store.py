"""Storing wordnets side by side, on both databases."""

import pytest
from sqlalchemy import delete, func, select

from lexdb.db.tables import wordnets as tables
from lexdb.db.tables.resources import resources
from lexdb.errors import InputError, NotReadyError
from lexdb.formats.wordnets.records import (
    Pronunciation,
    RelationRecord,
    SynsetRecord,
    WordnetRecord,
    WordRecord,
)
from lexdb.services.install.loaders.wordnet import load_wordnet, store_wordnet
from lexdb.services.lexicon.lookup import look_up, look_up_sense, look_up_word
from lexdb.services.resources.wordnets import get_lexicon, get_lexicon_named

TABLES = [table for table in vars(tables).values() if isinstance(table, type(resources))]

TERRE = WordRecord("Terre", "fr-terre-1", pronunciations=(Pronunciation("tɛʁ"),))
FRENCH = WordnetRecord(
    *("mots", "1", "Mots", "fra", "CC0", "", "0"),
    synsets=[
        SynsetRecord("fr-1", "n", [TERRE], ili="i85350", relations=[RelationRecord("hypernym", "fr-2")]),
        SynsetRecord("fr-2", "n", [], relations=[RelationRecord("hypernym", "fr-1")]),
    ],
)


def row_counts(workspace):
    with workspace.database.read() as connection:
        return [connection.scalar(select(func.count()).select_from(table)) for table in TABLES]


def test_a_folder_is_stored_whole(each_empty_workspace, small_folder):
    workspace = each_empty_workspace
    assert load_wordnet(workspace, small_folder).counts == {
        "synsets": 5,
        "senses": 6,
        "lemmas": 4,
        "relations": 4,
    }
    noun, verb = look_up_word(workspace, "Earths").entries
    assert [found.synset.gloss for found in noun.senses] == ["soil", "the third planet"]
    assert [member.frames for member in look_up_sense(workspace, verb.senses[0].sense.id).members] == [
        ("Somebody ----s something",),
        ("Somebody ----s something", "Somebody ----s"),
    ]
    earth = look_up(workspace, "earth.n.02").as_json()
    assert [step["name"] for step in earth["hypernym_path"]] == ["planet.n.01", "earth.n.02"]
    (link,) = earth["relations"]["derivation"]
    assert (link["source_word"], link["target_word"]) == ("earth", "earthly")
    assert look_up(workspace, "1-a").members[0].marker == "a"
    assert look_up(workspace, "1-n").example_sources == {"the planets wander": "Anon"}
    lexicon = get_lexicon(workspace)
    assert lexicon.irregular_forms() == {("grounden", "v"): ("ground",)}
    assert lexicon.related(["00000001-n"]) == {"00000001-n": (("instance_hyponym", "00000002-n"),)}
    assert [len(list(rows)) for rows in (lexicon.all_senses(), lexicon.all_synsets())] == [6, 5]
    assert lexicon.senses_by_id(["\0", "\ud800"]) == {}


def test_wordnets_stand_side_by_side_and_go_by_cascade(each_empty_workspace, small_folder):
    workspace = each_empty_workspace
    load_wordnet(workspace, small_folder)
    before = row_counts(workspace)
    french = store_wordnet(workspace, FRENCH)
    assert (
        get_lexicon(workspace, "fr")
        is get_lexicon(workspace, "fra")
        is get_lexicon_named(workspace, "mots", "1")
    )
    sense = look_up(workspace, "TERRE", "fr").entries[0].senses[0].sense
    assert (sense.id, sense.key, sense.form) == ("fr-terre-1", None, "Terre")
    assert [synset.id for synset in look_up(workspace, "i85350", "fr").hypernym_path] == ["fr-2", "fr-1"]
    assert look_up_word(workspace, "terre").entries == ()
    with workspace.database.write() as connection:
        assert connection.scalar(select(tables.pronunciations.c.text)) == "tɛʁ"
        connection.execute(delete(resources).where(resources.c.id == french.id))
    assert row_counts(workspace) == before


def test_reloading_replaces_the_rows_and_the_kept_lexicon(each_empty_workspace, small_folder):
    workspace = each_empty_workspace
    load_wordnet(workspace, small_folder)
    before, old = row_counts(workspace), get_lexicon(workspace)
    nouns = small_folder / "data.noun"
    nouns.write_text(nouns.read_text().replace("soil", "loam"))
    load_wordnet(workspace, small_folder)
    assert row_counts(workspace) == before
    assert get_lexicon(workspace).senses([("earth", "n")])["earth", "n"][0].gloss == "loam"
    with pytest.raises(NotReadyError, match="reloaded or removed"):
        old.senses([("earth", "n")])


def test_english_stays_with_wordnet_30(fresh_workspace, small_folder):
    load_wordnet(fresh_workspace, small_folder)
    assert {get_lexicon(fresh_workspace, lang).version for lang in ("eng", "en", "EN", "en-GB")} == {"3.0"}


@pytest.mark.parametrize(
    ("lang", "error", "message"),
    [
        ("en", NotReadyError, "lexdb setup"),
        ("de", InputError, "No wordnet"),
        ("?", InputError, "not a language"),
    ],
)
def test_a_missing_language_is_explained(empty_workspace, lang, error, message):
    with pytest.raises(error, match=message):
        get_lexicon(empty_workspace, lang)


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_every_foreign_key_leads_an_index(table):
    keys = [table.primary_key, *table.indexes]
    keys += [constraint for constraint in table.constraints if constraint.name.startswith("uq_")]
    assert {key.parent.name for key in table.foreign_keys} <= {key.columns[0].name for key in keys}
