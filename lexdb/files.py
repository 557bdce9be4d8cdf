"""Making files appear whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from lexdb.errors import InputError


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


@contextmanager
def whole_files(*paths: Path) -> Iterator[list[BinaryIO]]:
    """Files to write for a user. None takes its place until all are on disk; a pipe is just written."""
    try:
        with ExitStack() as places, ExitStack() as writing:
            yield [writing.enter_context(_synced(_place(path, places))) for path in paths]
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            f"{paths[0]} was not written: {error.strerror}. Check its folder and disk."
        ) from error


def _place(path: Path, places: ExitStack) -> Path:
    if path.exists() and not path.is_file():
        return path
    target = path.resolve()
    target.parent.stat()
    draft = places.enter_context(staged(target.parent, target.name)) / target.name
    if target.exists():
        draft.touch()
        shutil.copymode(target, draft)
    return draft


@contextmanager
def _synced(path: Path) -> Iterator[BinaryIO]:
    with path.open("wb") as file:
        yield file
        file.flush()
        if path.is_file():
            os.fsync(file.fileno())
