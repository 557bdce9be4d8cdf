"""Completion, suggestions and the search of definitions."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdb.errors import NotFoundError
from lexdb.services.lexicon.headwords import complete
from lexdb.services.lexicon.lookup import look_up
from lexdb.services.lexicon.records import WordView
from lexdb.services.lexicon.search import match, search
from lexdb.types import POS_NAMES


def completed(workspace, text):
    return [completion.text for completion in complete(workspace, text)]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Intere", "interest"),
        ("mice", "mouse"),
        ("court of l", "court of law"),
        ("mother in l", "mother-in-law"),
        ("Café a", "cafe au lait"),
        ("bank%1:14", "bank%1:14:00::"),
        ("bank.v", "bank.v.01"),
        ("8420278n", "8420278n"),
        ("definately", "definitely"),
    ],
)
def test_the_first_completion(workspace, text, first):
    assert completed(workspace, text)[0] == first


def test_a_space_asks_for_phrases(workspace):
    word, *phrases = completed(workspace, "take ")
    assert word == "take"
    assert len(phrases) == 9 and all(phrase.startswith(("take ", "take-")) for phrase in phrases)


@pytest.mark.parametrize("word", ["good.", "good%", "bank.", "u.s"])
def test_every_completion_can_be_looked_up(workspace, word):
    completions = complete(workspace, word)
    assert completions
    for completion in completions:
        found = look_up(workspace, completion.text)
        if isinstance(found, WordView):
            lemma = completion.text.replace(" ", "_")
            classes = {POS_NAMES[entry.pos] for entry in found.entries if entry.lemma == lemma}
            assert classes == set(completion.note.split(", ")), completion
        else:
            assert found.synset.gloss == completion.note


@pytest.mark.parametrize(
    "query", ["n08420278", "08420278.n", "wn:08420278n", "bank%1:14:00", "bank%251:14:00::"]
)
def test_other_spellings_of_identifiers(workspace, query):
    assert match(workspace, query).synset == "08420278-n"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("recieve", "receive"),
        ("Accomodate", "accommodate"),
        ("angaroo", "kangaroo"),
        ("akngaroo", "kangaroo"),
    ],
)
def test_a_misspelling_gets_suggestions(workspace, typed, meant):
    assert search(workspace, typed).suggestions[0] == meant
    with pytest.raises(NotFoundError, match=f"Did you mean '{meant}'"):
        look_up(workspace, typed)


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("fear of spiders", "arachnophobia"),
        ("FEAR of a spider", "arachnophobia"),
        ("striped african equine", "zebra"),
    ],
)
def test_words_of_a_definition_find_it(workspace, query, word):
    assert word in search(workspace, query).definitions.items[0].words


def test_definitions_come_in_pages(workspace):
    whole = search(workspace, "horses", limit=40)
    first = search(workspace, "horses", limit=20).definitions
    second = search(workspace, "horses", limit=20, cursor=first.next).definitions
    assert first.items + second.items == whole.definitions.items
    assert all("horse" in synset.gloss.lower() for synset in whole.definitions.items)
    assert (whole.match.lemmas[0], whole.suggestions) == ("horse", ())


@pytest.mark.parametrize("query", ["", " ", "?!", "qwertyuiop", "qwertyuiop of"])
def test_nonsense_matches_no_definition(workspace, query):
    assert search(workspace, query).definitions.items == []


@settings(max_examples=25)
@given(st.text(max_size=8), st.sampled_from(["", ".", "%", ".n.", " "]))
def test_any_text_can_be_completed_and_searched(workspace, text, ending):
    assert len(complete(workspace, text + ending)) <= 10
    assert len(search(workspace, text + ending, limit=3).definitions.items) <= 3
