"""Laying out a synset's picture: relations branch to the left and right, with a row for each neighbour."""

from collections.abc import Sequence
from dataclasses import dataclass

from lexdb.services.lexicon.records import RelationGroup
from lexdb.types import Synset

_ROW, _GAP, _MARGIN = 30, 14, 20
_LABEL_LENGTH = 26

# What is more general or larger goes to the left, and its reverse to the right. The rest even out the sides.
_LEFT = ("hypernym", "instance_hypernym", "holo_", "domain_", "exemplifies")
_RIGHT = ("hyponym", "instance_hyponym", "mero_", "has_domain_", "is_exemplified_by")


@dataclass(frozen=True)
class Leaf:
    y: int
    label: str
    synset: Synset | None  # None stands for those that are left out


@dataclass(frozen=True)
class Limb:
    group: RelationGroup
    side: int  # -1 or 1
    y: int
    leaves: list[Leaf]


@dataclass(frozen=True)
class Picture:
    """The synset is at (0, 0)."""

    label: str
    height: int
    limbs: list[Limb]


def lay_out(centre: Synset, groups: Sequence[RelationGroup]) -> Picture:
    sides: dict[int, list[RelationGroup]] = {
        side: [group for group in groups if group.name.startswith(names)]
        for side, names in ((-1, _LEFT), (1, _RIGHT))
    }
    for group in groups:
        if not group.name.startswith(_LEFT + _RIGHT):
            min(sides.values(), key=_height).append(group)
    limbs = []
    for side, placed in sides.items():
        top = (_GAP - _height(placed)) // 2
        for group in placed:
            leaves = [Leaf(top + row * _ROW + _ROW // 2, *leaf) for row, leaf in enumerate(_rows(group))]
            limbs.append(Limb(group, side, top + len(leaves) * _ROW // 2, leaves))
            top += len(leaves) * _ROW + _GAP
    height = max(_ROW * 2, *map(_height, sides.values())) + 2 * _MARGIN
    return Picture(_label(centre.words[:1] or [centre.id], 18), height, limbs)


def _rows(group: RelationGroup) -> list[tuple[str, Synset | None]]:
    words = {
        link.synset: (link.target_word,) if link.target_word else link.synset.words for link in group.links
    }
    rows: list[tuple[str, Synset | None]] = [
        (_label(forms or [synset.id], _LABEL_LENGTH), synset) for synset, forms in words.items()
    ]
    left_out = group.total - len(group.links)
    return [*rows, (f"{left_out:,} more", None)] if left_out else rows


def _height(groups: Sequence[RelationGroup]) -> int:
    return sum(len(_rows(group)) * _ROW + _GAP for group in groups)


def _label(words: Sequence[str], length: int) -> str:
    """The first two words if they fit, or else as much of the first as does."""
    both, first = (", ".join(words[:count]).replace("_", " ") for count in (2, 1))
    return both if len(both) <= length else first if len(first) <= length else first[: length - 1] + "…"
