import hashlib
from importlib.resources import files

from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect

from lexdb.db.migrate import full_metadata, is_current, revisions, upgrade

# Users' databases were made by these, so a change belongs in a new migration.
RELEASED = {"0001_initial.py": "d924a0e275cb2f6d6f50f57d4071402e5e3d253f679c9118c73fd2ef9ca8abe1"}
VERSIONS = files("lexdb.migrations.versions")


def test_released_migrations_are_frozen():
    texts = {name: (VERSIONS / name).read_text(encoding="utf-8") for name in RELEASED}
    assert {name: hashlib.sha256(text.encode()).hexdigest() for name, text in texts.items()} == RELEASED


def test_migrations_form_one_line_in_the_order_of_their_files():
    numbers = sorted(file.name.partition("_")[0] for file in VERSIONS.iterdir() if file.name[0].isdigit())
    assert revisions() == numbers == [f"{number:04}" for number in range(1, len(numbers) + 1)]


def test_migrations_build_exactly_the_declared_tables(each_empty_workspace):
    with each_empty_workspace.database.read() as connection:
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert compare_metadata(context, full_metadata()) == []


def test_migrations_build_the_declared_primary_keys(each_empty_workspace):
    """Alembic's comparison leaves primary keys out."""
    with each_empty_workspace.database.read() as connection:
        for table in full_metadata().tables.values():
            built = inspect(connection).get_pk_constraint(table.name)["constrained_columns"]
            assert built == table.primary_key.columns.keys(), table.name


def test_migrations_keep_the_options_of_sqlite_tables(empty_workspace):
    """A batch migration drops AUTOINCREMENT unless it is given again, and deleted ids would be reused."""
    with empty_workspace.database.read() as connection:
        built = dict(connection.exec_driver_sql("SELECT name, sql FROM sqlite_master").all())
    for name, table in full_metadata().tables.items():
        options = table.dialect_options["sqlite"]
        assert ("AUTOINCREMENT" in built[name]) == options["autoincrement"], name
        assert ("WITHOUT ROWID" not in built[name]) == options["with_rowid"], name


def test_migrating_again_changes_nothing(each_empty_workspace):
    upgrade(each_empty_workspace.database)
    assert is_current(each_empty_workspace.database)
