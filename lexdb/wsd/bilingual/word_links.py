"""Linking the words of a sentence to those of its translation."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from lexdb.wsd.multilingual.encoder import MultilingualEncoder

_LAYER = 6
_ROWS_AT_ONCE = 512


def link_words(
    encoder: "MultilingualEncoder", source: Sequence[str], target: Sequence[str]
) -> list[tuple[int, int]]:
    """Two words are linked if a piece of each is the other's nearest, by cosine."""
    if not (source and target):
        return []
    (left, left_words), (right, right_words) = (encoder.pieces(words, _LAYER) for words in (source, target))
    left, right = (each / np.linalg.norm(each, axis=1, keepdims=True) for each in (left, right))
    forward, backward = (
        np.concatenate(
            [(own[at : at + _ROWS_AT_ONCE] @ other.T).argmax(1) for at in range(0, len(own), _ROWS_AT_ONCE)]
        )
        for own, other in ((left, right), (right, left))
    )
    mutual = np.flatnonzero(backward[forward] == np.arange(len(left)))
    return sorted(set(zip(left_words[mutual].tolist(), right_words[forward[mutual]].tolist(), strict=True)))
