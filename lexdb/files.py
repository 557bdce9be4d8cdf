"""Making files appear whole or not at all."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def staged(parent: Path, *names: str, lock: str | None = None) -> Iterator[Path]:
    """An empty, private folder. On success, the named files or folders in it are renamed into `parent`.

    A caller that holds a lock gives its name, and what a killed holder left behind is then cleared away.
    """
    folder = parent / f".{lock or secrets.token_hex(8)}.part"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700, parents=True)
    try:
        yield folder
        for name in names:
            (parent / name).parent.mkdir(exist_ok=True)
            (folder / name).replace(parent / name)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
