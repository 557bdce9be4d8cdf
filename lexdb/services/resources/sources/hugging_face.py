"""A pretrained model's weights: from the folder that the user names, or else from Hugging Face."""

from pathlib import Path

from lexdb.db.failures import DiskFullError, is_disk_full
from lexdb.errors import NotReadyError
from lexdb.settings import Settings
from lexdb.types import Progress

_WEIGHTS = "model.safetensors"


def weights_file(settings: Settings, name: str, revision: str, progress: Progress) -> Path:
    if settings.large_model:
        if not (settings.large_model / _WEIGHTS).is_file():
            raise NotReadyError(
                f"{settings.large_model} has no {_WEIGHTS}. "
                f"Set LEXDB_LARGE_MODEL to a folder that holds the {_WEIGHTS} of {name}."
            )
        return settings.large_model / _WEIGHTS
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cache = settings.cache / "huggingface"
    for folder in (cache, None):  # None is Hugging Face's own cache, which is only read
        if isinstance(found := try_to_load_from_cache(name, _WEIGHTS, folder, revision), str):
            return Path(found)
    progress(f"Fetching {name}", 0, None)
    try:
        return Path(hf_hub_download(name, _WEIGHTS, revision=revision, cache_dir=cache))
    except Exception as error:  # its HTTP library, whose errors pass through, differs between versions
        if is_disk_full(cache):
            raise DiskFullError(f"The disk of {cache} is full. Free some space, and try again.") from error
        raise NotReadyError(
            f"Cannot fetch {name} from Hugging Face. Check the network and try again, "
            f"or set LEXDB_LARGE_MODEL to a folder that holds its {_WEIGHTS}."
        ) from error
