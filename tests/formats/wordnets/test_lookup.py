"""Looking up words and identifiers, in the service and at the command line."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdb.errors import LimitError, NotFoundError
from lexdb.services.lexicon.lookup import look_up, look_up_sense, look_up_synset, look_up_word


@pytest.mark.parametrize(
    ("word", "entries"),
    [
        ("Mice", [("mouse", "n")]),
        (" courts of  LAW ", [("court_of_law", "n")]),
        ("saw", [("saw", "n"), ("saw", "v"), ("see", "v")]),
        ("qwertyuiop", []),
        ("", []),
    ],
)
def test_a_word_is_found_in_any_form(workspace, word, entries):
    assert [(entry.lemma, entry.pos) for entry in look_up_word(workspace, word).entries] == entries


@pytest.mark.parametrize(
    "query",
    [
        "08420278-n",
        "8420278n",
        "i81364",
        "Depository_financial_institution.n.1",
        "bank.n.02",
        "BANK%1:14:00::",
    ],
)
def test_a_synset_is_found_by_any_identifier(workspace, query):
    assert look_up(workspace, query).synset.id == "08420278-n"


@pytest.mark.parametrize("key", ["24/7%1:28:00::", "'hood%1:15:00::", "galore%5:00:00:abundant:00"])
def test_awkward_keys_are_found(workspace, key):
    assert look_up_sense(workspace, key).as_json()["sense_key"] == key


def test_a_satellite_is_an_adjective(workspace):
    view = look_up_sense(workspace, "galore(ip)%3:00:00:abundant:00")
    assert (view.synset.id, view.synset.name, view.synset.pos) == ("00014358-a", "abounding.s.01", "a")
    assert [(member.form, member.marker) for member in view.members] == [
        ("abounding", None),
        ("galore", "ip"),
    ]
    assert look_up_synset(workspace, "14358-s").synset == view.synset


def test_lexical_relations_belong_to_one_word(workspace):
    def opposites(view):
        return [link["target_word"] for link in view.as_json()["relations"]["antonym"]]

    assert opposites(look_up_sense(workspace, "big%3:00:01::")) == ["little"]
    assert sorted(opposites(look_up_synset(workspace, "large.a.01"))) == ["little", "small"]


def test_the_hypernym_path_runs_from_the_root_through_instances(workspace):
    view = look_up_synset(workspace, "paris.n.01")
    names = [synset.name for synset in view.hypernym_path]
    assert (names[0], *names[-2:]) == ("entity.n.01", "national_capital.n.01", "paris.n.01")
    assert view.relations[0].label == "Is an instance of"


@settings(max_examples=60)
@given(st.text(max_size=12), st.sampled_from(["", ".n.01", ".s.0", "%1:00:00::", "-n"]))
def test_any_query_is_answered_or_not_found(workspace, text, ending):
    try:
        assert json.dumps(look_up(workspace, text + ending).as_json())
    except NotFoundError as error:
        assert str(error).isprintable()


def test_a_long_query_is_refused(workspace):
    with pytest.raises(LimitError):
        look_up(workspace, "a " * 5000)


def test_the_command_prints_senses_relations_and_json(run_cli):
    assert "mouse%1:05:00::  02330245-n  mouse.n.01" in run_cli("lookup", "Mice").stdout
    assert "Is a kind of (hypernym)\n  02329401-n  rodent" in run_cli("lookup", "mouse.n.01").stdout
    reply = json.loads(run_cli("lookup", "courts", "of", "law", "--json", "--lang", "en").stdout)
    assert reply["senses"][0]["lemma"] == "court_of_law"


def test_the_command_fails_in_one_line(run_cli):
    result = run_cli("lookup", "qwertyuiop")
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
