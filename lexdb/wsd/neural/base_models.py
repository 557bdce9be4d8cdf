"""The pretrained encoders, read into one naming and one vocabulary (BERT's uncased one)."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from lexdb.wsd.neural.windows import END, START, WINDOW

Weights = dict[str, NDArray[Any]]

SMALL = "sentence-transformers/all-MiniLM-L6-v2"
LARGE = "sentence-transformers/all-mpnet-base-v2"
REVISIONS = {
    SMALL: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    LARGE: "e8c3b32edf5434bc2275fc9bab85f82640a19130",
}
HEADS = 12
LINEAR_PARTS = ("qkv", "out", "up", "down")

_COMMON = {"up": "intermediate.dense", "down": "output.dense", "second_norm": "output.LayerNorm"}


def read_minilm(path: Path) -> Weights:
    stock = load_file(path)
    return {"words": stock["embeddings.word_embeddings.weight"], **read_bert_layers(stock)}


def read_bert_layers(stock: Weights) -> Weights:
    names = {"out": "attention.output.dense", "first_norm": "attention.output.LayerNorm", **_COMMON}
    return {
        "positions": stock["embeddings.position_embeddings.weight"][:WINDOW]
        + stock["embeddings.token_type_embeddings.weight"][0],
        "epsilon": np.array([1e-12]),
        **_layers(stock, names, [f"attention.self.{name}" for name in ("query", "key", "value")]),
    }


def read_mpnet(path: Path) -> Weights:
    stock = load_file(path)
    names = {"out": "attention.attn.o", "first_norm": "attention.LayerNorm", **_COMMON}
    # MPNet's vocabulary is BERT's with four entries in front; its positions count from two.
    words = stock["embeddings.word_embeddings.weight"]
    words[[START + 4, END + 4]] = words[[0, 2]]
    return {
        "words": words[4:],
        "positions": stock["embeddings.position_embeddings.weight"][2 : WINDOW + 2],
        "epsilon": np.array([1e-5]),
        "distance_bias": stock["encoder.relative_attention_bias.weight"][_distance_buckets()].transpose(
            2, 0, 1
        ),
        **_layers(stock, names, [f"attention.attn.{name}" for name in "qkv"]),
    }


def depth(weights: Weights) -> int:
    return sum(name.endswith(".qkv.weight") for name in weights)


def _layers(stock: Weights, names: dict[str, str], qkv: list[str]) -> Weights:
    weights = {}
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = stock[f"embeddings.LayerNorm.{kind}"]
        for layer in range(sum(name.endswith("intermediate.dense.bias") for name in stock)):
            source, ours = f"encoder.layer.{layer}", f"layers.{layer}"
            weights[f"{ours}.qkv.{kind}"] = np.concatenate([stock[f"{source}.{name}.{kind}"] for name in qkv])
            weights |= {
                f"{ours}.{part}.{kind}": stock[f"{source}.{name}.{kind}"] for part, name in names.items()
            }
    return weights


def _distance_buckets() -> NDArray[np.int64]:
    """Sixteen buckets each way: one for each distance below 8, then logarithmic ones up to 128."""
    ahead = np.arange(WINDOW)[None, :] - np.arange(WINDOW)[:, None]
    distance = np.abs(ahead)
    far = 8 + (np.log2(np.maximum(distance, 8) / 8) * 2).astype(np.int64)
    buckets: NDArray[np.int64] = np.where(distance < 8, distance, np.minimum(far, 15)) + 16 * (ahead > 0)
    return buckets
