"""The job commands, with real worker processes."""

import re
import signal
import socket
from dataclasses import replace

import psutil
import pytest

from lexdb.services.ingest.submit import Upload, submit
from lexdb.services.jobs.presence import live_workers
from lexdb.services.jobs.status import get_job
from lexdb.workers.wake import wake_workers
from tests.support.system import wait_for

TEXT = "The café by the river bank raised its prices.\n"


def queue_text(workspace, folder, text=TEXT):
    path = folder / "text.txt"
    path.write_text(text, encoding="utf-8")
    return submit(workspace, [Upload(path.name, path)], method="first-sense").job.id


def wait_until_done(workspace, job):
    wait_for(lambda: get_job(workspace, job).state == "done", "the job to be done", 120)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_submit_waits_with_its_own_worker_and_export_equals_tag(fresh_workspace, run_cli, tmp_path):
    settings, folder = fresh_workspace.settings, tmp_path / "books"
    folder.mkdir()
    (folder / "good.txt").write_text(TEXT, encoding="utf-16")
    (folder / "bad.bin").write_bytes(bytes(range(256)))
    (folder / ".hidden").write_text("Left out.")

    submitted = run_cli("submit", folder, "--collection", "My books", "--wait", settings=settings)
    assert (submitted.returncode, submitted.stdout) == (1, "1\n")
    assert "1 of 2 done, 1 failed" in submitted.stderr
    assert (
        "Failed books/bad.bin: The content is binary" in run_cli("jobs", "show", 1, settings=settings).stdout
    )

    exported = run_cli("export", "My books", "--format", "jsonl", settings=settings)
    direct = run_cli("tag", "good.txt", settings=settings, cwd=folder)
    assert "river" in exported.stdout
    stored = re.compile(r', "document_id": .*(?=}$)', re.MULTILINE)
    assert stored.sub("", exported.stdout).replace("books/good.txt", "good.txt") == direct.stdout
    assert not live_workers(fresh_workspace)


def test_jobs_are_listed_cancelled_and_retried(fresh_workspace, run_cli, tmp_path):
    settings = fresh_workspace.settings
    queue_text(fresh_workspace, tmp_path)
    listed = run_cli("jobs", settings=settings)
    assert listed.stdout.splitlines()[1].split()[:3] == ["1", "queued", "1"]
    assert "No worker is running" in listed.stderr
    assert "cancelled" in run_cli("jobs", "cancel", 1, settings=settings).stderr
    assert run_cli("jobs", "retry", 1, settings=settings).stdout == "2\n"


def test_a_killed_worker_is_replaced_and_dies_with_its_parent(fresh_workspace, start_cli, tmp_path):
    parent = start_cli("worker", settings=fresh_workspace.settings).process
    job = queue_text(fresh_workspace, tmp_path, TEXT * 2000)
    wait_for(lambda: get_job(fresh_workspace, job).state == "running", "the job to start", 120)
    [child] = psutil.Process(parent.pid).children()
    child.kill()
    wait_until_done(fresh_workspace, job)

    [successor] = psutil.Process(parent.pid).children()
    assert successor.pid != child.pid
    parent.kill()
    wait_for(lambda: is_gone(successor), "the worker to follow its parent", 20)


def test_a_job_queued_while_redis_is_down_runs_when_it_is_back(
    fresh_workspace, redis_server, start_cli, run_cli, tmp_path
):
    settings = replace(fresh_workspace.settings, broker_url=redis_server.url)
    worker = start_cli("worker", settings=settings)
    wait_for(lambda: live_workers(fresh_workspace), "the worker to report", 120)
    assert run_cli("worker", "--check", settings=settings).returncode == 0

    redis_server.stop()
    job = queue_text(fresh_workspace, tmp_path)
    wake_workers(settings)
    redis_server.start()
    wait_until_done(fresh_workspace, job)

    worker.process.send_signal(signal.SIGTERM)
    assert worker.process.wait(30) == 0
    assert run_cli("worker", "--check", settings=settings).returncode == 1


def test_a_taken_port_is_a_one_line_error(empty_workspace, run_cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run_cli("serve", "--port", taken.getsockname()[1], settings=empty_workspace.settings)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert "already in use" in line


@pytest.mark.parametrize("url", ["no-such://broker", "redis://host:port"])
def test_an_unusable_broker_address_is_a_one_line_error(empty_workspace, run_cli, url):
    result = run_cli("serve", "--port", 0, settings=replace(empty_workspace.settings, broker_url=url))
    [line] = result.stderr.splitlines()
    assert "LEXDB_BROKER_URL" in line
