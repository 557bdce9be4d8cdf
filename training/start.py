"""What a round of training starts from: the models of the round before."""

from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper
from safetensors.numpy import load_file

from lexdb.lang.en.word_types import KINDS
from lexdb.types import Vectors
from lexdb.wsd.neural import base_models
from lexdb.wsd.neural.base_models import Weights
from lexdb.wsd.neural.outputs import COLUMNS
from training.stock import stock_file

_SMALL_DEPTH = 6
_LARGEST_WEIGHT = 100


def small_weights(models: Path) -> Weights:
    """Read back from the graph, whose constants stand in the order in which `build_graph` adds them."""
    constants = map(numpy_helper.to_array, onnx.load(models / "neural/encoder.onnx").graph.initializer)
    arrays = (each for each in constants if each.ndim and each.dtype != np.int64)
    weights = {"words": next(arrays) * next(arrays), "kinds": next(arrays), "positions": next(arrays)}
    layers = (
        f"layers.{layer}.{part}"
        for layer in range(_SMALL_DEPTH)
        for part in ("qkv", "out", "first_norm", "up", "down", "second_norm")
    )
    for name in ("norm", *layers, "head"):
        matrix = next(arrays)
        weights[f"{name}.weight"] = (matrix * next(arrays) if matrix.dtype == np.int8 else matrix).T.copy()
        weights[f"{name}.bias"] = next(arrays)
    # An earlier round may have had fewer kinds of word, and fewer outputs.
    weights["kinds"] = np.tile(weights["kinds"], (KINDS // len(weights["kinds"]), 1))
    added = COLUMNS - len(weights["head.bias"])
    weights["head.weight"] = np.pad(weights["head.weight"], ((0, added), (0, 0)))
    weights["head.bias"] = np.pad(weights["head.bias"], (0, added))
    # MiniLM's last layer has a dead output. A huge weight on it adds noise in training, and defeats int8.
    dead = np.abs(weights["head.weight"]).max(axis=0) > _LARGEST_WEIGHT
    constant = weights[f"layers.{_SMALL_DEPTH - 1}.second_norm.bias"][dead]
    weights["head.bias"] += weights["head.weight"][:, dead] @ constant
    weights["head.weight"][:, dead] = 0
    return weights | {"epsilon": np.array([1e-12])}


def large_weights(models: Path) -> tuple[Weights, Weights]:
    """The stock encoder, and what was trained on top of it."""
    stock = base_models.read_mpnet(stock_file("model.safetensors", base_models.LARGE))
    trained = load_file(models / "neural-large/adapters.safetensors")
    return stock, {name: array.astype(np.float32) for name, array in trained.items()}


def sense_vectors(models: Path) -> Vectors:
    """A synset that has no vector yet has a row of zeros, or no row."""
    folder = models / "neural"
    vectors: Vectors = (
        np.load(folder / "sense-vectors.npy") * load_file(folder / "senses.safetensors")["scales"][:, None]
    )
    return vectors
