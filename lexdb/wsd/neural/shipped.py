"""The weights that ship in the package. No file here runs code on loading."""

import json
from functools import cache
from pathlib import Path

from safetensors.numpy import load_file

from lexdb.lang.en.multiword_choice import MultiwordModel
from lexdb.wsd.neural.base_models import Weights
from lexdb.wsd.neural.encoder import Encoder
from lexdb.wsd.neural.windows import WindowCutter

FOLDER = Path(__file__).with_name("weights")
VOCABULARY = FOLDER / "vocabulary.txt"
ENCODER = FOLDER / "neural-encoder.onnx"
SENSES = FOLDER / "neural-senses.safetensors"
MULTIWORD_USAGE = FOLDER / "multiword-usage.json"
ADAPTERS = FOLDER / "neural-large-adapters.safetensors"


@cache
def window_cutter() -> WindowCutter:
    return WindowCutter(VOCABULARY.read_text(encoding="utf-8").splitlines())


@cache
def small_encoder() -> Encoder:
    return Encoder(ENCODER.read_bytes(), window_cutter())


@cache
def sense_table() -> Weights:
    return load_file(SENSES)


def multiword_model() -> MultiwordModel:
    return MultiwordModel(coefficients("multiwords"), json.loads(MULTIWORD_USAGE.read_bytes()))


def coefficients(name: str) -> dict[str, float]:
    """Those of one of the small linear models that were fitted on held-out text, by feature."""
    found: dict[str, float] = json.loads((FOLDER / f"{name}.json").read_bytes())
    return found
