"""From a method's scores to one sense. Ties and back-off are settled here and nowhere else."""

from dataclasses import replace
from typing import NamedTuple

from lexdb.types import Alternative, Basis, Sense, Target
from lexdb.wsd.method import Scores, Verdict

MAX_ALTERNATIVES = 3


class Decision(NamedTuple):
    sense: Sense
    basis: Basis
    confidence: float | None = None
    alternatives: tuple[Alternative, ...] = ()


def decide(target: Target, verdict: Verdict) -> Decision:
    """The best-scored sense. Ties go to the earlier sense; with nothing to tell them apart, to the first."""
    if verdict.senses:
        target = replace(target, senses=verdict.senses, rivals=())
    candidates, scores = target.candidates, verdict.scores
    if type(scores) is Scores:
        senses, values = scores.senses, scores.in_order
    else:
        senses = [sense for sense in candidates if sense.id in scores]
        values = [float(scores[sense.id]) for sense in senses]
    if len(candidates) == 1:
        return Decision(
            candidates[0], "only-sense", _rounded(values[0]) if verdict.calibrated and values else None
        )
    if not values:
        return Decision(candidates[0], "fallback")
    best, *others = sorted(range(len(values)), key=values.__getitem__, reverse=True)
    confidence = _rounded(values[best]) if verdict.calibrated else None
    if len(values) >= len(target.senses) > 1 and values[best] == values[others[-1]]:
        return Decision(candidates[0], "fallback", confidence)
    alternatives = [
        Alternative(senses[index], _rounded(values[index])) for index in others[:MAX_ALTERNATIVES]
    ]
    return Decision(senses[best], "evidence", confidence, tuple(alternatives))


def _rounded(score: float) -> float:
    """To three decimals, in a fifth of the time that `round` takes."""
    return (score * 1000 + 0.5) // 1 / 1000
