"""The cache folder, which several homes and processes may share."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from lexdb.errors import InputError, NotReadyError
from lexdb.files import staged
from lexdb.types import Progress

FETCH = "fetch"  # the name of the cache's lock
FRAMENET = "framenet_v17"
# Not under NLTK's name for the package, or NLTK would take it for the whole.
ABRIDGED_FRAMENET = f"corpora/{FRAMENET}-abridged.zip"


@contextmanager
def locked(cache: Path, progress: Progress) -> Iterator[None]:
    """Hold this while adding to the cache. Reading needs no lock, as entries appear whole."""
    lock = FileLock(cache / f"{FETCH}.lock")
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


def unzip(archive: Path, target: Path) -> None:
    """Unpack an NLTK package, whose files are all in a folder with the package's name."""
    with staged(target.parent, target.name, lock=FETCH) as folder:
        try:
            with zipfile.ZipFile(archive) as package:
                package.extractall(folder)
        except (zipfile.BadZipFile, zlib.error) as error:
            raise InputError(f"{archive} is damaged ({error}). Delete it and try again.") from error
        if not (folder / target.name).is_dir():
            raise InputError(f"{archive} holds no folder named {target.name}. Delete it and try again.")
