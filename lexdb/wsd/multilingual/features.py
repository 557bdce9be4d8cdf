"""What the head is told of each word, and the classes that it tells apart."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexdb.types import Vectors
from lexdb.wsd.multilingual.encoder import LAYERS, MultilingualEncoder

CLASSES = ("n", "v", "a", "r", "name", "other")
NAME, OTHER = CLASSES.index("name"), CLASSES.index("other")
MIDDLE = LAYERS.index(6)


def word_features(encoder: MultilingualEncoder, words: Sequence[str]) -> Vectors:
    return pooled_states(*encoder.states(words))


def pooled_states(states: Vectors, sizes: NDArray[np.intp]) -> Vectors:
    """A word's mean piece at each layer, and its last, which holds its ending or a compound's head."""
    ends = np.cumsum(sizes)
    shares = np.eye(len(sizes), dtype=np.float32).repeat(sizes, axis=1) / sizes.astype(np.float32)[:, None]
    return np.hstack([shares @ states.reshape(len(states), -1), states[ends - 1, MIDDLE]])
