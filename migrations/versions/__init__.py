"""The revisions, in order. A released one never changes, and none imports today's tables.

On SQLite, `batch_alter_table` copies the table to drop or alter a column, and forgets AUTOINCREMENT unless it
is given `table_kwargs={"sqlite_autoincrement": True}`. `op.add_column` copies nothing.
"""
