"""A first vector for each synset that has none: from its gloss, its hypernyms and its neighbours."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from scipy import sparse
from tokenizers import BertWordPieceTokenizer

from lexdb.lang.en.modern import modern_synsets
from lexdb.types import Lexicon, Synset, Vectors
from lexdb.wsd.neural import base_models
from lexdb.wsd.neural.graph import build_graph
from lexdb.wsd.neural.outputs import WIDTH
from lexdb.wsd.neural.rows import row_of
from lexdb.wsd.neural.windows import END
from training.regression import ridge
from training.stock import stock_file

_GLOSS_PIECES = 32
_SAMPLES = 20_000
_DEEPEST = 8


def synsets_by_row(lexicon: Lexicon) -> list[Synset]:
    """WordNet's, then the supplement's."""
    listed = sorted(lexicon.all_synsets(), key=lambda synset: row_of(synset.id, synset.ili) or 0)
    supersenses = {synset.id: synset.supersense for synset in listed}
    return listed + [
        Synset(each.id, each.pos, None, None, supersenses[each.hypernym], each.words, each.gloss, ())
        for each in modern_synsets()
    ]


def supersense_numbers(synsets: Sequence[Synset]) -> NDArray[np.intp]:
    return np.unique([str(synset.supersense) for synset in synsets], return_inverse=True)[1]


def completed(earlier: Vectors, synsets: Sequence[Synset], lexicon: Lexicon) -> Vectors:
    """New rows come from a regression over the synsets that SemCor lacks, as those are most like them."""
    vectors = np.pad(earlier, ((0, len(synsets) - len(earlier)), (0, 0)))
    known = np.count_nonzero(vectors, axis=1) > 0
    if known.all():
        return vectors
    rows = {synset.id: row for row, synset in enumerate(synsets)}
    seen = {sense.synset for sense in lexicon.all_senses() if sense.count}
    unseen = np.flatnonzero(known & [synset.id not in seen for synset in synsets])
    sample = np.random.default_rng(0).permutation(unseen)[:_SAMPLES]
    links = [(rows[source], name, rows[target]) for source, name, target in lexicon.all_relations()]
    links += [(rows[each.id], "hypernym", rows[each.hypernym]) for each in modern_synsets()]
    parents = _matrix([(a, b) for a, name, b in links if name.endswith(("hypernym", "similar"))], len(rows))
    neighbours = _matrix([(a, b) for a, _, b in links if a != b], len(rows))
    inherited = vectors
    for _ in range(_DEEPEST):
        inherited = np.where(known[:, None], vectors, _mean(parents, inherited))
    wanted = np.concatenate([sample, np.flatnonzero(~known)])
    features = np.hstack(
        [
            _encode([_gloss(synsets[row]) for row in wanted]),
            _mean(parents[wanted], inherited),
            _mean(neighbours[wanted], vectors),
            np.eye(64, dtype=np.float32)[supersense_numbers(synsets)[wanted]],
        ]
    )
    predicted = features[len(sample) :] @ ridge(features[: len(sample)], vectors[sample]).astype(np.float32)
    # A regression shrinks towards the mean, which would make every new sense a weak rival.
    length = np.linalg.norm(vectors[sample], axis=1).mean()
    vectors[~known] = predicted * length / np.linalg.norm(predicted, axis=1, keepdims=True)
    return vectors


def _matrix(pairs: Sequence[tuple[int, int]], size: int) -> sparse.csr_array:
    places = np.array(sorted(set(pairs))).T
    return sparse.csr_array((np.ones(places.shape[1], np.float32), places), shape=(size, size))


def _mean(links: sparse.csr_array, vectors: Vectors) -> Vectors:
    """Over the linked rows that are not empty."""
    mean: Vectors = links @ vectors / np.maximum(links @ vectors.any(axis=1), 1)[:, None]
    return mean


def _gloss(synset: Synset) -> str:
    return f"{', '.join(synset.words[:3]).replace('_', ' ')}: {synset.gloss}"


def _encode(texts: Sequence[str]) -> Vectors:
    """With the stock encoder, which was made for whole sentences."""
    weights = base_models.read_minilm(stock_file("model.safetensors", base_models.SMALL))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(build_graph(weights), options)
    tokenizer = BertWordPieceTokenizer(str(stock_file("vocab.txt", base_models.SMALL)))
    pieces = [[*each.ids[:-1][:_GLOSS_PIECES], END] for each in tokenizer.encode_batch(texts)]
    vectors = np.zeros((len(texts), WIDTH), np.float32)
    for length, group in groupby(
        sorted(range(len(texts)), key=lambda i: len(pieces[i])), lambda i: len(pieces[i])
    ):
        indexes, step = list(group), 256 // length
        for start in range(0, len(indexes), step):
            batch = indexes[start : start + step]
            ids = np.array([pieces[index] for index in batch], np.int32)
            vectors[batch] = session.run(None, {"ids": ids, "kinds": ids})[0].mean(axis=1)
    units: Vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return units
