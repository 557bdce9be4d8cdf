"""The cache folder, which several homes and processes may share."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from lexdb.errors import InputError, NotReadyError
from lexdb.types import Progress


@contextmanager
def locked(cache: Path, progress: Progress) -> Iterator[None]:
    """Hold this while adding to the cache. Reading needs no lock, as entries appear whole."""
    lock = FileLock(cache / "fetch.lock")
    try:
        cache.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            progress("Waiting for another lexdb to finish downloading", 0, None)
            lock.acquire()
    except OSError as error:
        raise NotReadyError(
            f"Cannot write to {cache}: {error.strerror}. Set LEXDB_CACHE to a writable folder."
        ) from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def staging(parent: Path) -> Iterator[Path]:
    """An empty folder in which to build what is then renamed into `parent`. The caller holds a lock."""
    folder = parent / ".staging"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def unzip(archive: Path, target: Path) -> None:
    """Unpack an NLTK package, whose files are all in a folder with the package's name."""
    with staging(target.parent) as folder:
        try:
            with zipfile.ZipFile(archive) as package:
                package.extractall(folder)
        except (zipfile.BadZipFile, zlib.error) as error:
            raise InputError(f"{archive} is damaged ({error}). Delete it and try again.") from error
        if not (folder / target.name).is_dir():
            raise InputError(f"{archive} holds no folder named {target.name}. Delete it and try again.")
        (folder / target.name).rename(target)
