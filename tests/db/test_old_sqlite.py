import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event, insert, update
from sqlalchemy.exc import IntegrityError

from lexdb.db.tables.jobs import workers
from lexdb.errors import NotReadyError
from lexdb.services.workspace import Workspace
from tests.support.run import settings_for
from tests.support.tiny import load_tiny
from tests.system import test_main_flows


@pytest.fixture
def old_workspace(tmp_path, monkeypatch):
    """It says that it is SQLite 3.34, and fails the test if it is sent what that cannot parse."""
    for module in (sqlite3, sqlite3.dbapi2):
        monkeypatch.setattr(module, "sqlite_version_info", (3, 34, 1))
    too_new = set()

    def note(statement):
        too_new.update(word for word in (" RETURNING ", " MATERIALIZED ", " ->> ") if word in statement)

    with closing(Workspace(settings_for(tmp_path))) as workspace:
        event.listen(workspace.database.engine, "connect", lambda driver, _: driver.set_trace_callback(note))
        load_tiny(workspace)
        yield workspace
    assert not too_new


def test_set_up_and_the_main_road_work(old_workspace):
    test_main_flows.test_a_document_is_tagged_searched_corrected_and_exported(old_workspace)


def test_a_statement_returns_only_its_own_rows_even_after_one_that_failed(old_workspace):
    add = insert(workers).values(started_at=1, seen_at=1).returning(workers.c.name)
    with old_workspace.database.write() as connection:
        assert connection.scalars(add, [{"name": "b"}, {"name": "a"}]).all() == ["b", "a"]
        with pytest.raises(IntegrityError):
            connection.execute(add, {"name": "a"})
        later = update(workers).values(seen_at=workers.c.seen_at + 1).returning(*workers.c["name", "seen_at"])
        assert connection.execute(later.where(workers.c.name == "a")).all() == [("a", 2)]
        assert connection.execute(later.where(workers.c.name == "c")).all() == []


def test_an_older_one_is_refused_in_one_line(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    with pytest.raises(NotReadyError, match=r"^lexdb needs SQLite 3\.34 or later.*PostgreSQL database\.$"):
        Workspace(settings_for(tmp_path))
