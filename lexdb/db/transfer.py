"""Copying whole tables from one database to another, of either kind."""

from collections.abc import Sequence

from sqlalchemy import JSON, Connection, MetaData, Table, Text, cast, delete, func, select

from lexdb.db.bulk import insert_rows
from lexdb.types import Progress, no_progress

_ROWS_AT_ONCE = 5000


def stored_tables(connection: Connection) -> list[Table]:
    """As the database has them, whichever version made it, in an order that suits `replace_tables`."""
    metadata = MetaData()
    metadata.reflect(connection, only=lambda name, _: name != "alembic_version")
    return metadata.sorted_tables


def replace_tables(
    source: Connection, target: Connection, tables: Sequence[Table], progress: Progress = no_progress
) -> None:
    """Give the target's tables the rows of the source's. A table must follow those that it refers to."""
    is_postgres = target.dialect.name == "postgresql"
    if is_postgres:
        names = map(target.dialect.identifier_preparer.format_table, tables)
        target.exec_driver_sql(f"TRUNCATE {', '.join(names)} CASCADE")
        # Foreign key checks keep their first plan: a scan of a table that was empty turns quadratic.
        target.exec_driver_sql("SET LOCAL enable_seqscan = off")
        target.exec_driver_sql("DISCARD PLANS")
    else:
        for table in reversed(tables):
            target.execute(delete(table))
    for done, table in enumerate(tables):
        progress("Copying tables", done, len(tables))
        _copy(source, target, table)
        if is_postgres and (key := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, key.name)
            target.execute(select(func.setval(sequence, func.coalesce(func.max(key), 0) + 1, False)))
    if is_postgres:
        target.exec_driver_sql("ANALYZE (SKIP_LOCKED)")


def _copy(source: Connection, target: Connection, table: Table) -> None:
    columns = [cast(column, Text) if isinstance(column.type, JSON) else column for column in table.c]
    # A `content` column holds a whole file.
    query = select(*columns).execution_options(yield_per=1 if "content" in table.c else _ROWS_AT_ONCE)
    for rows in source.execute(query.order_by(*table.primary_key)).partitions():
        insert_rows(target, table, rows)
