"""`neural-large`: the evidence of `neural`, and of MPNet with trained low-rank adapters."""

import hashlib
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from lexdb.wsd.method import Arrays, Pretrained, Resources
from lexdb.wsd.neural.base_models import LARGE, REVISIONS, Weights, read_mpnet
from lexdb.wsd.neural.encoder import Encoder, has_gpu
from lexdb.wsd.neural.model import shipped
from lexdb.wsd.neural.small import Scorer

_WEIGHTS = "model.safetensors"
_BASE = Pretrained(
    LARGE,
    REVISIONS[LARGE],
    {_WEIGHTS: "78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658"},
    "LEXDB_LARGE_MODEL",
)


class NeuralLarge(Scorer):
    def __init__(self, resources: Resources) -> None:
        small, large, gpu = shipped("neural"), shipped("neural-large"), has_gpu()
        adapters = large.folder / "adapters.safetensors"
        built = resources.model(
            "neural-large", [_sha256(adapters), gpu], lambda: _build(resources, adapters, gpu)
        )
        encoder = Encoder(built["graph"].tobytes(), small.cutter, gpu=gpu)
        super().__init__(resources.lexicon, small, large.coefficients("senses"), encoder)


def merged_graph(stock: Weights, trained: Weights, *, int8: bool) -> bytes:
    from lexdb.wsd.neural.graph import build_graph

    weights = stock | {name: each.astype(np.float32) for name, each in trained.items()}
    for part in [name.removesuffix(".left") for name in weights if name.endswith(".left")]:
        weights[f"{part}.weight"] = (
            weights[f"{part}.weight"] + weights[f"{part}.left"] @ weights[f"{part}.right"]
        )
    return build_graph(weights, int8=int8)


def _build(resources: Resources, adapters: Path, gpu: bool) -> Arrays:
    path = resources.pretrained(_BASE, _WEIGHTS)
    resources.progress("Preparing neural-large", 0, None)
    # onnxruntime has no GPU kernel for the int8 product.
    return {
        "graph": np.frombuffer(merged_graph(read_mpnet(path), load_file(adapters), int8=not gpu), np.uint8)
    }


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
