"""One set-up at a time in a home, with its progress in a file, as the database is busy or not there yet."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from lexdb.files import staged
from lexdb.types import Progress

if TYPE_CHECKING:
    from filelock import BaseFileLock

_INTERVAL = 0.25


@dataclass(frozen=True)
class SetupStatus:
    state: Literal["ready", "running", "failed", "waiting"]  # waiting: not begun, or interrupted
    task: str = ""
    done: int = 0
    total: int | None = None
    error: str | None = None


def read_status(home: Path) -> SetupStatus:
    status = _read(home)
    if status.state == "running":
        lock = _lock(home)
        if _acquire(lock, 0):  # the process that wrote it has died
            lock.release()
            return SetupStatus("waiting")
    return status


@contextmanager
def recording(home: Path, progress: Progress) -> Iterator[Progress]:
    """Wait for any other set-up, passing on its progress; then give a callback that also records."""
    lock = _lock(home)
    while not _acquire(lock, _INTERVAL):
        other = _read(home)
        progress(other.task or "Waiting for another set-up", other.done, other.total)
    last_task, last_time = "", 0.0

    def report(task: str, done: int, total: int | None) -> None:
        nonlocal last_task, last_time
        if task != last_task or done == total or time.monotonic() - last_time > _INTERVAL:
            last_task, last_time = task, time.monotonic()
            _write(home, SetupStatus("running", task, done, total))
            progress(task, done, total)

    try:
        _write(home, SetupStatus("running", "Starting"))
        yield report
        _file(home).unlink(missing_ok=True)
    except Exception as error:
        _write(home, SetupStatus("failed", last_task, error=str(error)))
        raise
    finally:
        lock.release()


def _file(home: Path) -> Path:
    return home / "setup.json"


def _read(home: Path) -> SetupStatus:
    try:
        return SetupStatus(**json.loads(_file(home).read_bytes()))
    except (OSError, ValueError):
        return SetupStatus("waiting")


def _write(home: Path, status: SetupStatus) -> None:
    name = _file(home).name
    # Set-up must not fail, nor its real error be hidden, over a progress report.
    with suppress(OSError), staged(home, name, lock="setup") as folder:
        (folder / name).write_text(json.dumps(asdict(status)), encoding="ascii")


def _lock(home: Path) -> "BaseFileLock":
    from filelock import FileLock  # slow to import, and not needed once set up

    return FileLock(home / "setup.lock")


def _acquire(lock: "BaseFileLock", seconds: float) -> bool:
    try:
        lock.acquire(timeout=seconds)
    except TimeoutError:
        return False
    return True
