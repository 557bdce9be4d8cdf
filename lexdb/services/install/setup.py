"""Bringing an installation to the point where it can tag. Checking that it is there imports no loader."""

import pkgutil

from sqlalchemy import column, inspect, select, table

from lexdb.errors import NotReadyError
from lexdb.migrations import versions
from lexdb.services.install.setup_record import SetupStatus, read_status, recording
from lexdb.services.resources.catalogue import missing_parts
from lexdb.services.workspace import Workspace
from lexdb.types import Progress, no_progress


def set_up(workspace: Workspace, progress: Progress = no_progress) -> None:
    """Migrate, then fetch and load whatever is missing. Safe to repeat, interrupt or run twice at once."""
    if is_ready(workspace):
        return
    from lexdb.services.install.defaults import build_indexes, load_default

    with recording(workspace.settings.home, progress) as report:
        migrate(workspace, report)
        while parts := missing_parts(workspace):
            load_default(workspace, parts[0], report)
        build_indexes(workspace, report)


def migrate(workspace: Workspace, progress: Progress = no_progress) -> None:
    if not _is_migrated(workspace):
        from lexdb.db.migrate import upgrade

        progress("Preparing the database", 0, None)
        upgrade(workspace.database)


def is_ready(workspace: Workspace) -> bool:
    """False too while the database cannot be reached."""
    try:
        return _is_migrated(workspace) and not missing_parts(workspace)
    except NotReadyError:
        return False


def setup_status(workspace: Workspace) -> SetupStatus:
    """How far set-up has come, in whichever process that shares this home it runs."""
    return SetupStatus("ready") if is_ready(workspace) else read_status(workspace.settings.home)


def _is_migrated(workspace: Workspace) -> bool:
    # Importing Alembic would slow every command down, and a revision's file begins with its number.
    head = max(module.name for module in pkgutil.iter_modules(versions.__path__)).partition("_")[0]
    version = table("alembic_version", column("version_num"))
    with workspace.database.read() as connection:
        return inspect(connection).has_table(version.name) and connection.scalar(select(version)) == head
