"""Backups from each database restore to each."""

import io
from contextlib import closing

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from lexdb.cli import main
from lexdb.db.migrate import full_metadata
from lexdb.errors import ConflictError, InputError
from lexdb.formats.documents.records import Upload
from lexdb.services.documents.collections import ensure_collection
from lexdb.services.documents.export import export_collection
from lexdb.services.ingest.submit import submit
from lexdb.services.install.backup import back_up, restore
from lexdb.services.jobs.presence import report_alive
from lexdb.services.workspace import Workspace
from lexdb.workers.work import drain
from tests.support.run import settings_for


@pytest.fixture
def used(tiny_workspace):
    """A workspace with a tagged document and an unfinished job."""
    for text in ("The café by the\triver bank closed \\ down.", "It never opened again."):
        drain(tiny_workspace, "a")
        submit(tiny_workspace, [Upload("café.txt", io.BytesIO(text.encode()))], method="first-sense")
    return tiny_workspace


def everything(workspace):
    with workspace.database.read() as connection:
        return {
            table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for table in full_metadata().sorted_tables
        }


def export(workspace):
    return "".join(export_collection(workspace, "default", "jsonl").pieces)


def test_backups_go_from_sqlite_to_postgres_and_back(used, empty_postgres_workspace, tmp_path):
    before = everything(used)
    assert before["tags"] and before["work"]
    back_up(used, tmp_path / "first")
    restore(empty_postgres_workspace, tmp_path / "first")
    assert everything(empty_postgres_workspace) == before
    assert export(empty_postgres_workspace) == export(used)

    back_up(empty_postgres_workspace, tmp_path / "second")
    for workspace in (used, empty_postgres_workspace):
        with workspace.database.write() as connection:
            assert ensure_collection(connection, "later", "eng") > before["collections"][-1].id
        restore(workspace, tmp_path / "second", replace=True)
        assert everything(workspace) == before


def test_the_commands_restore_to_a_new_home(used, tmp_path):
    file = tmp_path / "a backup?.lexdb"
    for command, home in (("backup", used.settings.home), ("restore", tmp_path / "new")):
        result = CliRunner().invoke(main, [command, str(file)], env={"LEXDB_HOME": str(home)})
        assert result.exit_code == 0, result.output
    assert file.stat().st_mode & 0o777 == 0o600
    with closing(Workspace(settings_for(tmp_path / "new"))) as new:
        assert everything(new) == everything(used)
        assert export(new) == export(used)


def test_nothing_is_overwritten_unasked_or_by_a_bad_file(used, tmp_path):
    good, bad = tmp_path / "good", tmp_path / "bad"
    before = everything(used)
    back_up(used, good)
    with pytest.raises(ConflictError, match="already exists"):
        back_up(used, good)
    with pytest.raises(ConflictError, match="--replace"):
        restore(used, good)
    for content in (b"", b"Some text.", good.read_bytes()[: good.stat().st_size // 2]):
        bad.write_bytes(content)
        with pytest.raises(InputError, match="not a lexdb backup"):
            restore(used, bad, replace=True)
    assert everything(used) == before
    report_alive(used, "a")
    with pytest.raises(ConflictError, match="Stop lexdb"):
        restore(used, good, replace=True)
