"""Built models, kept in the home folder."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from filelock import FileLock

from lexdb.files import staged
from lexdb.services.workspace import Workspace
from lexdb.types import Lexicon, Progress
from lexdb.wsd.method import Arrays


@dataclass(frozen=True)
class ModelCache:
    workspace: Workspace
    lexicon: Lexicon
    progress: Progress

    def model(self, name: str, depends_on: Sequence[object], build: Callable[[], Arrays]) -> Arrays:
        fingerprint = hashlib.sha256(json.dumps([self.lexicon.checksum, *depends_on]).encode()).hexdigest()
        folder = self.workspace.settings.home / "models" / f"{name}-{fingerprint[:16]}"
        if not folder.exists():
            folder.parent.mkdir(exist_ok=True)
            with FileLock(f"{folder}.lock"):
                if not folder.exists():
                    _save(build(), folder)
        # Mapped, so that workers share the memory; viewed as plain arrays, which slice faster.
        return {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in folder.glob("*.npy")}


def _save(arrays: Arrays, folder: Path) -> None:
    with staged(folder.parent, folder.name, lock=folder.name) as stage:
        (stage / folder.name).mkdir()
        for name, array in arrays.items():
            np.save(stage / folder.name / f"{name}.npy", array, allow_pickle=False)
