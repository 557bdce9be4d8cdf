"""The pretrained models' files."""

from pathlib import Path

from huggingface_hub import hf_hub_download

from lexdb.wsd.neural import base_models


def stock_file(name: str, model: str) -> Path:
    return Path(hf_hub_download(model, name, revision=base_models.REVISIONS[model]))
