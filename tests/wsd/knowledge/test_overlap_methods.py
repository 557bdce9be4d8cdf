"""The methods that compare glosses, on the textbook examples."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdb.errors import InputError
from lexdb.types import TaggedDocument, TaggedToken
from lexdb.wsd.knowledge.annealing import anneal
from lexdb.wsd.knowledge.glosses import GlossSets
from lexdb.wsd.knowledge.random_walk import sense_graph
from tests.support.toy_dictionary import Toy, clues, hypernyms, scores

PINE_CONE = Toy(
    {
        "pine.n.1": "kinds of evergreen tree with needle-shaped leaves",
        "pine.n.2": "waste away through sorrow or illness",
        "cone.n.1": "solid body which narrows to a point",
        "cone.n.2": "something of this shape whether solid or hollow",
        "cone.n.3": "fruit of certain evergreen trees",
    }
)
ASH = {
    "ash.n.1": "a tree of the olive family",
    "ash.n.2": "the solid residue left when combustible material is burned",
}
CHURCH_BELLS = Toy(
    {
        "church.n.1": "one of the groups of Christians who have their own beliefs and forms of worship",
        "church.n.2": "a place for public (especially Christian) worship",
        "church.n.3": "a service conducted in a church",
        "bell.n.1": "a hollow device made of metal that makes a ringing sound when struck",
        "bell.n.2": "a push button at an outer door that gives a ringing or buzzing signal when pushed",
        "bell.n.3": "the sound of a bell",
        "ring.v.1": "make a ringing sound",
        "ring.v.2": "ring or echo with sound",
        "ring.v.3": "make (bells) ring, often for the purposes of musical edification",
        "sunday.n.1": "first day of the week; observed as a day of rest and worship by most Christians",
    }
)
BELLS = "The church bells/bell no longer rung/ring on Sundays/sunday."


def test_the_pine_cone_table():
    glosses = GlossSets(PINE_CONE, examples=False).of(PINE_CONE.analyse("pine cone").words)
    pairs = [(f"pine.n.{pine}", f"cone.n.{cone}") for cone in (1, 2, 3) for pine in (1, 2)]
    assert [len(glosses[pine] & glosses[cone]) for pine, cone in pairs] == [0, 0, 1, 0, 2, 0]


@pytest.mark.parametrize(("method", "clue"), [("lesk", "pine: evergreen, trees"), ("annealing", "evergreen")])
def test_pine_cone(method, clue):
    verdicts = PINE_CONE.verdicts(method, "pine cone")
    assert (scores(verdicts["pine"]), scores(verdicts["cone"])) == ([2, 0], [0, 1, 2])
    assert clue in clues(verdicts["cone"], "cone.n.3")


@pytest.mark.parametrize("method", ["lesk", "annealing", "random-walk", "simplified-lesk", "extended-lesk"])
def test_a_word_is_no_evidence_for_itself(method):
    assert not CHURCH_BELLS.verdicts(method, "church after church")["church"].scores


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("This cigar burns slowly and creates a stiff ash.", [0, 1]),
        ("The ash is one of the last trees to come into leaf.", [1, 0]),
    ],
)
def test_the_ash_table(sentence, expected):
    assert scores(Toy(ASH).verdicts("simplified-lesk", sentence)["ash"]) == expected


def test_the_window_ends_where_it_says():
    near, far = (Toy(ASH).verdicts("simplified-lesk", "Trees, such as ash", window=size) for size in (3, 2))
    assert clues(near["ash"], "ash.n.1") == {"Trees": 1}
    assert not far["ash"].scores


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [3, 0]),  # "tree" in two glosses, "trunk" in one
        ({"relations": "hyponym"}, [1, 0]),
        ({"normalise": True}, [3 / 6, 0]),
        ({"function_words": True}, [5, 1]),
    ],
)
def test_extended_lesk_sums_over_related_glosses(options, expected):
    toy = Toy({**ASH, "timber.n.1": "tree having a straight trunk"}, relations=hypernyms(timber="ash.n.1"))
    verdict = toy.verdicts("extended-lesk", "The trunk of ash trees", **options)["ash"]
    assert scores(verdict) == pytest.approx(expected)


@pytest.mark.parametrize("relations", ["", "hypernym, cousin"])
def test_unknown_relations_are_refused(relations):
    with pytest.raises(InputError, match="one or more of hypernym"):
        Toy(ASH).method("extended-lesk", relations=relations)


def test_corpus_lesk_learns_from_tagged_sentences_and_prefers_rare_words():
    sentences = [
        [TaggedToken("ash", "NN", labels=("ash.n.2",)), TaggedToken("left", ""), TaggedToken("olive", "")],
        [TaggedToken("left", "")],
    ]
    toy = Toy(ASH, tagged=[TaggedDocument("one", sentences)])
    found = clues(toy.verdicts("corpus-lesk", "olive ash left")["ash"], "ash.n.2")
    # Of four texts, two have "olive" and three "left", which is in the signature twice.
    expected = math.log(4 / 2) ** 2 / (math.log(4 / 3) ** 2 * (1 + math.log(2)))
    assert found["olive"] / found["left"] == pytest.approx(expected, rel=1e-5)


def redundancy(bags):
    return sum(count - 1 for count in Counter(itertools.chain(*bags)).values())


@settings(max_examples=40)
@given(
    st.lists(st.lists(st.sets(st.sampled_from("abcdefghij"), max_size=4), min_size=1, max_size=3), max_size=5)
)
def test_annealing_matches_exhaustive_search(words):
    chosen = [senses[index] for senses, index in zip(words, anneal(words, 0.9, 0), strict=True)]
    assert redundancy(chosen) == max(map(redundancy, itertools.product(*words)))


def test_annealing_leaves_a_state_that_no_single_change_improves():
    assert anneal([["a", "xyz"], ["a", "xyz"]], 0.9, 0) == [1, 1]


def test_the_church_bells_graph():
    words = CHURCH_BELLS.analyse(BELLS).words
    glosses = GlossSets(CHURCH_BELLS, examples=False).of(words)
    names = [sense.id for word in words for sense in word.senses]
    graph = sense_graph(words, glosses, window=3, normalise=False)
    assert {
        (names[one], names[other]): weight for (one, other), weight in graph.todok().items() if one < other
    } == {
        ("church.n.1", "sunday.n.1"): 2,
        ("church.n.2", "sunday.n.1"): 2,
        ("bell.n.1", "ring.v.1"): 2,
        ("bell.n.1", "ring.v.2"): 1,
        ("bell.n.1", "ring.v.3"): 1,
        ("bell.n.3", "ring.v.1"): 1,
        ("bell.n.3", "ring.v.2"): 1,
    }
    normalised = sense_graph(words, glosses, window=3, normalise=True)
    assert normalised[names.index("bell.n.3"), names.index("ring.v.1")] == pytest.approx(1 / 1.5)


def test_church_bells():
    options = {"window": 3, "normalise": False}
    verdicts = CHURCH_BELLS.verdicts("random-walk", BELLS, **options)
    # Sunday = 0.15 + 0.85 * 2 * church, and church = 0.15 + 0.85 * Sunday / 2. A lone vertex keeps 0.15.
    assert np.allclose(
        scores(verdicts["church"]) + scores(verdicts["sunday"]), [0.77, 0.77, 0.15, 1.46], atol=2e-3
    )
    assert CHURCH_BELLS.choices("random-walk", BELLS, **options)[1:3] == ["bell.n.1", "ring.v.1"]
    assert "rung: make a ringing sound" in clues(verdicts["bell"], "bell.n.1")
