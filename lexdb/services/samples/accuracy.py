"""How often the method was right, on the items that have been checked."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from lexdb.services.samples.items import Item
from lexdb.services.samples.strata import BANDS, NO_VALUE, band
from lexdb.types import POS_NAMES, Sense

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Share:
    checked: int
    right: int
    accuracy: float | None  # None until an item is checked
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class Accuracy(Share):
    supersense: Share
    ambiguous: Share  # without the words that have only one sense
    by_pos: dict[str, Share]
    by_confidence: dict[str, Share]
    by_stratum: dict[str, Share]


def coarse(sense: Sense) -> str:
    """In a wordnet without supersenses, a sense stands for itself."""
    return sense.supersense or sense.id


def wilson(share: float, size: float) -> tuple[float, float]:
    """The 95% score interval. The size need not be whole."""
    middle = share + _Z**2 / (2 * size)
    reach = _Z * sqrt(share * (1 - share) / size + _Z**2 / (4 * size**2))
    low, high = ((middle + side) / (1 + _Z**2 / size) for side in (-reach, reach))
    return min(max(low, 0.0), share), max(min(high, 1.0), share)


def measure(items: Sequence[Item]) -> Accuracy:
    checked = [item for item in items if item.gold]
    bands = _grouped(checked, lambda item: band(item.confidence), (*BANDS.values(), NO_VALUE))
    return Accuracy(
        **vars(_share(checked)),
        supersense=_share(checked, coarse),
        ambiguous=_share([item for item in checked if item.basis != "only-sense"]),
        by_pos=_grouped(checked, lambda item: POS_NAMES[item.sense.pos], POS_NAMES.values()),
        by_confidence={} if list(bands) == [NO_VALUE] else bands,
        by_stratum=_grouped(
            checked, lambda item: item.stratum, sorted({i.stratum for i in items if i.stratum})
        ),
    )


def _grouped(
    items: Sequence[Item], group_of: Callable[[Item], str | None], order: Iterable[str]
) -> dict[str, Share]:
    groups = defaultdict(list)
    for item in items:
        groups[group_of(item)].append(item)
    return {name: _share(groups[name]) for name in order if name in groups}


def _share(items: Sequence[Item], level: Callable[[Sense], str] = lambda sense: sense.id) -> Share:
    if not items:
        return Share(0, 0, None, None)
    right = [item for item in items if item.gold and level(item.sense) in map(level, item.gold.senses)]
    total = sum(item.weight for item in items)
    share = sum(item.weight for item in right) / total
    # Kish's effective size, which is the number of items where their weights are equal.
    size = total**2 / sum(item.weight**2 for item in items)
    return Share(len(items), len(right), share, wilson(share, size))
