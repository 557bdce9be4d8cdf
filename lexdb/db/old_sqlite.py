"""RETURNING for SQLite 3.34, as on RHEL 9 and Debian 11. A trigger notes the rows, and a query reads them."""

import sqlite3
from typing import Any

from sqlalchemy import Engine, event

from lexdb.errors import NotReadyError


def make_up_for_old_sqlite(engine: Engine) -> None:
    if sqlite3.sqlite_version_info < (3, 34):
        raise NotReadyError(
            f"lexdb needs SQLite 3.34 or later, and this Python has {sqlite3.sqlite_version}. "
            "Use a Python from conda or uv, or set LEXDB_DATABASE_URL to a PostgreSQL database."
        )
    if sqlite3.sqlite_version_info < (3, 35):
        dialect = engine.dialect
        dialect.insert_returning = dialect.update_returning = dialect.delete_returning = True
        event.listen(engine, "do_execute", _execute_returning)


def _execute_returning(cursor: sqlite3.Cursor, statement: str, parameters: Any, context: Any) -> bool:
    """Whether it ran the statement. Others are left to SQLAlchemy."""
    if not (context and context.is_crud and context.compiled.effective_returning):
        return False
    change, _, wanted = statement.rpartition(" RETURNING ")
    table = context.compiled.dml_compile_state.dml_table
    noted = f'"returned from {table.name}"'
    columns = [f'"{column.name}"' for column in table.columns]
    values = ", ".join(f"{'OLD' if context.isdelete else 'NEW'}.{column}" for column in columns)
    # An insert that meets a conflict may update.
    events = ["DELETE"] if context.isdelete else ["INSERT", "UPDATE"]
    cursor.execute(f"CREATE TEMP TABLE IF NOT EXISTS {noted} ({', '.join(columns)})")
    cursor.execute(f"DELETE FROM {noted}")
    try:
        for name in events:
            cursor.execute(
                f'CREATE TEMP TRIGGER "noting {name}" AFTER {name} ON main."{table.name}" '
                f"BEGIN INSERT INTO {noted} VALUES ({values}); END"
            )
        cursor.execute(change, parameters)
    finally:
        for name in events:
            cursor.execute(f'DROP TRIGGER IF EXISTS "noting {name}"')
    cursor.execute(f'SELECT {wanted} FROM {noted} AS "{table.name}" ORDER BY rowid')
    return True
