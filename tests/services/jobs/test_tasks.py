"""Functions that run as jobs."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lexdb.errors import ConflictError, NotFoundError
from lexdb.services.ingest.tag_jobs import cancel_job, retry_job
from lexdb.services.jobs.status import get_job, list_failures
from lexdb.services.jobs.tasks import task
from lexdb.workers.work import drain
from tests.support.system import wait_for


@task("sum")
def add(workspace, parameters, progress):
    if not parameters["numbers"]:
        raise NotFoundError("There is nothing to add.")
    return {"sum": sum(parameters["numbers"])}


@task("endless")
def endless(workspace, parameters, progress):
    wait_for(lambda: progress("Counting", 1, 4), "the job to be cancelled")


@task("read")
def read(workspace, parameters, progress):
    return {name: [Path(path).name, Path(path).read_text()] for name, path in parameters["files"].items()}


def test_a_retried_task_keeps_its_files(each_empty_workspace):
    space = each_empty_workspace
    first = read.start(space, "Read", {}, {"../a b.txt": b"one"})
    cancel_job(space, first.id)
    second = retry_job(space, first.id)
    drain(space, "a")
    assert get_job(space, second.id).result == {"../a b.txt": ["_a_b.txt", "one"]}
    for job in (first, second):
        with pytest.raises(ConflictError):
            retry_job(space, job.id)


def test_a_task_stores_its_result(each_empty_workspace):
    job = add.start(each_empty_workspace, "Add", {"numbers": [1, 2]})
    drain(each_empty_workspace, "a")
    job = get_job(each_empty_workspace, job.id)
    assert (job.kind, job.state, job.progress, job.result) == ("sum", "done", 1, {"sum": 3})


def test_a_task_fails_with_its_own_message(empty_workspace):
    job = add.start(empty_workspace, "Add", {"numbers": []})
    drain(empty_workspace, "a")
    assert get_job(empty_workspace, job.id).state == "failed"
    assert list_failures(empty_workspace, job.id).items[0].reason == "There is nothing to add."


@pytest.mark.slow
def test_a_task_reports_progress_and_stops_when_cancelled(empty_workspace):
    job = endless.start(empty_workspace, "Count", {})
    with ThreadPoolExecutor() as pool:
        running = pool.submit(drain, empty_workspace, "a")
        wait_for(lambda: get_job(empty_workspace, job.id).activity == "Counting", "a report")
        assert get_job(empty_workspace, job.id).progress == 0.25
        cancel_job(empty_workspace, job.id)
        running.result(timeout=60)
    assert get_job(empty_workspace, job.id).state == "cancelled"
