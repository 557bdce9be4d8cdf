"""One sense per discourse and per collocation."""

from types import SimpleNamespace

import pytest

from lexdb.wsd.decide import decide
from lexdb.wsd.discourse import with_one_sense
from lexdb.wsd.method import Verdict
from tests.support.toy_dictionary import Toy, clues

TOY = Toy(
    {"plant.n.1": "a factory", "plant.n.2": "a flower or tree", "pot.n.1": "", "power.n.1": ""},
)
TEXT = TOY.analyse(
    "Flower pot plant. So a pot plant. So a power plant factory. So a power plant. So a plant tree."
)
PLANTS = [word for word in TEXT.words if word.lemma == "plant"]


def ranks(method, targets=PLANTS):
    """0 where the method abstains."""
    decisions = map(decide, targets, method.score(TEXT, targets))
    return [each.sense.rank if each.basis == "evidence" else 0 for each in decisions]


@pytest.mark.parametrize(
    ("discourse", "collocation", "expected"),
    [
        (False, False, [2, 0, 1, 0, 2]),
        (True, False, [2, 2, 2, 2, 2]),
        (False, True, [2, 2, 1, 1, 2]),
        (True, True, [2, 2, 2, 2, 2]),
    ],
)
def test_uses_that_belong_together_get_one_sense(discourse, collocation, expected):
    lesk = TOY.method("simplified-lesk", window=2)
    method = with_one_sense(lesk, per_discourse=discourse, per_collocation=collocation)
    assert ranks(method) == expected
    assert [rank for plant in PLANTS for rank in ranks(method, [plant])] == expected


def test_the_vote_is_a_clue():
    method = with_one_sense(
        TOY.method("simplified-lesk", window=2), per_discourse=False, per_collocation=True
    )
    [verdict] = method.score(TEXT, PLANTS[:1], explain=True)
    assert list(clues(verdict, "plant.n.2")) == ["1 of 2 uses after “pot”", "Flower"]


def test_probabilities_are_averaged_and_not_counted():
    verdicts = [
        Verdict({"plant.n.1": p, "plant.n.2": 1 - p}, calibrated=True) for p in (0.6, 0.6, 0.6, 0.1, 0.1)
    ]
    inner = SimpleNamespace(score=lambda text, targets, explain: verdicts)
    [verdict] = with_one_sense(inner, per_discourse=True, per_collocation=False).score(TEXT, PLANTS[:1])
    decision = decide(PLANTS[0], verdict)
    assert (decision.sense.id, decision.confidence) == ("plant.n.2", 0.6)
