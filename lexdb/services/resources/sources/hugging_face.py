"""A pretrained model's weights: from the folder that the user names, or else from Hugging Face."""

from pathlib import Path

from lexdb.errors import NotReadyError
from lexdb.settings import Settings
from lexdb.types import Progress

_WEIGHTS = "model.safetensors"


def weights_file(settings: Settings, name: str, revision: str, progress: Progress) -> Path:
    remedy = f"Set LEXDB_LARGE_MODEL to a folder that holds the {_WEIGHTS} of {name}."
    if settings.large_model:
        if not (settings.large_model / _WEIGHTS).is_file():
            raise NotReadyError(f"{settings.large_model} has no {_WEIGHTS}. {remedy}")
        return settings.large_model / _WEIGHTS
    from huggingface_hub import hf_hub_download

    progress(f"Fetching {name}", 0, None)
    try:
        return Path(hf_hub_download(name, _WEIGHTS, revision=revision))
    except OSError as error:
        raise NotReadyError(f"Cannot fetch {name} from Hugging Face. {remedy}") from error
