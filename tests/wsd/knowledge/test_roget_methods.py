"""The link to Roget's heads, and the methods that use it, on a toy thesaurus."""

import math

import pytest

from lexdb.errors import InputError
from lexdb.wsd.knowledge import roget_model
from lexdb.wsd.knowledge.roget_link import INHERITED_SHARE, link_synsets
from tests.support.toy_dictionary import Toy, clues, scores

GLOSSES = {
    "bank.n.1": "a firm that keeps money and pays interest",
    "bank.n.2,shore": "land along the coast",
    **dict.fromkeys(["money.n.1", "interest.n.1", "annum.n.1", "fetch.v.1", "levee.n.1"], ""),
}
HEADS = {"Finance": "bank money interest annum", "Location": "bank shore coast", "Transfer": "fetch"}
LINKS = {"bank.n.1": "Finance", "bank.n.2": "Location", "levee.n.1": "Location", "fetch.v.1": "Transfer"}


def test_walkers_bank_scores_three_to_nothing():
    toy = Toy(GLOSSES, heads=HEADS, links=LINKS)
    verdict = toy.verdicts("walker", "The money in this bank fetches/fetch an interest of 8% per annum")[
        "bank"
    ]
    assert scores(verdict) == [3, 0]
    assert clues(verdict, "bank.n.1") == {f"{word}: 1 Finance": 1 for word in ("money", "interest", "annum")}


def test_a_word_that_roget_lacks_votes_through_its_senses():
    assert scores(Toy(GLOSSES, heads=HEADS, links=LINKS).verdicts("walker", "bank levee")["bank"]) == [0, 1]


def test_senses_compete_for_a_word_and_hyponyms_inherit():
    toy = Toy(GLOSSES, heads=HEADS, relations=[("levee.n.1", "hypernym", "bank.n.2")])
    links = {(synset, head): score for synset, head, score in link_synsets(toy, toy.titles(), toy.words())}
    assert {link for link in links if link[0].startswith("bank")} == {("bank.n.1", "1"), ("bank.n.2", "2")}
    assert links["levee.n.1", "2"] == pytest.approx(INHERITED_SHARE * links["bank.n.2", "2"], abs=0.01)


def test_roget_model_learns_a_word_that_the_thesaurus_lacks(monkeypatch):
    monkeypatch.setattr(roget_model, "SMOOTHING", 0)
    toy = Toy(GLOSSES, heads=HEADS, links=LINKS, raw="shore kayak | money vault | money vault | coast gull")
    verdict = toy.verdicts("roget-model", "kayak bank", corpus="toy", margin=0)["bank"]
    # "kayak" is 1 of the 2 words around Location's members, and 1 of the 8 in the corpus.
    assert scores(verdict) == pytest.approx([0, math.log((1 / 2) / (1 / 8))])
    assert list(clues(verdict, "bank.n.2")) == ["kayak: 2 Location"]
    assert not toy.verdicts("roget-model", "kayak bank", corpus="toy", margin=2)["bank"].scores


@pytest.mark.parametrize("method", ["roget-model", "word-pairs"])
def test_a_corpus_without_text_is_refused(method):
    with pytest.raises(InputError, match="notes has no text"):
        Toy(GLOSSES, heads=HEADS, raw="of the").method(method, corpus="notes")
