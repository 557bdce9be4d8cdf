"""FrameNet's records. A frame is a kind of situation, and a unit is a word in the sense that evokes it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple


class Element(NamedTuple):
    """A role in a frame, such as Buyer."""

    name: str
    core_type: str  # Core, Core-Unexpressed, Peripheral or Extra-Thematic
    definition: str


class Label(NamedTuple):
    start: int
    end: int
    element: str | None  # none for the unit's own words


class Example(NamedTuple):
    text: str
    labels: Sequence[Label]  # in the order of the text; they may overlap

    def pieces(self) -> Iterator[tuple[str, bool, list[str]]]:
        """The text cut at each label's ends, with whether a piece is the unit, and its elements."""
        cuts = sorted({0, len(self.text), *(end for label in self.labels for end in label[:2])})
        for start, end in pairwise(cuts):
            over = [label.element for label in self.labels if label.start <= start < label.end]
            yield self.text[start:end], None in over, list(filter(None, over))


class Unit(NamedTuple):
    number: int  # FrameNet's own
    name: str  # such as "purchase [act].n"
    lemma: str  # lower case with `_`, as in a wordnet
    pos: str  # n, v, a or r as in a wordnet, or FrameNet's own, such as prep
    definition: str
    examples: Sequence[Example]


class Frame(NamedTuple):
    number: int
    name: str
    definition: str  # a line for each paragraph, and for each example, which is in curly quotes
    elements: Sequence[Element]
    units: Sequence[Unit]


class Relation(NamedTuple):
    name: str  # such as Inheritance
    parent: str  # what FrameNet calls the superframe
    child: str
