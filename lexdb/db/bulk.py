"""Inserting many rows at the driver's own speed."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, TypeVar

from sqlalchemy import Connection, Table, exists, func, select

T = TypeVar("T")

_ROWS_PER_STATEMENT = 500

# Without an adapter, sqlite3 binds each None or bool through a failing look-up, which can double the cost.
sqlite3.register_adapter(type(None), lambda value: value)
sqlite3.register_adapter(bool, int)


def insert_rows(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Insert rows that hold a plain value for each of the table's columns, in order."""
    quote = connection.dialect.identifier_preparer.quote
    target = f"{quote(table.name)} ({', '.join(quote(column.name) for column in table.columns)})"
    if connection.dialect.name == "postgresql":
        driver: Any = connection.connection.driver_connection
        with driver.cursor() as cursor, cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
    else:
        places = f"({', '.join('?' * len(table.columns))})"
        for batch in batched(rows, _ROWS_PER_STATEMENT):
            statement = f"INSERT INTO {target} VALUES {', '.join([places] * len(batch))}"
            connection.exec_driver_sql(statement, tuple(chain.from_iterable(batch)))


@contextmanager
def filling(connection: Connection, tables: Iterable[Table]) -> Iterator[None]:
    """On SQLite, index empty tables after they are filled, which is quicker. A rollback undoes it all."""
    if connection.dialect.name != "sqlite":
        yield
        return
    empty = [table for table in tables if not connection.scalar(select(exists(select(table))))]
    indexes = [index for table in empty for index in table.indexes]
    # With its default 2 MB, SQLite writes the same index pages out many times.
    size = connection.exec_driver_sql("PRAGMA cache_size").scalar_one()
    connection.exec_driver_sql("PRAGMA cache_size=-64000")
    for index in indexes:
        index.drop(connection)
    yield
    for index in indexes:
        index.create(connection)
    connection.exec_driver_sql(f"PRAGMA cache_size={size}")


def next_id(connection: Connection, table: Table) -> int:
    """The first free key of a table whose keys the loader assigns."""
    return int(connection.scalar(select(func.max(table.c.id))) or 0) + 1


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
