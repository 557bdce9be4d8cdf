from contextlib import closing

import pytest
from sqlalchemy import select

from lexdb.db.packed_blocks import make_block
from lexdb.db.tables.words import word_blocks
from lexdb.services.documents.collections import get_collection, lock_collection
from lexdb.services.documents.stored import delete_collection, delete_document
from lexdb.services.search import stored_blocks
from lexdb.services.search.collocates import get_collocates
from lexdb.services.search.concordance import all_hits
from lexdb.services.search.query import Query
from lexdb.services.workspace import Workspace
from tests.support.search_texts import add
from tests.web.conftest import Site

NAMES = ("Abelard", "Boethius", "Cassiodorus", "Dunstan")
TABLE = "text\n" + "".join(f"{name} was near the bank and those mice were near a dog.\n" for name in NAMES)


@pytest.fixture(autouse=True)
def two_documents_to_a_block(monkeypatch):
    monkeypatch.setattr(stored_blocks, "BLOCK_CHARACTERS", 110)


def stored_names(workspace):
    with workspace.database.read() as connection:
        blocks = connection.scalars(select(word_blocks.c.content).order_by(word_blocks.c.first_document))
        return [[name[0] for name in NAMES if name.lower().encode() in block.lower()] for block in blocks]


def found_afresh(workspace, **conditions):
    with closing(Workspace(workspace.settings)) as other:
        return [hit.text for hit in all_hits(other, Query(**conditions))]


def test_stored_blocks_serve_new_processes_and_keep_no_deleted_word(each_tiny_workspace, monkeypatch):
    space = each_tiny_workspace
    ids = add(space, "lives", "lives.csv", TABLE)
    assert stored_names(space) == [["A", "B"], ["C", "D"]]
    with monkeypatch.context() as patch:
        patch.delattr(stored_blocks, "make_block")
        patch.delattr("lexdb.lang.generic.forms.lemmatise")
        assert found_afresh(space, cql='"A.*|D.*" [lemma="be"]') == ["Abelard was", "Dunstan was"]
        assert {row.named.key: row.lines for row in get_collocates(space, Query(word="dog")).items}["be"] == 4

    start = TABLE.split("\n")[1].index("bank")
    correction = {"start": start, "end": start + 4, "sense_key": "bank%1:14:00::"}
    Site(space).client.put(f"/api/v1/documents/{ids[0]}/corrections", json=correction)
    assert found_afresh(space, cql='[supersense="noun.group"]') == ["bank"]

    delete_document(space, ids[1])
    assert stored_names(space) == [["C", "D"]]
    with space.database.write() as connection:  # a search does not wait for a long write
        lock_collection(connection, get_collection(space, "lives").id)
        assert found_afresh(space, phrase="* was") == ["Abelard was", "Cassiodorus was", "Dunstan was"]
    assert stored_names(space) == [["C", "D"]]
    assert found_afresh(space, phrase="boethius") == []
    assert stored_names(space) == [["A"], ["C", "D"]]

    def deleting_meanwhile(*rows):
        delete_document(space, ids[2])
        return make_block(*rows)

    delete_document(space, ids[3])
    monkeypatch.setattr(stored_blocks, "make_block", deleting_meanwhile)
    assert found_afresh(space, phrase="cassiodorus") == ["Cassiodorus"]
    assert not any("C" in names for names in stored_names(space))
    delete_collection(space, "lives")
    assert stored_names(space) == []
