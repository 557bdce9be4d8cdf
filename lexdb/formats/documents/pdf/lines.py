"""What the steps of reading a PDF pass on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import regex

SENTENCE_END = regex.compile(r"[.!?…。]['\"’”)\]]*$")
# Shares of the page's height: where only margins are, and where a book's headers may be.
EDGE, MARGIN = 0.08, 0.2


class Line(NamedTuple):
    """Words that stand together on a baseline. Places are in points, from the upright page's top left."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_labelled: bool = False  # it began with a raised mark, as a footnote does
    is_pale: bool = False


class Page(NamedTuple):
    lines: list[Line]
    height: float


def is_at_edge(line: Line, page: Page, share: float = EDGE) -> bool:
    return not share < line.baseline / page.height < 1 - share


def on_one_row(one: Line, other: Line) -> bool:
    return abs(one.baseline - other.baseline) < 0.4 * min(one.size, other.size)


def rows_of(lines: Iterable[Line]) -> list[list[Line]]:
    """From top to bottom, each from left to right."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if rows and on_one_row(rows[-1][0], line):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def body_size(lines: Sequence[Line]) -> float:
    """The size of the running text, even where notes take up half of it."""
    left = 0.65 * sum(len(line.text) for line in lines)
    for line in sorted(lines, key=lambda line: line.size):
        if (left := left - len(line.text)) <= 0:
            return line.size
    return 10.0
