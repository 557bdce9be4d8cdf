"""Bringing the schema up to date."""

import importlib
import pkgutil

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, MetaData

from lexdb.db import tables
from lexdb.db.database import Database
from lexdb.db.tables.base import metadata
from lexdb.errors import NotReadyError


def full_metadata() -> MetaData:
    for module in pkgutil.iter_modules(tables.__path__):
        importlib.import_module(f"{tables.__name__}.{module.name}")
    return metadata


def revision_of(connection: Connection) -> str | None:
    """None for a database that was never set up."""
    return MigrationContext.configure(connection).get_current_revision()


def revisions() -> list[str]:
    """Those that this version knows, oldest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()][::-1]


def stored_revision(database: Database) -> str | None:
    """Refuses a database from a later version."""
    with database.read() as connection:
        revision = revision_of(connection)
    if revision is not None and revision not in revisions():
        raise NotReadyError(f"The database was made by a newer lexdb (schema {revision}). Upgrade lexdb.")
    return revision


def is_current(database: Database) -> bool:
    return stored_revision(database) == revisions()[-1]


def upgrade(database: Database, revision: str = "head") -> None:
    """All of the way or, after any failure, none of it."""
    if is_current(database):
        return
    try:
        command.upgrade(_config(database), revision)
    except Exception as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0] or type(error).__name__
        raise NotReadyError(
            f"The database could not be upgraded, and is unchanged: {cause}. "
            "Check its disk space and try again, or go back to the earlier lexdb."
        ) from error


def _config(database: Database | None = None) -> Config:
    config = Config(attributes={"database": database})
    config.set_main_option("script_location", "lexdb.migrations:")
    return config
