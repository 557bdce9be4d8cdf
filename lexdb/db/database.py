"""Connections and transactions that behave alike on SQLite and PostgreSQL."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Connection, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, OperationalError

from lexdb.db.failures import explained
from lexdb.db.old_sqlite import make_up_for_old_sqlite
from lexdb.errors import InputError, NotReadyError

_WAIT_MS, _BRIEF_WAIT_MS = 120_000, 200
_SQLITE_PRAGMAS = (f"busy_timeout={_WAIT_MS}", "journal_mode=WAL", "foreign_keys=ON", "synchronous=FULL")


class Database:
    def __init__(self, url: str) -> None:
        try:
            self.engine = create_engine(
                make_url(url), pool_pre_ping=True, hide_parameters=True, max_overflow=60
            )
        except (ArgumentError, ImportError, TypeError, ValueError) as error:
            raise InputError(
                "LEXDB_DATABASE_URL is not usable. "
                "Give sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME."
            ) from error
        self.listeners: dict[str, Callable[[], None]] = {}
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        if self.is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)
            make_up_for_old_sqlite(self.engine)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._reported(), self.engine.connect() as connection:
            yield connection
            # A rollback would make psycopg forget its prepared statements, and plan each query anew.
            connection.commit()

    @contextmanager
    def write(self, *, wait: bool = True) -> Iterator[Connection]:
        """One transaction, committed on success. Then listeners hear of what it announced.

        One that can be done without need not `wait`, and then fails soon if another holds its locks.
        """
        announced: set[str] = set()
        with (
            self._reported(),
            self.engine.connect() as connection,
            connection.execution_options(writes=True, wait=wait, announced=announced).begin(),
        ):
            if not wait and not self.is_sqlite:
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = {_BRIEF_WAIT_MS}")
            yield connection
        for news in announced & self.listeners.keys():
            self.listeners[news]()

    def checkpoint(self) -> None:
        """Move all that is committed from SQLite's log into its file. If that fails, the log keeps it."""
        if self.is_sqlite:
            with suppress(NotReadyError), self._reported(), self.engine.connect() as connection:
                connection.detach()
                # Past SQLAlchemy, which would begin a transaction. Another process may be in a long one.
                cursor = connection.connection.cursor()
                cursor.execute("PRAGMA busy_timeout=5000")
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                cursor.close()

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        # COPY goes straight to the driver, whose errors SQLAlchemy then does not wrap.
        except (OperationalError, self.engine.dialect.loaded_dbapi.OperationalError) as error:
            raise explained(getattr(error, "orig", error), self.engine.url) from error


def announce(connection: Connection, news: str) -> None:
    """Have the listener for this news called once, if and when this write commits."""
    connection.get_execution_options()["announced"].add(news)


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A writer takes the lock at once; upgrading a read lock fails instead of waiting.
    options = connection.get_execution_options()
    if options.get("wait", True):
        connection.exec_driver_sql("BEGIN IMMEDIATE" if options.get("writes") else "BEGIN")
        return
    connection.exec_driver_sql(f"PRAGMA busy_timeout={_BRIEF_WAIT_MS}")
    try:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout={_WAIT_MS}")
