import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from threading import Event

import pytest
from sqlalchemy import delete, func, select, text

from lexdb.db.tables.resources import resources
from lexdb.db.tables.thesaurus import roget_heads
from lexdb.errors import NotReadyError
from lexdb.services.install.setup import is_ready, migrate, set_up, setup_status
from lexdb.services.install.setup_record import read_status
from lexdb.services.resources.catalogue import list_resources, missing_parts
from lexdb.services.workspace import Workspace
from tests.support.processes import environment
from tests.support.system import wait_for


def remove(workspace, name):
    with workspace.database.write() as connection:
        connection.execute(delete(resources).where(resources.c.name == name))


def test_set_up_again_needs_no_source_and_changes_nothing(workspace, bare_settings, remote):
    before = list_resources(workspace)
    with closing(Workspace(replace(workspace.settings, cache=bare_settings.cache, nltk_data=()))) as again:
        set_up(again)
        assert setup_status(again).state == "ready"
    assert list_resources(workspace) == before
    assert remote.requests == []


def test_a_ready_workspace_imports_no_loader(loaded_settings):
    code = "import sys, lexdb.cli._setup as s; s.ready_workspace(); print(*sys.modules)"
    modules = subprocess.check_output(
        [sys.executable, "-c", code], env=environment(loaded_settings), text=True
    )
    heavy = (
        "lexdb.services.load",
        "lexdb.services.resources.sources",
        "alembic",
        "requests",
        "rich",
        "filelock",
    )
    assert [name for name in modules.split() if name.startswith(heavy)] == []


def test_another_schema_version_is_not_ready(fresh_workspace):
    assert is_ready(fresh_workspace)
    with fresh_workspace.database.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    assert not is_ready(fresh_workspace)
    with pytest.raises(NotReadyError, match="newer lexdb"):
        migrate(fresh_workspace)


def test_a_failure_is_there_for_the_page_to_show(bare_settings):
    with closing(Workspace(bare_settings)) as workspace:
        assert setup_status(workspace).state == "waiting"
        with pytest.raises(NotReadyError) as failure:
            set_up(workspace)
        status = setup_status(workspace)
    assert (status.state, status.error) == ("failed", str(failure.value))


def test_a_second_set_up_shows_the_progress_of_the_first_and_loads_nothing_twice(fresh_workspace):
    remove(fresh_workspace, "roget")
    loading, relayed = Event(), Event()

    def first(task, done, total):
        loading.set()
        assert relayed.wait(60)

    def second(task, done, total):
        seen.append((task, read_status(fresh_workspace.settings.home).state))
        relayed.set()

    seen = []
    newest = list_resources(fresh_workspace)[-1].id
    with ThreadPoolExecutor() as pool:
        running = pool.submit(set_up, fresh_workspace, first)
        assert loading.wait(60)
        set_up(fresh_workspace, second)
        running.result()
    assert "Roget" in seen[0][0] and seen[0][1] == "running"
    assert [resource.id for resource in list_resources(fresh_workspace, "roget")] == [newest + 1]


def test_a_killed_set_up_resumes(fresh_workspace, start_cli, run_cli):
    remove(fresh_workspace, "roget")
    kept = list_resources(fresh_workspace)
    running = start_cli("setup", settings=fresh_workspace.settings)
    wait_for(lambda: "Roget" in read_status(fresh_workspace.settings.home).task, "set-up to reach Roget")
    running.process.kill()
    running.process.wait()
    assert read_status(fresh_workspace.settings.home).state == "waiting"

    result = run_cli("setup", settings=fresh_workspace.settings)
    assert "Loading Roget's Thesaurus" in result.stderr
    assert "1,044 heads" in result.stdout
    assert not missing_parts(fresh_workspace)
    assert list_resources(fresh_workspace)[:-1] == kept
    with fresh_workspace.database.read() as connection:
        assert connection.scalar(select(func.count()).select_from(roget_heads)) == 1044
