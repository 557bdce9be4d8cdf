"""What SQLite and PostgreSQL spell differently."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Float, Insert, Select, Table, false, literal_column

from lexdb.db.database import Database

MAX_INTEGER = 2**31 - 1


def now(connection: Connection) -> ColumnElement[float]:
    """Unix time by the database's clock, which every worker shares."""
    if connection.dialect.name == "sqlite":
        return literal_column("((julianday('now') - 2440587.5) * 86400)", Float)
    return literal_column("date_part('epoch', clock_timestamp())", Float)


def insert_new(connection: Connection, table: Table) -> Insert:
    """An insert that skips rows whose unique key is taken."""
    if connection.dialect.name == "sqlite":
        from sqlalchemy.dialects import sqlite

        return sqlite.insert(table).on_conflict_do_nothing()
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table).on_conflict_do_nothing()


def insert_or_add(connection: Connection, column: Column[int]) -> Insert:
    """An insert that, where the primary key is taken, adds to that row's `column`."""
    table = column.table
    insert = import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)
    total = {column.name: column + insert.excluded[column.name]}
    statement: Insert = insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=total)
    return statement


def equals(column: Column[int], number: int) -> ColumnElement[bool]:
    """Compare with a number from a user, which may be too large for the driver."""
    return column == number if abs(number) <= MAX_INTEGER else false()


def read_bytes(connection: Connection, query: Select[bytes]) -> bytes:
    """One large value. Unless asked otherwise, PostgreSQL sends it in hexadecimal."""
    if connection.dialect.name == "sqlite":
        return connection.execute(query).scalar_one()
    driver: Any = connection.connection.driver_connection
    compiled = query.compile(connection)
    return bytes(driver.execute(str(compiled), compiled.params, binary=True).fetchone()[0])


@contextmanager
def snapshot(database: Database) -> Iterator[Connection]:
    """A connection whose queries all see one moment."""
    with database.read() as connection:
        if not database.is_sqlite:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection
        # Searches differ too much in size to share a plan, so their prepared statements are dropped.
        connection.rollback()
