"""A first use loads only WordNet. The rest comes when it is needed, and stops nothing else if it cannot."""

from contextlib import closing
from dataclasses import replace

import pytest
import requests
from sqlalchemy import delete

from lexdb.db.tables.resources import resources
from lexdb.errors import NotReadyError
from lexdb.services.documents.collections import get_collection
from lexdb.services.install import defaults
from lexdb.services.install.loaders.wordnet import store_wordnet
from lexdb.services.install.setup import open_workspace, set_up
from lexdb.services.lexicon.lookup import look_up_sense
from lexdb.services.lexicon.roget_heads import roget_head
from lexdb.services.resources.catalogue import list_resources, missing_parts
from lexdb.services.resources.parallel import get_parallel_corpus
from lexdb.services.tagging.tagger import get_tagger
from tests.support import tiny_sources

TEXT = "She paid the money into the bank."


@pytest.fixture
def no_pip_index(monkeypatch, tmp_path):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))


@pytest.fixture
def first_use(tmp_path, monkeypatch, no_pip_index):
    """A new home. The miniatures stand in for NLTK's packages, and Roget cannot be fetched."""
    sources = tmp_path / "sources"
    tiny_sources.write_sources(sources)
    monkeypatch.setenv("LEXDB_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LEXDB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(defaults, "nltk_folder", lambda _, name, __: sources / name.replace("comtrans", ""))
    monkeypatch.setattr(defaults, "load_wordnet", lambda to, *_: store_wordnet(to, tiny_sources.wordnet()))
    with closing(open_workspace()) as workspace:
        yield workspace


def loaded(workspace):
    return [resource.name for resource in list_resources(workspace)]


def test_each_resource_is_loaded_by_what_first_needs_it(first_use, capsys):
    assert [tag.text for tag in get_tagger(first_use).tag(TEXT)] == ["paid", "money", "bank"]
    assert loaded(first_use) == ["wordnet"]

    assert list(get_tagger(first_use, "most-frequent").tag(TEXT))
    assert loaded(first_use) == ["wordnet", "semcor"]
    assert get_parallel_corpus(first_use, "comtrans-de-en").size == 2
    assert loaded(first_use) == ["wordnet", "semcor", "comtrans-de-en"]
    printed = capsys.readouterr()
    assert (printed.out, "SemCor" in printed.err) == ("", True)

    roget = first_use.settings.cache / "roget" / "gutenberg-10681.txt"
    roget.parent.mkdir(parents=True)
    roget.write_text(tiny_sources.ROGET)
    assert roget_head(first_use, "3").as_json()["title"] == "Money"


@pytest.mark.slow
def test_a_sense_gets_what_can_be_had(first_use):
    joins = look_up_sense(first_use, "bank%1:14:00::", "eng").joins
    assert (len(joins.semcor), joins.roget) == (2, ())


def test_naming_semcor_as_a_collection_loads_it(first_use):
    assert get_collection(first_use, "corpus:semcor").documents == 2


@pytest.mark.slow
def test_set_up_loads_all_that_it_can_and_names_the_rest(first_use):
    with pytest.raises(NotReadyError, match=r"Cannot fetch Roget.*lexdb load roget FILE"):
        set_up(first_use)
    assert missing_parts(first_use) == ["roget"]
    with pytest.raises(NotReadyError, match="Cannot fetch Roget"):
        roget_head(first_use, "3")


def test_a_server_without_roget_tags_and_says_why_it_has_none(
    tiny_workspace, start_server, no_pip_index, tmp_path
):
    with tiny_workspace.database.write() as connection:
        connection.execute(delete(resources).where(resources.c.name == "roget"))
    server = start_server(replace(tiny_workspace.settings, cache=tmp_path / "cache"), "--workers", "0")
    server.wait_until_ready()
    assert requests.post(f"{server.url}/api/v1/tag", json={"text": TEXT}).json()["tags"]
    assert requests.get(f"{server.url}/synsets/08420278-n").status_code == 200
    page = requests.get(f"{server.url}/roget")
    assert (page.status_code, "Cannot fetch Roget" in page.text) == (503, True)
    assert "Warning: Cannot fetch Roget" in server.output
