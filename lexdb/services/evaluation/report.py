"""A method's scores beside its baseline's: overall and by group, with bootstrap intervals."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from lexdb.services.evaluation.scoring import Answer, Score
from lexdb.types import POS_NAMES

RESAMPLES = 10_000

_TEST_SET = re.compile(r"(.+)\.d\d+")

Pair = tuple[Answer, Answer]  # a method's answer and the baseline's


def report(
    answers: Sequence[Answer], baseline: str, baseline_answers: Sequence[Answer], seed: int
) -> dict[str, Any]:
    pairs = list(zip(answers, baseline_answers, strict=True))
    is_lexical_sample = len({answer.document for answer in answers}) == len(answers)
    by_word = _grouped(pairs, _word, seed) if is_lexical_sample else {}
    by_pos = _grouped(pairs, _word_class, seed)
    return {
        **_scores(pairs, seed),
        "baseline": baseline,
        "by_test_set": _grouped(pairs, _test_set, seed),
        "by_pos": {name: by_pos[name] for name in POS_NAMES.values() if name in by_pos},
        "by_word": dict(sorted(by_word.items())),
        "word_average": round(fmean(each["f1"] for each in by_word.values()), 1) if by_word else None,
    }


def _scores(pairs: Sequence[Pair], seed: int) -> dict[str, Any]:
    interval, gain_interval = _bootstrap(pairs, seed)
    return {
        **Score.of([own for own, _ in pairs]).as_json(),
        "interval": interval,
        "baseline_f1": Score.of([other for _, other in pairs]).as_json()["f1"],
        "gain_interval": gain_interval,
    }


def _bootstrap(pairs: Sequence[Pair], seed: int) -> tuple[list[float], list[float]]:
    """The 95% percentile intervals of F1, and of its gain over the baseline on the same resamples."""
    if not pairs:
        return [0.0, 0.0], [0.0, 0.0]
    outcomes = Counter((a.is_right, bool(a.decision), b.is_right, bool(b.decision)) for a, b in pairs)
    kinds = sorted(outcomes)
    # Drawing instances with replacement is drawing how many have each outcome.
    shares = [outcomes[kind] / len(pairs) for kind in kinds]
    drawn = np.random.default_rng(abs(seed)).multinomial(len(pairs), shares, RESAMPLES)
    right, answered, baseline_right, baseline_answered = (drawn @ np.array(kinds, int)).T
    f1 = 200 * right / (answered + len(pairs))
    gain = f1 - 200 * baseline_right / (baseline_answered + len(pairs))
    interval, gain_interval = np.percentile([f1, gain], [2.5, 97.5], axis=1).round(1).T.tolist()
    return interval, gain_interval


def _grouped(pairs: Sequence[Pair], group_of: Callable[[Answer], str | None], seed: int) -> dict[str, Any]:
    groups = defaultdict(list)
    for pair in pairs:
        if name := group_of(pair[0]):
            groups[name].append(pair)
    return {name: _scores(members, seed) for name, members in groups.items()}


def _test_set(answer: Answer) -> str | None:
    """The unified format names a text after its test set, as in senseval2.d000."""
    found = _TEST_SET.fullmatch(answer.document)
    return found[1] if found else None


def _word_class(answer: Answer) -> str | None:
    return POS_NAMES[answer.gold.word_class] if answer.gold.word_class else None


def _word(answer: Answer) -> str:
    return f"{answer.gold.lemma}.{answer.gold.word_class}"
