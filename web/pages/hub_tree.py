"""Laying out HyperLex's tree from left to right, in pixels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

ROW, GAP, LETTER, PADDING = 26, 30, 8, 10


@dataclass
class Node:
    word: str
    distance: float
    sense: int | None  # None for the target
    is_hub: bool
    x: int
    y: float = 0
    children: list["Node"] = field(default_factory=list)

    @property
    def width(self) -> int:
        # Chinese and Japanese characters are twice as wide.
        return LETTER * sum(1 + (letter >= "\u2e80") for letter in self.word) + 2 * PADDING


@dataclass(frozen=True)
class Picture:
    nodes: list[Node]
    width: int
    height: int


def lay_out(target: str, hubs: Sequence[Mapping[str, Any]]) -> Picture:
    """Each leaf has a row of its own, and a parent is centred on its children."""
    nodes: list[Node] = []
    rows = 0

    def place(branch: Mapping[str, Any], x: int, sense: int | None, is_hub: bool) -> Node:
        nonlocal rows
        node = Node(branch["word"], branch["distance"], sense, is_hub, x)
        nodes.append(node)
        for number, child in enumerate(branch["children"]):
            is_root = sense is None
            node.children.append(place(child, x + node.width + GAP, number if is_root else sense, is_root))
        if node.children:
            node.y = (node.children[0].y + node.children[-1].y) / 2
        else:
            rows += 1
            node.y = (rows - 0.5) * ROW
        return node

    place({"word": target, "distance": 0, "children": hubs}, 1, None, False)
    return Picture(nodes, max(node.x + node.width for node in nodes) + 1, rows * ROW)
