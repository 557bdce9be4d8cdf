"""The frozen multilingual encoder: a vector for each word piece, from every third layer."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors import safe_open
from sentencepiece import SentencePieceProcessor

from lexdb.types import Vectors
from lexdb.wsd.method import Arrays
from lexdb.wsd.neural.base_models import read_bert_layers
from lexdb.wsd.neural.encoder import session

LAYERS = (0, 3, 6, 9, 12)  # 0 is the piece's own embedding

_WORDS = "embeddings.word_embeddings.weight"
_WINDOW = 128
_MARGIN = 16  # of context on each side, where a sentence takes several windows
_START, _END, _UNKNOWN, _SPACE = 0, 2, 3, 6
_MOST_PIECES = 16
_ROWS_AT_ONCE = 20_000


class MultilingualEncoder:
    def __init__(self, built: Arrays) -> None:
        self._built = built
        self._splitter = SentencePieceProcessor(model_proto=built["pieces"].tobytes())
        self.split = lru_cache(maxsize=50_000)(self._split)

    def pieces(self, words: Sequence[str], layer: int = 6) -> tuple[Vectors, NDArray[np.intp]]:
        """A vector for each piece of a sentence, and the index of its word. There must be a word."""
        states, sizes = self.states(words, layer)
        return states[:, -1], np.arange(len(words)).repeat(sizes)

    def states(self, words: Sequence[str], layer: int = LAYERS[-1]) -> tuple[Vectors, NDArray[np.intp]]:
        """Each piece's row at each of `LAYERS` up to the given one, and how many pieces each word has."""
        pieces = list(map(self.split, words))
        ids = list(chain.from_iterable(pieces))
        windows = [
            self._read([_START, *ids[read], _END], layer)[1 + kept.start : 1 + kept.stop]
            for read, kept in _windows(len(ids))
        ]
        return np.concatenate(windows), np.fromiter(map(len, pieces), np.intp)

    def embed(self, ids: Sequence[int] | NDArray[np.intp]) -> Vectors:
        vectors: Vectors = self._built["words"].take(ids, axis=0) * self._built["scales"].take(ids)[:, None]
        return vectors

    def _read(self, ids: Sequence[int], layer: int) -> Vectors:
        states = [self.embed(ids)[None]]
        states += self._lower.run(None, {"states": states[-1]})
        if layer > LAYERS[2]:
            states += self._upper.run(None, {"states": states[-1]})
        return np.concatenate(states[: LAYERS.index(layer) + 1]).swapaxes(0, 1)

    # In halves, as alignment needs only the first.
    @cached_property
    def _lower(self) -> onnxruntime.InferenceSession:
        return session(self._built["lower"].tobytes())

    @cached_property
    def _upper(self) -> onnxruntime.InferenceSession:
        return session(self._built["upper"].tobytes())

    def _split(self, word: str) -> tuple[int, ...]:
        found = self._splitter.encode(word[:200].encode(errors="replace").decode())
        # The model's ids are one ahead of the splitter's. A lone space is no part of the word.
        ids = [each + 1 if each else _UNKNOWN for each in found if each + 1 != _SPACE]
        return tuple(ids[:_MOST_PIECES]) or (_UNKNOWN,)


def build_encoder(weights: Path, pieces: Path) -> Arrays:
    """From the published files. Embeddings stay outside the graphs, so that only those in use are read."""
    from lexdb.wsd.neural.graph import build_layers, quantise_rows

    with safe_open(weights, "numpy") as file:
        layers = read_bert_layers({name: file.get_tensor(name) for name in file.keys() if name != _WORDS})  # noqa: SIM118
        size = file.get_slice(_WORDS).get_shape()[0]
    graphs = {
        name: np.frombuffer(build_layers(layers, marks), np.uint8)
        for name, marks in (("lower", LAYERS[:3]), ("upper", LAYERS[2:]))
    }
    rows = []
    for start in range(0, size, _ROWS_AT_ONCE):
        with safe_open(weights, "numpy") as file:  # anew, or all that was read would stay in memory
            rows.append(quantise_rows(file.get_slice(_WORDS)[start : min(start + _ROWS_AT_ONCE, size)]))
    words, scales = map(np.concatenate, zip(*rows, strict=True))
    return {"words": words, "scales": scales, "pieces": np.fromfile(pieces, np.uint8), **graphs}


def _windows(size: int) -> Iterator[tuple[slice, slice]]:
    """The pieces that each window reads, and which of those it answers for."""
    room = _WINDOW - 2
    if size <= room:
        yield slice(0, size), slice(0, size)
        return
    step = room - 2 * _MARGIN
    for first in range(0, size, step):
        start = max(min(first - _MARGIN, size - room), 0)
        yield slice(start, start + room), slice(first - start, min(first + step, size) - start)
