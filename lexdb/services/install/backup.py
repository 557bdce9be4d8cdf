"""Backing up the database, of either kind, to one SQLite file, and restoring it from one."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic.runtime.migration import MigrationContext
from sqlalchemy import URL, Connection, create_engine, exists, select, text
from sqlalchemy.exc import DatabaseError

from lexdb.db.database import Database
from lexdb.db.migrate import full_metadata, is_current, upgrade
from lexdb.db.portable import snapshot
from lexdb.db.tables.jobs import workers
from lexdb.db.transfer import replace_tables
from lexdb.errors import ConflictError, InputError, NotReadyError
from lexdb.services.jobs.presence import live_workers
from lexdb.services.workspace import Workspace
from lexdb.types import Progress, no_progress


def back_up(workspace: Workspace, path: Path, progress: Progress = no_progress) -> None:
    """Save the database as it is at one moment. The file appears only when it is complete."""
    if path.exists():
        raise ConflictError(f"{path} already exists. Choose another name, or delete it first.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}. Make it, or choose another.")
    if not is_current(workspace.database):
        raise NotReadyError("The database is not set up. Check LEXDB_HOME, or run `lexdb setup`.")
    with TemporaryDirectory(prefix=".lexdb-backup-", dir=path.parent) as folder:
        unfinished = Path(folder) / "backup"
        if workspace.database.is_sqlite:
            _copy_sqlite(workspace.database, unfinished, progress)
        else:
            _copy_postgres(workspace.database, unfinished, progress)
        unfinished.chmod(0o600)
        unfinished.rename(path)


def restore(
    workspace: Workspace, path: Path, *, replace: bool = False, progress: Progress = no_progress
) -> None:
    """Make the database what it was at the backup, in one transaction."""
    tables = full_metadata().sorted_tables
    with _opened(path, progress) as source:
        upgrade(workspace.database)
        if live_workers(workspace):
            raise ConflictError("Workers are using the database. Stop lexdb everywhere, then restore.")
        with workspace.database.write() as target:
            if _revision(source) != _revision(target):
                raise InputError(
                    f"{path} is from another version of lexdb. Restore it with that, then upgrade."
                )
            if not replace and any(target.scalar(select(exists(select(table)))) for table in tables):
                raise ConflictError("The database is not empty. Add --replace to lose what it holds.")
            replace_tables(source, target, tables, progress)
            target.execute(workers.delete())


def _copy_sqlite(database: Database, path: Path, progress: Progress) -> None:
    progress("Copying the database", 0, None)
    with database.read() as connection:
        # VACUUM cannot run in a transaction, and every other statement here begins one.
        driver = connection.connection.driver_connection
        assert driver is not None
        try:
            driver.execute("VACUUM INTO ?", [str(path)])
        except sqlite3.OperationalError as error:
            raise NotReadyError(f"The backup failed: {error}. Check the space on its disk.") from error


def _copy_postgres(database: Database, path: Path, progress: Progress) -> None:
    copy = Database(URL.create("sqlite", database=str(path)).render_as_string())
    try:
        upgrade(copy)
        with snapshot(database) as source, copy.write() as target:
            replace_tables(source, target, full_metadata().sorted_tables, progress)
    finally:
        copy.engine.dispose()


@contextmanager
def _opened(path: Path, progress: Progress) -> Iterator[Connection]:
    """The backup, checked, and opened so that it may lie on a read-only disk."""
    if not path.is_file():
        raise InputError(f"There is no file {path}. Check the path.")
    address = f"{path.absolute().as_uri()}?immutable=1"
    engine = create_engine("sqlite://", creator=lambda: sqlite3.connect(address, uri=True))
    progress("Checking the backup", 0, None)
    try:
        try:
            with engine.connect() as connection:
                is_whole = _revision(connection) and connection.scalar(text("PRAGMA quick_check")) == "ok"
        except DatabaseError:
            is_whole = False
        if not is_whole:
            raise InputError(f"{path} is not a lexdb backup, or it is damaged. Choose another.")
        with engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()
