"""Runs the migrations in one transaction, one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from alembic import context
from sqlalchemy import Connection, inspect

from lexdb.db.database import Database
from lexdb.db.migrate import full_metadata
from lexdb.settings import Settings

MIGRATION_LOCK = 5_394_201


def run(database: Database) -> None:
    with database.engine.connect().execution_options(writes=True) as connection:
        # Batch migrations copy and drop tables, which would cascade. Detached, this connection is not reused.
        connection.detach()
        if database.is_sqlite:
            connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
        with connection.begin(), (_keeping_keys if database.is_sqlite else _locked)(connection):
            context.configure(connection=connection, target_metadata=full_metadata(), render_as_batch=True)
            context.run_migrations()


@contextmanager
def _locked(connection: Connection) -> Iterator[None]:
    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
    yield


@contextmanager
def _keeping_keys(connection: Connection) -> Iterator[None]:
    """A copied table forgets the ids of its deleted rows, and nothing checks foreign keys meanwhile."""
    has_ids = inspect(connection).has_table("sqlite_sequence")
    last_ids = connection.exec_driver_sql("SELECT seq, name FROM sqlite_sequence").all() if has_ids else []
    yield
    for last, name in last_ids:
        connection.exec_driver_sql(
            "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", (last, name)
        )
    if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise ValueError(f"rows of {orphan.table} would refer to missing rows of {orphan.parent}")


run(context.config.attributes.get("database") or Database(Settings.from_environment().database_url))
