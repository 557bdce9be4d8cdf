"""How far annotators agree. An answer is one category, be it a sense, two or none; unsure is no answer."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from lexdb.services.samples.accuracy import coarse
from lexdb.services.samples.items import Item
from lexdb.types import Sense

Unit = Mapping[str, Hashable]  # each annotator's category for one item

_CONFUSIONS = 20


class Pair(NamedTuple):
    annotators: tuple[str, str]
    items: int
    observed: float
    kappa: float | None  # None where both gave one and the same category throughout


@dataclass(frozen=True)
class Coefficients:
    items: int  # with two answers or more
    observed: float | None
    kappa: float | None  # Cohen's; with more than two annotators, the mean over their pairs
    alpha: float | None
    pairs: Sequence[Pair]


class Confusion(NamedTuple):
    first: tuple[Sense, ...]
    second: tuple[Sense, ...]
    items: int


@dataclass(frozen=True)
class Agreement:
    fine: Coefficients
    coarse: Coefficients
    unsure: int  # answers
    confusions: Sequence[Confusion]


def agreement(items: Sequence[Item]) -> Agreement:
    def units(level: Callable[[Sense], str]) -> list[Unit]:
        return [
            {
                name: frozenset(map(level, each.senses))
                for name, each in item.answers.items()
                if not each.unsure
            }
            for item in items
        ]

    unsure = sum(answer.unsure for item in items for answer in item.answers.values())
    return Agreement(
        coefficients(units(lambda sense: sense.id)), coefficients(units(coarse)), unsure, _confusions(items)
    )


def coefficients(units: Sequence[Unit]) -> Coefficients:
    units = [unit for unit in units if len(unit) > 1]
    shared = defaultdict(list)
    for unit in units:
        for one, other in combinations(sorted(unit), 2):
            shared[one, other].append((unit[one], unit[other]))
    pairs = [_pair(names, answers) for names, answers in sorted(shared.items())]
    kappas = [pair.kappa for pair in pairs if pair.kappa is not None]
    observed = fmean(pair.observed for pair in pairs) if pairs else None
    return Coefficients(len(units), observed, fmean(kappas) if kappas else None, _alpha(units), pairs)


def _pair(names: tuple[str, str], answers: Sequence[tuple[Hashable, Hashable]]) -> Pair:
    size, same = len(answers), sum(one == other for one, other in answers)
    ones, others = (Counter(side) for side in zip(*answers, strict=True))
    by_chance = sum(count * others[category] for category, count in ones.items())
    kappa = (same * size - by_chance) / (size**2 - by_chance) if by_chance < size**2 else None
    return Pair(names, size, same / size, kappa)


def _alpha(units: Sequence[Unit]) -> float | None:
    """Krippendorff's, for nominal data."""

    def unlike_pairs(counts: Counter[Hashable]) -> int:
        return counts.total() ** 2 - sum(count**2 for count in counts.values())

    everything = Counter(category for unit in units for category in unit.values())
    if len(everything) < 2:
        return None
    within = sum(unlike_pairs(Counter(unit.values())) / (len(unit) - 1) for unit in units)
    return 1 - within * (everything.total() - 1) / unlike_pairs(everything)


def _confusions(items: Sequence[Item]) -> list[Confusion]:
    counts: Counter[tuple[tuple[str, ...], tuple[str, ...]]] = Counter()
    senses: dict[tuple[str, ...], tuple[Sense, ...]] = {}
    for item in items:
        given = {tuple(sorted(each.ids)): each.senses for each in item.answers.values() if not each.unsure}
        senses |= given
        counts.update(combinations(sorted(given, reverse=True), 2))
    return [Confusion(senses[a], senses[b], count) for (a, b), count in counts.most_common(_CONFUSIONS)]
