"""Built models, kept in the home folder. Each version of lexdb builds its own, as their layout may differ."""

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import distribution, distributions
from pathlib import Path

import numpy as np
from filelock import FileLock

from lexdb.files import staged
from lexdb.services.workspace import Workspace
from lexdb.types import Lexicon, Progress
from lexdb.wsd.method import Arrays

_THIS_LEXDB = distribution("lexdb")
_VERSION = _THIS_LEXDB.version
_BUILDER = "built-by.json"
_MODEL_NAME = re.compile(r"\w.*-[0-9a-f]{16}(\.part)?")


@dataclass(frozen=True)
class ModelCache:
    workspace: Workspace
    lexicon: Lexicon
    progress: Progress

    def model(self, name: str, depends_on: Sequence[object], build: Callable[[], Arrays]) -> Arrays:
        folder = self._folder(name, depends_on)
        if not folder.exists():
            folder.parent.mkdir(exist_ok=True)
            with FileLock(f"{folder}.lock"):
                if not folder.exists():
                    _remove_unused(folder.parent)
                    _save(build(), folder, depends_on)
        # Mapped, so that workers share the memory; viewed as plain arrays, which slice faster.
        return {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in folder.glob("*.npy")}

    def _folder(self, name: str, depends_on: Sequence[object]) -> Path:
        fingerprint = hashlib.sha256(json.dumps([self.lexicon.checksum, *depends_on]).encode()).hexdigest()
        return self.workspace.settings.home / "models" / f"{name}-{_VERSION}-{fingerprint[:16]}"


def forget_models(workspace: Workspace, checksum: str) -> None:
    """Those that were built from a resource, as they hold its words."""
    for record in list((workspace.settings.home / "models").glob(f"*/{_BUILDER}")):
        folder = record.parent
        with suppress(OSError):  # Windows keeps a file that a process has mapped
            if checksum in json.dumps(json.loads(record.read_bytes()).get("depends_on")):
                with staged(folder.parent) as aside:
                    folder.rename(aside / folder.name)


def _save(arrays: Arrays, folder: Path, depends_on: Sequence[object]) -> None:
    with staged(folder.parent, folder.name, lock=folder.name) as stage:
        (stage / folder.name).mkdir()
        for name, array in arrays.items():
            np.save(stage / folder.name / f"{name}.npy", array, allow_pickle=False)
        installed_in = str(Path(str(_THIS_LEXDB.locate_file(""))).resolve())
        builder = {"version": _VERSION, "installed_in": installed_in, "depends_on": depends_on}
        (stage / folder.name / _BUILDER).write_text(json.dumps(builder), encoding="ascii")


def _remove_unused(models: Path) -> None:
    # Moved aside first, so that no model is ever left in part.
    with FileLock(models / "unused.lock"), staged(models, lock="unused") as aside:
        for folder in list(models.iterdir()):
            if _MODEL_NAME.fullmatch(folder.name) and not _builder_is_installed(folder):
                folder.rename(aside / folder.name)
                Path(f"{folder}.lock").unlink(missing_ok=True)


def _builder_is_installed(folder: Path) -> bool:
    """Another environment, with another version of lexdb, may share this home."""
    if not (folder / _BUILDER).exists():
        return False
    builder = json.loads((folder / _BUILDER).read_bytes())
    there = distributions(name="lexdb", path=[builder["installed_in"]])
    return builder["version"] in (_VERSION, *(each.version for each in there))
