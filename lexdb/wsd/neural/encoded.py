"""Passages as the small encoder read them, end to end, so that one array operation serves them all."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

import numpy as np

from lexdb.lang.en.reading import Reading
from lexdb.lang.en.tags import TAGS
from lexdb.wsd.neural.encoder import Encoder
from lexdb.wsd.neural.outputs import TAG_LOGITS

_SAME_CLASS = np.array([[first[:2] == second[:2] for second in TAGS] for first in TAGS], np.float32)


class Encoded:
    """A token's place counts through all the passages. Nothing here makes one passage depend on another."""

    def __init__(self, readings: Sequence[Reading], encoder: Encoder) -> None:
        """Each reading needs a token."""
        documents = [reading.document for reading in readings]
        self.types = list(chain.from_iterable(reading.types for reading in readings))
        self.outputs = encoder.encode_all(documents, [each.kind for each in self.types])

        logits = self.outputs[:, TAG_LOGITS]
        self.chances = np.exp(logits - logits.max(axis=1, keepdims=True))  # of each part of speech
        self.chances /= self.chances.sum(axis=1, keepdims=True)
        # The class is chosen first, so that a verb's five tags do not split its vote.
        by_class = np.einsum("ij,jk->ik", self.chances, _SAME_CLASS)
        chosen = (_SAME_CLASS[by_class.argmax(axis=1)] * self.chances).argmax(axis=1)
        self.tags: list[str] = [TAGS[tag] for tag in chosen.tolist()]
        self.certainties: list[float] = by_class.max(axis=1).clip(max=1).tolist()  # of each token's class

        self.starts = [0, *accumulate(map(len, documents))]  # of each passage, and the last one's end
        self.passages = [number for number, each in enumerate(documents) for _ in each.texts]  # by place
        self.opens = np.zeros(len(self.types) + 1, bool)  # whether a place has no token before it
        self.opens[self.starts] = True
        self.readings = [
            reading._replace(document=reading.document.with_tags(self.tags[start:end]))
            for reading, (start, end) in zip(readings, pairwise(self.starts), strict=True)
        ]
