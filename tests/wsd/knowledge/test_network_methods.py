"""The methods that follow a wordnet's relations, on hierarchies small enough to check by hand."""

import math

import numpy as np
import pytest

from lexdb.wsd.knowledge.conceptual_density import density
from lexdb.wsd.knowledge.gloss_edges import gloss_edges
from lexdb.wsd.knowledge.hierarchy import mean_hyponyms
from lexdb.wsd.knowledge.network import Network
from tests.support.toy_dictionary import Toy, clues, hypernyms, scores

NOUNS = "group body division act jury administration department police war".split()
JURY = Toy(
    {
        **{f"{noun}.n.1": "" for noun in NOUNS},
        "administration.n.2": "",
        "operation.n.1": "",
        "operation.n.2": "",
    },
    relations=hypernyms(
        group="body.n.1 division.n.1",
        body="jury.n.1 administration.n.2",
        division="operation.n.2 department.n.1",
        act="operation.n.1 administration.n.1 war.n.1",
        war="police.n.1",
    ),
    counts={"operation.n.1": 2},
)


def test_the_density_formula():
    assert density(1, 3, 13) == 1 / 13
    assert density(3, 2, 7) == pytest.approx((1 + 2 + 2 ** (2**0.2)) / 7)
    assert density(3, 2, 7) == pytest.approx(0.7453, abs=1e-4)


def test_mean_hyponyms_is_the_branching_of_a_regular_tree():
    assert mean_hyponyms(np.array([7, 13, 5, 4]), np.array([3, 3, 2, 4])) == pytest.approx([2, 3, 4, 1])


def test_the_densest_concept_chooses_the_senses_below_it():
    verdicts = JURY.verdicts("conceptual-density", "The jury praised the administration and operation of it")
    # "body" has 2 marks among 3 concepts. Once it has chosen, "act" has one word left, and "group" three.
    assert scores(verdicts["administration"]) == pytest.approx([0, 1])
    assert clues(verdicts["operation"], "operation.n.2") == {
        "under “group” with jury, administration": pytest.approx(density(3, 2, 7))
    }


def test_one_word_alone_makes_no_concept_dense():
    assert not JURY.verdicts("conceptual-density", "operation after operation")["operation"].scores


def test_a_cycle_of_hypernyms_ends():
    glosses = dict.fromkeys(["egg.n.1", "hen.n.1", "hen.n.2"], "")
    toy = Toy(glosses, relations=hypernyms(egg="hen.n.1", hen="egg.n.1"))
    assert toy.choices("conceptual-density", "hen egg") == ["hen.n.1", "egg.n.1"]


@pytest.mark.parametrize(("prior", "weights"), [(2, [0.9, 0.1]), (1, [0.75, 0.25]), (0, [0.5, 0.5])])
def test_pagerank_solves_its_equation_with_the_target_left_out(prior, weights):
    ids = [synset.id for synset in JURY.all_synsets()]
    edges = np.zeros((len(ids), len(ids)))
    for source, _, target in JURY.all_relations():
        edges[ids.index(source), ids.index(target)] = edges[ids.index(target), ids.index(source)] = 1
    start = np.isin(ids, ["jury.n.1", "war.n.1"]) / 2
    ranks = np.linalg.solve(np.eye(len(ids)) - 0.85 * edges / edges.sum(axis=0), 0.15 * start)
    verdict = JURY.verdicts("pagerank", "jury operation war", iterations=100, prior=prior)["operation"]
    assert scores(verdict) == pytest.approx(1e6 * ranks[-2:] * weights, rel=1e-4)
    assert list(clues(verdict, "operation.n.2")) == ["jury"]


@pytest.mark.parametrize("iterations", [1, 2, 3, 4, 5])
def test_pagerank_follows_definitions(iterations):
    toy = Toy({"bank.n.1": "a firm", "bank.n.2": "land beside rivers", "river.n.1": "flowing water"})
    assert toy.choices("pagerank", "river bank", iterations=iterations) == ["river.n.1", "bank.n.2"]
    assert not toy.verdicts("pagerank", "river bank", glosses=False)["bank"].scores


def test_a_word_in_a_definition_gets_the_sense_that_shares_its_neighbours():
    glosses = {"bank.n.1": "a slope", "bank.n.2": "a firm with money", "money.n.1": "", "levee.n.1": "a bank"}
    toy = Toy({**glosses, "loan.n.1": "money from a bank"}, counts={"bank.n.1": 3, "bank.n.2": 2})
    network = Network(toy)
    sources, targets = network.synsets[np.array(gloss_edges(toy, network).nonzero())].tolist()
    assert set(zip(sources, targets, strict=True)) == {
        ("bank.n.2", "money.n.1"),
        ("loan.n.1", "money.n.1"),
        ("loan.n.1", "bank.n.2"),
    }


REVISE = {
    "revise.v.1": "alter a statute",
    "law.n.1,principle": "a rule of nature",
    "law.n.2,legislation": "a rule of a state",
    "law.n.3": "officers",
    "statute.n.1": "",
    "police.n.1": "",
}


@pytest.mark.parametrize(("keep", "winner"), [(1, "law.n.1"), (2, "law.n.2")])
def test_word_pairs_ranks_by_counts_and_then_by_density(keep, winner):
    toy = Toy(
        REVISE,
        relations=[*hypernyms(police="law.n.3"), ("statute.n.1", "hypernym", "law.n.2")],
        raw="Revise the principle. | Principles were revised. | Revised legislation. | Revise | police",
    )
    assert toy.choices("word-pairs", "revise the law", corpus="toy", keep=keep)[1] == winner
    verdict = toy.verdicts("word-pairs", "revise the law", corpus="toy")["law"]
    assert clues(verdict, "law.n.1") == {"principle near revise": 2}
    # The verb's gloss names one concept, a level below the sense, in a hierarchy of two.
    assert clues(verdict, "law.n.2")["density with revise"] == pytest.approx(1 / math.log(1 + 2))
    assert clues(verdict, "law.n.3") == {}
