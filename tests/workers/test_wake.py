import pytest

from lexdb.services.jobs.items import create_job
from lexdb.services.jobs.status import list_jobs
from lexdb.web.app import create_app


def test_workers_are_woken_once_a_job_is_committed_and_only_then(empty_workspace, monkeypatch):
    visible = []
    monkeypatch.setattr(
        "lexdb.workers.wake.wake_workers", lambda _: visible.append(len(list_jobs(empty_workspace).items))
    )
    create_app(empty_workspace)

    with pytest.raises(KeyError), empty_workspace.database.write() as connection:
        create_job(connection, "tag", "undone", 1, {}, {})
        raise KeyError
    with empty_workspace.database.write():
        pass
    assert visible == []

    with empty_workspace.database.write() as connection:
        create_job(connection, "tag", "first", 1, {}, {})
        create_job(connection, "tag", "second", 1, {}, {})
    assert visible == [2]
