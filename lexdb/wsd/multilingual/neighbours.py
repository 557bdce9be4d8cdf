"""What the rest of a passage says about each of its tokens."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from lexdb.text.document import Document
from lexdb.types import Vectors

REACH = 4  # content words on each side
_BEYOND_THE_SENTENCE = 0.2


def of_all_uses(document: Document, meanings: Vectors) -> Vectors:
    """For each token, the mean meaning of all that are spelt as it is."""
    uses = defaultdict(list)
    for index, word in enumerate(document.texts):
        uses[word.lower()].append(index)
    means = meanings.copy()
    for indexes in uses.values():
        if len(indexes) > 1:
            means[indexes] = meanings[indexes].mean(axis=0)
    return means


def of_neighbours(
    document: Document, topics: Vectors, content: Sequence[int], spans: Sequence[Sequence[int]]
) -> Vectors:
    """For each span, the mean row of the content words around it, but for those that are spelt as it is."""
    if not content:
        return np.zeros((len(spans), topics.shape[1]), np.float32)
    firsts, lasts = (np.array([tokens[end] for tokens in spans])[:, None] for end in (0, -1))
    steps = np.arange(REACH)
    places = np.hstack(
        [np.searchsorted(content, firsts) - 1 - steps, np.searchsorted(content, lasts, "right") + steps]
    )
    tokens = np.take(content, places, mode="clip")
    spellings = np.array([hash(word.lower()) for word in document.texts])
    weights = np.where(document.sentences[tokens] == document.sentences[firsts], 1, _BEYOND_THE_SENTENCE)
    weights *= (places >= 0) & (places < len(content)) & (spellings[tokens] != spellings[firsts])
    # One or two neighbours say less than many.
    shares = weights / np.maximum(weights.sum(axis=1, keepdims=True), REACH)
    means: Vectors = np.einsum("ij,ijk->ik", shares.astype(np.float32), topics[tokens])
    return means
