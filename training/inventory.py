"""The synsets that get a trained vector, and what is known of each before training."""

from collections import defaultdict
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from scipy import sparse
from tokenizers import BertWordPieceTokenizer

from lexdb.lang.en.morphology import uninflect
from lexdb.types import Lexicon, Synset
from lexdb.wsd.neural import base_models
from lexdb.wsd.neural.graph import build_graph
from lexdb.wsd.neural.outputs import WIDTH
from lexdb.wsd.neural.windows import END
from training.regression import ridge

# A synset shares what it learns with those that it points to by these relations.
_SHARING = {"hypernym", "instance_hypernym", "similar", "derivation", "domain_topic", "pertainym"}
_GLOSS_PIECES = 36


def stock_file(name: str, model: str) -> Path:
    return Path(hf_hub_download(model, name, revision=base_models.REVISIONS[model]))


def vocabulary() -> list[str]:
    return stock_file("vocab.txt", base_models.SMALL).read_text(encoding="utf-8").splitlines()


def contested_synsets(lexicon: Lexicon) -> list[str]:
    """Those of an ambiguous word, or of a word that looks like a form of another (glasses, glass)."""
    synsets = defaultdict(set)
    for sense in lexicon.all_senses():
        synsets[sense.lemma, sense.pos].add(sense.synset)
    contested: set[str] = set()
    for (lemma, pos), own in synsets.items():
        rivals = own.union(*(synsets.get((stem, pos), ()) for stem in uninflect(lemma, pos, lexicon)))
        if len(rivals) > 1:
            contested |= rivals
    return sorted(contested)


def describe(lexicon: Lexicon, contested: list[str]) -> dict[str, np.ndarray]:
    """For each contested synset: stock vectors of its gloss and its surroundings, and whom it shares with."""
    synsets = {synset.id: synset for synset in lexicon.all_synsets()}
    ids = contested + sorted(synsets.keys() - set(contested))
    number = {synset: index for index, synset in enumerate(ids)}
    links = [(number[source], name, number[target]) for source, name, target in lexicon.all_relations()]

    def matrix(names: set[str] | None) -> sparse.csr_array:
        pairs = np.array(sorted({(a, b) for a, name, b in links if names is None or name in names}))
        return sparse.csr_array((np.ones(len(pairs), np.float32), pairs.T), shape=(len(ids), len(ids)))

    size = len(contested)
    neighbours, parents = matrix(None)[:size], matrix({"hypernym", "instance_hypernym"})
    tokenizer = BertWordPieceTokenizer(str(stock_file("vocab.txt", base_models.SMALL)))
    weights = base_models.read_mpnet(stock_file("model.safetensors", base_models.LARGE))
    encoded = sorted({*range(size), *parents[:size].indices.tolist()})
    wide = _unit(_encode([_gloss(synsets[ids[index]]) for index in encoded], tokenizer, weights))
    axes = np.linalg.eigh(wide.T @ wide).eigenvectors[:, -WIDTH:]
    glosses = np.zeros((len(ids), WIDTH), np.float32)
    glosses[encoded] = _unit(wide @ axes)
    names = [" ".join(synsets[id_].words).replace("_", " ") for id_ in ids]
    pieces = tokenizer.encode_batch(names, add_special_tokens=False)
    words = _unit(np.stack([weights["words"][each.ids].mean(axis=0) for each in pieces]))
    words = _unit(words @ ridge(words[encoded], glosses[encoded]))

    sharing = (
        sparse.eye_array(len(ids)).tocsr()[:size] + matrix(_SHARING)[:size] + parents[:size] @ parents
    ).tocsr()
    supersenses = [synsets[id_].supersense for id_ in contested]
    return {
        "axes": axes,  # from MPNet's space to the narrower one of the sense vectors
        "features": np.hstack(
            [glosses[:size], _unit(neighbours @ glosses), _unit(words[:size] + _unit(neighbours @ words))]
        ).astype(np.float32),
        "supersenses": np.unique(np.array(supersenses), return_inverse=True)[1],
        "sharing_starts": sharing.indptr,
        "sharing": sharing.indices,
    }


def _gloss(synset: Synset) -> str:
    return f"{', '.join(synset.words[:4]).replace('_', ' ')}: {synset.gloss}. {' '.join(synset.examples[:1])}"


def _encode(texts: list[str], tokenizer: BertWordPieceTokenizer, weights: base_models.Weights) -> np.ndarray:
    session = onnxruntime.InferenceSession(build_graph(weights))
    pieces = [[*each.ids[:-1][:_GLOSS_PIECES], END] for each in tokenizer.encode_batch(texts)]
    vectors = np.zeros((len(texts), weights["words"].shape[1]), np.float32)
    for length, group in groupby(
        sorted(range(len(texts)), key=lambda i: len(pieces[i])), lambda i: len(pieces[i])
    ):
        indexes, step = list(group), 512 // length
        for start in range(0, len(indexes), step):
            batch = indexes[start : start + step]
            ids = np.array([pieces[index] for index in batch], np.int32)
            vectors[batch] = session.run(None, {"ids": ids, "shapes": ids})[0].mean(axis=1)
        print(f"Encoded the glosses of {length} pieces", flush=True)
    return vectors


def _unit(vectors: np.ndarray) -> np.ndarray:
    """Centred, and each of length one; empty rows stay empty."""
    present = vectors.any(axis=1, keepdims=True)
    centred = (vectors - vectors[present[:, 0]].mean(axis=0)) * present
    return centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-8)
