"""What lexdb trained on the frozen encoder: a word's meaning and class, and a vector for each synset."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from threadpoolctl import ThreadpoolController

from lexdb.text.document import Document
from lexdb.text.tokens import token_spans
from lexdb.types import Sense, Vectors
from lexdb.wsd.multilingual.encoder import MultilingualEncoder
from lexdb.wsd.multilingual.features import CLASSES, word_features
from lexdb.wsd.multilingual.linear import Linear
from lexdb.wsd.neural.model import Model

# Short sentences are read together, as a call of the encoder costs as much as several words.
_LEAST_TOKENS = 16
_MOST_TOKENS = 400
_WORDS_AT_ONCE = 64
_LEAST_SCORE = math.log(0.05)


class Reading(NamedTuple):
    """A row for each token."""

    meanings: Vectors
    classes: Vectors  # the chance of each of `CLASSES`


class Head:
    def __init__(self, encoder: MultilingualEncoder, model: Model) -> None:
        self.model = model
        self._encoder = encoder
        halves = load_file(model.folder / "head.safetensors")
        weights = self._weights = {name: each.astype(np.float32) for name, each in halves.items()}
        self._hidden = Linear(weights.pop("hidden.weight"), weights["hidden.bias"])
        self._out = Linear(weights.pop("out.weight"), weights["out.bias"])
        self._direct = Linear(weights.pop("direct.weight"), np.zeros_like(weights["out.bias"]))
        self._vectors = np.asarray(np.load(model.folder / "sense-vectors.npy", mmap_mode="r"))
        self._topics = np.asarray(np.load(model.folder / "topic-vectors.npy", mmap_mode="r"))
        self._threads = ThreadpoolController()
        self._common = cache(self._read_common)
        self.from_gloss = lru_cache(maxsize=20_000)(self._from_gloss)

    def read(self, document: Document) -> Reading:
        """There must be a token."""
        cuts = [0]
        for end in [*(np.flatnonzero(np.diff(document.sentences)) + 1).tolist(), len(document)]:
            if end - cuts[-1] >= _LEAST_TOKENS or end == len(document):
                cuts += [*range(cuts[-1] + _MOST_TOKENS, end, _MOST_TOKENS), end]
        return self._read([document.texts[start:end] for start, end in pairwise(cuts)])

    def vectors(self, rows: NDArray[np.intp]) -> tuple[Vectors, Vectors]:
        """With their biases. A meaning's product with one, plus its bias, is about the log of its chance."""
        vectors = self._vectors.take(rows, axis=0) * self._weights["scales"].take(rows)[:, None]
        return vectors, self._weights["biases"].take(rows)

    def topics(self, rows: NDArray[np.intp]) -> Vectors:
        """A product with the topic of a word's neighbours is the log of how much likelier they make each."""
        topics: Vectors = self._topics.take(rows, axis=0) * self._weights["topic scales"].take(rows)[:, None]
        return topics

    def topics_of_meanings(self, meanings: Vectors) -> Vectors:
        topics: Vectors = np.einsum("ij,jk->ik", meanings, self._weights["topic.weight"])
        return topics + self._weights["topic.bias"]

    def nearest(self, meanings: Vectors, *, only_compounds: bool) -> list[list[str]]:
        """For each, the ids of the few likely ones among the commoner synsets, or their compound nouns."""
        synsets, scores = self._common(only_compounds)
        found: list[list[str]] = [[] for _ in meanings]
        for first in range(0, len(meanings), _WORDS_AT_ONCE):
            is_likely = scores(meanings[first : first + _WORDS_AT_ONCE]) > _LEAST_SCORE
            for word, column in zip(*np.divmod(np.flatnonzero(is_likely), len(synsets)), strict=True):
                found[first + word].append(synsets[column])
        return found

    def _read_common(self, only_compounds: bool) -> tuple[list[str], Linear]:
        lines = (self.model.folder / "common-synsets.txt").read_text(encoding="ascii").splitlines()
        cells = [line.split() for line in lines if line.endswith("1") or not only_compounds]
        vectors, biases = self.vectors(np.array([row for row, *_ in cells], np.intp))
        return [synset for _, synset, _ in cells], Linear(vectors.T, biases)

    def _read(self, sentences: Sequence[Sequence[str]]) -> Reading:
        # The products are small, and BLAS's threads would spin on the other workers' cores.
        with self._threads.limit(limits=1, user_api="blas"):
            features = np.concatenate([word_features(self._encoder, words) for words in sentences])
        outputs = self._out(np.maximum(self._hidden(features), 0)) + self._direct(features)
        logits = outputs[:, -len(CLASSES) :]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return Reading(outputs[:, : -len(CLASSES)], odds / odds.sum(axis=1, keepdims=True))

    def _from_gloss(self, sense: Sense) -> tuple[Vectors, float]:
        """For a sense that is not linked to WordNet: from how its word reads beside its gloss."""
        words, gloss = sense.lemma.split("_"), sense.gloss[:500]
        reading = self._read([[*words, ":", *(gloss[start:end] for start, end in token_spans(gloss))]])
        found = np.append(reading.meanings[: len(words)].mean(axis=0), 1) @ self._weights["from_meaning"]
        return found[:-1], found[-1]
