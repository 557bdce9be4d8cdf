"""From a method's scores to one sense. Ties and back-off are settled here and nowhere else."""

from dataclasses import replace
from typing import NamedTuple

from lexdb.types import Alternative, Basis, Sense, Target
from lexdb.types.frozen import quick_maker
from lexdb.wsd.method import Scores, Verdict

MAX_ALTERNATIVES = 3

_make_alternative = quick_maker(Alternative)


class Decision(NamedTuple):
    sense: Sense
    basis: Basis
    confidence: float | None = None
    alternatives: tuple[Alternative, ...] = ()


def decide(target: Target, verdict: Verdict) -> Decision:
    """The best-scored sense. Ties go to the earlier sense; with nothing to tell them apart, to the first."""
    if verdict.senses:
        target = replace(target, senses=verdict.senses, rivals=())
    candidates, scores = target.senses + target.rivals, verdict.scores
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
    ranked = sorted(range(len(values)), key=values.__getitem__, reverse=True)
    top = values[ranked[0]]
    confidence = _rounded(top) if verdict.calibrated else None
    if top == values[ranked[-1]] and len(values) >= len(target.senses) > 1:
        return Decision(candidates[0], "fallback", confidence)
    alternatives = []
    for index in ranked[1 : 1 + MAX_ALTERNATIVES]:
        alternatives.append(_make_alternative(senses[index], _rounded(values[index])))
    return Decision(senses[ranked[0]], "evidence", confidence, tuple(alternatives))


def _rounded(score: float) -> float:
    """To three decimals, in a fifth of the time that `round` takes."""
    return (score * 1000 + 0.5) // 1 / 1000
