"""Backing up the database, of either kind, to one SQLite file, and restoring it from one."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, create_engine, exists, select, text
from sqlalchemy.exc import DatabaseError

from lexdb.db.database import Database
from lexdb.db.migrate import full_metadata, revision_of, revisions, stored_revision, upgrade
from lexdb.db.portable import snapshot
from lexdb.db.tables.jobs import workers
from lexdb.db.transfer import replace_tables, stored_tables
from lexdb.errors import ConflictError, InputError, NotReadyError
from lexdb.services.jobs.presence import live_workers
from lexdb.services.workspace import Workspace
from lexdb.types import Progress, no_progress


def back_up(workspace: Workspace, path: Path, progress: Progress = no_progress) -> None:
    """Save the database as it is at one moment, upgraded or not. The file appears only once whole."""
    if path.exists():
        raise ConflictError(f"{path} already exists. Choose another name, or delete it first.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}. Make it, or choose another.")
    if (revision := stored_revision(workspace.database)) is None:
        raise NotReadyError("The database is not set up. Check LEXDB_HOME, or run `lexdb setup`.")
    with TemporaryDirectory(prefix=".lexdb-backup-", dir=path.parent) as folder:
        unfinished = Path(folder) / "backup"
        if workspace.database.is_sqlite:
            _copy_sqlite(workspace.database, unfinished, progress)
        else:
            _copy_postgres(workspace.database, revision, unfinished, progress)
        unfinished.chmod(0o600)
        unfinished.rename(path)


def restore(
    workspace: Workspace, path: Path, *, replace: bool = False, progress: Progress = no_progress
) -> None:
    """Make the database what it was at the backup, of this or an earlier version, in one transaction."""
    tables = full_metadata().sorted_tables
    if stored_revision(workspace.database) and live_workers(workspace):
        raise ConflictError("Workers are using the database. Stop lexdb everywhere, then restore.")
    with _up_to_date(path, workspace.settings.home, progress) as source:
        upgrade(workspace.database)
        with workspace.database.write() as target:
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


def _copy_postgres(database: Database, revision: str, path: Path, progress: Progress) -> None:
    with _sqlite_at(path) as copy:
        upgrade(copy, revision)
        with snapshot(database) as source, copy.write() as target:
            replace_tables(source, target, stored_tables(target), progress)


@contextmanager
def _up_to_date(path: Path, home: Path, progress: Progress) -> Iterator[Connection]:
    """The backup or, if it is from an earlier version, an upgraded copy."""
    with _opened(path, progress) as backup:
        revision, known = revision_of(backup), revisions()
        if revision not in known:
            raise InputError(f"{path} was made by a newer lexdb. Upgrade lexdb, then restore it.")
        if revision == known[-1]:
            yield backup
            return
    progress("Upgrading a copy of the backup", 0, None)
    with (
        TemporaryDirectory(prefix=".restore-", dir=home) as folder,
        _sqlite_at(shutil.copyfile(path, Path(folder) / "backup")) as copy,
    ):
        upgrade(copy)
        with copy.read() as connection:
            yield connection


@contextmanager
def _sqlite_at(path: Path) -> Iterator[Database]:
    database = Database(URL.create("sqlite", database=str(path)).render_as_string())
    try:
        yield database
    finally:
        database.engine.dispose()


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
                is_whole = revision_of(connection) and connection.scalar(text("PRAGMA quick_check")) == "ok"
        except DatabaseError:
            is_whole = False
        if not is_whole:
            raise InputError(f"{path} is not a lexdb backup, or it is damaged. Choose another.")
        with engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()
