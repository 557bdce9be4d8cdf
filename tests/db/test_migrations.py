from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect

from lexdb.db.migrate import full_metadata, is_current, upgrade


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


def test_migrating_again_changes_nothing(each_empty_workspace):
    upgrade(each_empty_workspace.database)
    assert is_current(each_empty_workspace.database)
