"""Two files in which each line translates the same line of the other."""

import re
from collections.abc import Sequence
from math import log
from statistics import pvariance

from lexdb.errors import InputError
from lexdb.formats.documents.headers import Row
from lexdb.formats.translations.drift import drift_fault, out_of_step

SAME_LINE = "Put each translation on the same line as its original."


def split_lines(text: str) -> list[str]:
    # Not splitlines(), which also breaks at characters that are part of a line to other tools.
    return re.split(r"\r*\n|\r", text.removesuffix("\x1a").removesuffix("\n").removesuffix("\r"))


def paired_lines(names: Sequence[str], texts: Sequence[str]) -> list[Row]:
    """An empty line may stand for a missing translation, or for nothing."""
    left, right = ([line.strip() for line in split_lines(text)] for text in texts)
    filled = [[number for number, line in enumerate(lines, 1) if line] for lines in (left, right)]
    for name, numbers in zip(names, filled, strict=True):
        if not numbers:
            raise InputError(f"{name} holds no text.")
    readings = []
    if len(left) == len(right) or filled[0][-1] == filled[1][-1]:
        both = enumerate(zip(left, right, strict=False), 1)
        readings.append([Row(number, list(cells)) for number, cells in both if any(cells)])
    if len(filled[0]) == len(filled[1]) and filled[0] != filled[1]:
        readings.append([Row(a, [left[a - 1], right[b - 1]]) for a, b in zip(*filled, strict=True)])
    if not readings:
        slipped = out_of_step([(len(left[a - 1]), len(right[b - 1])) for a, b in zip(*filled, strict=False)])
        raise InputError(
            f"{names[0]} has {len(filled[0]):,} lines of text, but {names[1]} has {len(filled[1]):,}. "
            f"{drift_fault(slipped, filled[0])}{SAME_LINE}"
        )
    return min(readings, key=_misfit) if readings[1:] else readings[0]


def _misfit(rows: Sequence[Row]) -> float:
    """A sentence and its translation are about equally long, and an empty line is like neither."""
    return pvariance([log((len(first) + 1) / (len(second) + 1)) for _, (first, second) in rows])
