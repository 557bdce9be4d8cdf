"""Saying why the database failed."""

import shutil
from pathlib import Path

from sqlalchemy import URL

from lexdb.errors import NotReadyError

_LEAST_FREE_BYTES = 1 << 20
_POSTGRES_DISK_FULL = "53100"


class DiskFullError(NotReadyError):
    def __init__(self, message: str = "The disk is full. Free some space, and try again.") -> None:
        super().__init__(message)


def is_disk_full(folder: Path) -> bool:
    return folder.is_dir() and shutil.disk_usage(folder).free < _LEAST_FREE_BYTES


def explained(error: Exception, url: URL) -> NotReadyError:
    """`error` is the driver's own."""
    cause = str(error).partition("\n")[0]
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""
    # SQLite reports a journal that it cannot make or grow as a fault of input and output.
    is_unwritable = code.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN"))
    if code in ("SQLITE_FULL", _POSTGRES_DISK_FULL) or (
        is_unwritable and is_disk_full(Path(url.database or "").parent)
    ):
        return DiskFullError("The database's disk is full. Free some space, and try again.")
    if code.startswith("SQLITE_BUSY"):
        return NotReadyError("The database is busy with a long write, such as a load. Try again after it.")
    if url.get_backend_name() != "sqlite":
        return NotReadyError(f"The database failed: {cause}. Check that it is running and reachable.")
    return NotReadyError(f"The database failed: {cause}. Check its file, and that its folder is writable.")
