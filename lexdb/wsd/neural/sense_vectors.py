"""A vector for any English sense: the trained one where there is one, else one worked out from its gloss."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lexdb.lang.en.word_types import WordTypes
from lexdb.text.document import Document
from lexdb.types import Lexicon, Passage, Sense, Vectors
from lexdb.wsd.neural.flat import lengths, row_products
from lexdb.wsd.neural.model import Model
from lexdb.wsd.neural.outputs import MEANING, WIDTH
from lexdb.wsd.neural.rows import row_of

UNTRAINED = -1
# So many vectors, and as many meanings, stay in the processor's cache.
_ROWS_AT_ONCE = 192


class SenseVectors:
    def __init__(self, lexicon: Lexicon, model: Model) -> None:
        self._lexicon = lexicon
        self._model = model
        self.from_gloss = lru_cache(maxsize=20_000)(self._work_out)

    def of(self, senses: Sequence[Sense]) -> Vectors:
        return np.stack(
            [
                self.from_gloss(each) if row(each) == UNTRAINED else self.trained([row(each)])[0]
                for each in senses
            ]
        )

    def trained(self, rows: Sequence[int] | NDArray[np.intc]) -> Vectors:
        table = self._model.senses
        vectors: Vectors = table["vectors"].take(rows, axis=0).astype(np.float32)
        vectors *= table["scales"].take(rows)[:, None]
        return vectors

    def match(
        self, rows: NDArray[np.intc], meanings: Vectors, owners: NDArray[np.intp]
    ) -> tuple[Vectors, Vectors]:
        """Each trained vector's dot product and cosine with its owner's meaning."""
        table = self._model.senses
        products, sizes = np.empty((2, len(rows)), np.float32)
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some = slice(start, start + _ROWS_AT_ONCE)
            unscaled = table["vectors"].take(rows[some], axis=0).astype(np.float32)
            products[some] = row_products(unscaled, meanings.take(owners[some], axis=0))
            sizes[some] = lengths(unscaled)
        return products * table["scales"].take(rows), products / (sizes * lengths(meanings)[owners])

    def describe(self, sense: Sense) -> Vectors:
        """How the encoder reads the word beside its gloss, and the mean vector of its neighbours."""
        text = f"{sense.lemma.replace('_', ' ')}: {sense.gloss}"
        document, types = Document.of(Passage(0, text, 0, ((0, len(text)),))), WordTypes(self._lexicon)
        kinds = [types.of(word).kind for word in document.texts]
        meanings = self._model.encoder.encode(document, kinds)[:, MEANING]
        head = max(int(document.starts.searchsorted(len(sense.lemma))), 1)
        related = {synset for _, synset in self._lexicon.related([sense.synset]).get(sense.synset, ())}
        synsets = self._lexicon.synsets(related - {sense.synset}).values()
        rows = sorted(found for each in synsets if (found := row_of(each.id, each.ili)) is not None)
        neighbours = self.trained(rows).mean(axis=0) if rows else np.zeros(WIDTH)
        return np.hstack(
            [meanings[:head].mean(axis=0), meanings.mean(axis=0), neighbours, 1], dtype=np.float32
        )

    def _work_out(self, sense: Sense) -> Vectors:
        from_gloss = self._model.senses["from_gloss"].astype(np.float32)
        vector: Vectors = np.einsum("i,ij->j", self.describe(sense), from_gloss)
        return vector


def row(sense: Sense) -> int:
    found = row_of(sense.synset, sense.ili)
    return UNTRAINED if found is None else found
