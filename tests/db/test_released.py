"""What the first release stored opens whole today. `released/record_0001.py` says what is in it."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import pytest
from alembic.config import Config
from sqlalchemy import select, text

from lexdb.db import migrate
from lexdb.db.database import Database
from lexdb.db.transfer import replace_tables, stored_tables
from lexdb.errors import InputError, NotReadyError
from lexdb.services.documents.runs import finish_runs
from lexdb.services.install.backup import back_up, restore
from lexdb.services.install.setup import set_up
from lexdb.services.jobs import queue
from lexdb.services.workspace import Workspace
from tests.support.run import settings_for
from tests.web.conftest import Site

FOLDER = Path(__file__).with_name("released")
RECORDED = json.loads((FOLDER / "0001.json").read_bytes())
del RECORDED["answers"]["/jobs/4"]["parameters"]["task"]  # its module has moved
# The columns whose values a migration changes on purpose.
REWRITTEN = {("jobs", "parameters")}
NOTES = "/api/v1/documents/3"


@pytest.fixture
def backup(tmp_path):
    path = tmp_path / "0001.lexdb"
    path.write_bytes(gzip.decompress((FOLDER / "0001.lexdb.gz").read_bytes()))
    return path


@pytest.fixture(params=["", "postgres"], ids=["sqlite", "postgres"])
def blank(request, tmp_path):
    """With no tables, on each database."""
    url = request.param and request.getfixturevalue("postgres_url")
    with closing(Workspace(settings_for(tmp_path / "home", url))) as workspace:
        yield workspace


@pytest.fixture
def old(blank, backup):
    """As the release left it."""
    if blank.database.is_sqlite:
        shutil.copyfile(backup, blank.database.engine.url.database)
        return blank
    migrate.upgrade(blank.database, "0001")
    recorded = Database(f"sqlite:///{backup}")
    with recorded.read() as source, blank.database.write() as target:
        replace_tables(source, target, stored_tables(source))
    recorded.engine.dispose()
    return blank


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    """Puts one more migration, of the given statements, after the last."""

    def add(*statements):
        head, folder = migrate.revisions()[-1], tmp_path / "migrations"
        shutil.copytree(files("lexdb.migrations"), folder)
        lines = ["from alembic import op", "revision = 'next'", f"down_revision = {head!r}", "def upgrade():"]
        (folder / "versions" / "next.py").write_text("\n".join([*lines, *(f" {s}" for s in statements)]))
        monkeypatch.setattr(Config, "get_alembic_option", reading_from(folder))

    return add


def reading_from(folder, original=Config.get_alembic_option):
    return lambda config, name, *rest: (
        str(folder) if name == "script_location" else original(config, name, *rest)
    )


def contents(database):
    with database.read() as connection:
        return migrate.revision_of(connection), {
            table.name: [
                dict(row) for row in connection.execute(select(table).order_by(*table.primary_key)).mappings()
            ]
            for table in stored_tables(connection)
        }


def cut_to(new, old):
    """`new` without the fields that were added since `old`."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: cut_to(value, old[key]) for key, value in new.items() if key in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(cut_to, new, old))
    return new


def check_rows(workspace, backup):
    recorded = Database(f"sqlite:///{backup}")
    (_, before), (_, after) = contents(recorded), contents(workspace.database)
    recorded.engine.dispose()
    for table, rows in before.items():
        kept = [{key: value for key, value in row.items() if (table, key) not in REWRITTEN} for row in rows]
        assert cut_to(after[table], kept) == kept, table


def check_answers(client):
    for path, recorded in RECORDED["answers"].items():
        reply = client.get(f"/api/v1{path}")
        answer = list(map(json.loads, reply.text.splitlines())) if "export" in path else reply.json
        assert cut_to(answer, recorded) == recorded, path
    for number, recorded in RECORDED["texts"].items():
        assert client.get(f"/api/v1/documents/{number}/text").text == recorded
    assert client.get(f"{NOTES}/original").text == RECORDED["texts"]["3"]


def check_logins(app):
    client = app.test_client()
    assert client.get(NOTES).status_code == 401
    assert client.post("/login", data={"name": "reader", "password": RECORDED["password"]}).status_code == 303
    for url in ("/documents/3", "/documents/9", "/jobs", *(f"/jobs/{number}" for number in range(1, 13))):
        assert client.get(url).status_code == 200, url


def check_jobs_finish(site):
    def states():
        return [(job["kind"], job["state"]) for job in site.client.get("/api/v1/jobs").json["jobs"]]

    unfinished = sorted(kind for kind, state in states() if state != "done")
    assert unfinished == ["evaluate", "induce", "load", "remove", "tag", "tag", "tag"]
    queue.sweep(site.workspace, finish_runs)
    site.work()
    assert [each for each in states() if each[1] != "done"] == []
    lemmas = [tag["lemma"] for tag in tags(site, "/api/v1/collections/waiting")]
    assert lemmas == ["cat", "eat", "dog", "bark", "horse", "run"]
    names = {resource["name"] for resource in site.client.get("/api/v1/resources").json["resources"]}
    assert "later" in names and "spare" not in names


def check_work_goes_on(site):
    def senses():
        return {tag["text"]: tag["sense_key"] for tag in tags(site, NOTES)}

    corrected = senses()
    assert site.client.post(f"{NOTES}/retag", json={"method": "first-sense"}).status_code == 202
    site.work()
    assert [senses().get(word) for word in ("bank", "mouse", "money")] == [
        "bank%1:14:00::",
        corrected["mouse"],
        None,
    ]
    start = RECORDED["texts"]["3"].index("bank")
    site.client.delete(f"{NOTES}/corrections", query_string={"start": start, "end": start + 4})
    assert senses()["bank"] == "bank%1:17:01::"
    assert site.tagged("A new dog.") == 15


def tags(site, url):
    return list(map(json.loads, site.client.get(f"{url}/export").text.splitlines()))


def check_whole(workspace, backup):
    check_rows(workspace, backup)
    site = Site(workspace)
    site.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {RECORDED['token']}"
    check_answers(site.client)
    check_logins(site.client.application)
    check_jobs_finish(site)
    check_work_goes_on(site)


def test_it_opens_whole_after_an_upgrade(old, backup):
    set_up(old)
    check_whole(old, backup)


def test_its_backup_restores_whole_and_is_left_untouched(blank, backup):
    before = backup.read_bytes()
    restore(blank, backup)
    assert backup.read_bytes() == before
    check_whole(blank, backup)


def test_it_can_be_backed_up_before_the_upgrade(old, tmp_path):
    before = contents(old.database)
    back_up(old, tmp_path / "copy")
    copy = Database(f"sqlite:///{tmp_path / 'copy'}")
    assert contents(copy) == contents(old.database) == before
    copy.engine.dispose()


@pytest.mark.parametrize("fault", ["op.execute('SELECT * FROM absent')", "op.execute('DELETE FROM labels')"])
def test_a_failed_upgrade_changes_nothing(old, add_migration, fault):
    before = contents(old.database)
    add_migration("op.drop_table('api_tokens')", "op.execute('DELETE FROM corrections')", fault)
    with pytest.raises(NotReadyError, match=r"could not be upgraded, and is unchanged: .*(absent|labels)"):
        set_up(old)
    assert contents(old.database) == before


def test_copying_a_table_keeps_its_children_and_reuses_no_id(old, add_migration):
    with old.database.write() as connection:
        connection.execute(text("DELETE FROM documents WHERE id = 14"))
    _, before = contents(old.database)
    add_migration(
        "with op.batch_alter_table('documents', table_kwargs={'sqlite_autoincrement': True}) as table:",
        " table.alter_column('size', nullable=True)",
    )
    migrate.upgrade(old.database)
    _, after = contents(old.database)
    assert all(len(after[table]) == len(before[table]) > 0 for table in ("passages", "tags", "corrections"))
    site = Site(old)
    site.client.application.config["READY"] = True
    site.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {RECORDED['token']}"
    assert site.upload({"a.txt": b"A dog."}, method="first-sense").json["documents"][0]["id"] == 15


def test_a_newer_database_is_refused_and_left_alone(old, backup, tmp_path):
    with old.database.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    before = contents(old.database)
    for use in (set_up, lambda w: back_up(w, tmp_path / "copy"), lambda w: restore(w, backup, replace=True)):
        with pytest.raises(NotReadyError, match="newer lexdb"):
            use(old)
    assert contents(old.database) == before


def test_a_newer_backup_is_refused(empty_workspace, backup):
    with closing(sqlite3.connect(backup)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(InputError, match="newer lexdb"):
        restore(empty_workspace, backup)
