"""A model's folder: its manifest, and the weights beside it. No file in it runs code on loading."""

import json
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from lexdb.wsd.neural.base_models import Weights
from lexdb.wsd.neural.encoder import Encoder
from lexdb.wsd.neural.windows import WindowCutter

SHIPPED = Path(__file__).with_name("models")


class Model:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest: dict[str, Any] = json.loads((folder / "manifest.json").read_bytes())

    def coefficients(self, name: str) -> dict[str, float]:
        """Those of one of the small linear models that were fitted on held-out text, by feature."""
        found: dict[str, float] = self.manifest["coefficients"][name]
        return found

    @cached_property
    def cutter(self) -> WindowCutter:
        return WindowCutter((self.folder / "vocabulary.txt").read_text(encoding="utf-8").splitlines())

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder(self.folder / "encoder.onnx", self.cutter)

    @cached_property
    def senses(self) -> Weights:
        """A row for each synset of WordNet 3.0 by its interlingual id, then for each of the supplement's."""
        # Mapped, so that workers share it and only the rows in use are read.
        vectors = np.asarray(np.load(self.folder / "sense-vectors.npy", mmap_mode="r"))
        return {"vectors": vectors, **load_file(self.folder / "senses.safetensors")}

    @cached_property
    def multiword_usage(self) -> dict[str, list[int]]:
        """By lemma.pos: how often the training text takes a run as one word, and how often word by word."""
        usage: dict[str, list[int]] = json.loads((self.folder / "multiword-usage.json").read_bytes())
        return usage


@cache
def shipped(name: str) -> Model:
    return Model(SHIPPED / name)
