"""A pretrained model's files: from the folder that the user names, or else from Hugging Face."""

import hashlib
from pathlib import Path

from lexdb.db.failures import DiskFullError, is_disk_full
from lexdb.errors import InputError, NotReadyError
from lexdb.settings import Settings
from lexdb.types import Progress
from lexdb.wsd.method import Pretrained


def model_file(settings: Settings, model: Pretrained, name: str, progress: Progress) -> Path:
    if folder := settings.model_folders.get(model.variable):
        path = folder / name
        if not path.is_file():
            raise NotReadyError(f"{folder} has no {name}. {_remedy(model)}")
    else:
        path = _fetched(settings.cache / "huggingface", model, name, progress)
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != model.checksums[name]:
            raise InputError(f"{path} is not the model that lexdb was trained on. Give it {model.name}.")
    return path


def _fetched(cache: Path, model: Pretrained, name: str, progress: Progress) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    for folder in (cache, None):  # None is Hugging Face's own cache, which is only read
        if isinstance(found := try_to_load_from_cache(model.name, name, folder, model.revision), str):
            return Path(found)
    progress(f"Fetching {model.name}", 0, None)
    try:
        return Path(hf_hub_download(model.name, name, revision=model.revision, cache_dir=cache))
    except Exception as error:  # its HTTP library, whose errors pass through, differs between versions
        if is_disk_full(cache):
            raise DiskFullError(f"The disk of {cache} is full. Free some space, and try again.") from error
        raise NotReadyError(
            f"Cannot fetch {model.name} from Hugging Face. Check the network and try again. {_remedy(model)}"
        ) from error


def _remedy(model: Pretrained) -> str:
    files = " and ".join(model.checksums)
    return f"To use a copy of your own, set {model.variable} to a folder with the {files} of {model.name}."
