"""Finding where sentences have slipped against their translations, as after a line that was split in two."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

_WINDOW, _STRIDE, _FARTHEST = 24, 8, 10  # in lines
_CLOSE, _LOOSE = 0.8, 0.5  # correlations
_NOISE = 0.01  # a variance that means nothing, as among the words of a glossary


def out_of_step(lengths: Sequence[tuple[int, int]]) -> list[bool]:
    """For each pair, from its sides' lengths, as a long sentence has a long translation.

    A stretch begins where the lengths follow those some lines away and not their own, and lasts until they
    follow their own again.
    """
    if len(lengths) < _WINDOW + _FARTHEST:
        return [False] * len(lengths)
    left, right = np.log(np.array(lengths, "f").T + 10)
    own = _correlations(left, right)
    near = np.zeros_like(own)
    for shift in range(1, _FARTHEST + 1):
        for found in _correlations(left[shift:], right[:-shift]), _correlations(left[:-shift], right[shift:]):
            near[: len(found)] = np.maximum(near[: len(found)], found)
    slipped, is_out = np.zeros(len(lengths), bool), False
    for number, fit in enumerate(own):
        start = number * _STRIDE
        if is_out:
            is_out = fit < _CLOSE
        elif fit < _LOOSE and near[number] > _CLOSE:
            # A few sentences that are repeated in turn may fit by chance.
            is_out = len(set(lengths[start : start + _WINDOW])) > _WINDOW / 2
        if is_out:
            slipped[start : start + _WINDOW if number + 1 < len(own) else None] = True
    return list(slipped.tolist())


def drift_fault(slipped: Sequence[bool], lines: Sequence[int]) -> str:
    """A sentence, if there is any drift. Several slips close together hide the first of them."""
    if not any(slipped):
        return ""
    return f"The two sides drift apart near line {lines[slipped.index(True)]:,}, or before. "


def _correlations(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    a, b = (sliding_window_view(side, _WINDOW)[::_STRIDE] for side in (left, right))
    a, b = (each - each.mean(1, keepdims=True) for each in (a, b))
    return np.asarray((a * b).mean(1) / np.sqrt((a.var(1) + _NOISE) * (b.var(1) + _NOISE)))
