"""Idle connections, long writes, a full disk, a lost broker, a stop, and a system with no alarm signal."""

import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import requests

from lexdb.services.jobs import queue
from lexdb.services.jobs.status import list_failures
from lexdb.web.app import create_app
from tests.support.processes import served_here
from tests.support.system import wait_for
from tests.system.test_bad_documents import Disk, queue_texts

PATIENCE = 60
TEXT = "She paid the money into the bank."


def upload(url, text=TEXT):
    files, form = {"file": ("a.txt", text)}, {"method": "first-sense"}
    return requests.post(f"{url}/api/v1/documents", files=files, data=form, timeout=2 * PATIENCE)


def upload_and_wait(url, text=TEXT):
    reply = upload(url, text).json()
    job = f"{url}/api/v1/jobs/{reply['job']['id']}"
    wait_for(lambda: requests.get(job, timeout=PATIENCE).json()["done"] == 1, "the job")
    return reply["documents"][0]["id"]


def statuses(url, *paths):
    return {path: requests.get(url + path, timeout=PATIENCE).status_code for path in paths}


def test_500_idle_connections_hold_up_nobody(tiny_workspace):
    with served_here(create_app(tiny_workspace)) as url, ExitStack() as idle:
        for _ in range(500):
            idle.enter_context(socket.create_connection(("127.0.0.1", urlsplit(url).port), PATIENCE))
        assert set(statuses(url, "/healthz", "/").values()) == {200}


def test_uploads_that_wait_for_a_load_hold_up_no_page(tiny_workspace):
    with served_here(create_app(tiny_workspace)) as url, ThreadPoolExecutor(40) as pool:
        with tiny_workspace.database.write():
            uploads = [pool.submit(upload, url, f"{TEXT} {number}") for number in range(40)]
            wait_for(lambda: tiny_workspace.database.engine.pool.checkedout() > 8, "uploads to wait")
            assert set(statuses(url, "/static/css/base.css", "/healthz", "/", "/jobs").values()) == {200}
            pasted = {"text": TEXT, "method": "first-sense"}
            assert requests.post(f"{url}/api/v1/tag", json=pasted, timeout=PATIENCE).json()["tags"]
            assert not any(each.done() for each in uploads)
        assert {each.result().status_code for each in uploads} == {202}


@pytest.mark.skipif(sys.platform != "linux", reason="/dev/full is Linux's")
@pytest.mark.parametrize("size", [100, 100_000, 3_000_000], ids=["small", "spooled", "buffered by Waitress"])
def test_a_full_temporary_folder_is_named(tiny_workspace, monkeypatch, size):
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda *_, **__: Path("/dev/full").open("r+b"))  # noqa: SIM115
    with served_here(create_app(tiny_workspace)) as url:
        reply = upload(url, "a " * size)
        assert (reply.status_code, "disk is full" in reply.json()["message"]) == (507, True)
        monkeypatch.undo()
        assert upload(url).status_code == 202


def test_a_full_database_disk_is_named(tiny_site):
    Disk(tiny_site.workspace).fill()
    reply = tiny_site.upload({"a.txt": TEXT.encode() * 1000})
    assert (reply.status_code, "disk is full" in reply.json["message"]) == (507, True)


def test_leases_that_run_out_on_a_full_disk_do_not_blame_memory(tiny_workspace, monkeypatch):
    usage = shutil.disk_usage(tiny_workspace.settings.home)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=0))
    job = queue_texts(tiny_workspace, one=TEXT).job
    while queue.claim(tiny_workspace, "a", lease=-1):
        queue.sweep(tiny_workspace, lambda *_: None)
    assert "disk is full" in list_failures(tiny_workspace, job.id).items[0].reason


@pytest.fixture
def no_alarm(tmp_path, monkeypatch):
    """As on Windows, for the processes that start afterwards."""
    (tmp_path / "sitecustomize.py").write_text("import signal\ndel signal.SIGALRM, signal.alarm\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


@pytest.mark.slow
def test_with_no_alarm_signal_the_time_limit_still_holds(no_alarm):
    code = (
        "import sys; from lexdb.workers.time_limit import *\n"
        "print(STATUS_AT_LIMIT, file=sys.stderr, flush=True)\n"
        "with ending_after(1): sum(range(10**15))"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == int(result.stderr)


def test_with_no_alarm_signal_jobs_run_and_a_stop_leaves_the_file_whole(
    tiny_workspace, start_server, no_alarm, tmp_path
):
    server = start_server(tiny_workspace.settings, "--workers", "1")
    server.wait_until_ready()
    upload_and_wait(server.url)
    with tiny_workspace.database.read():  # another program that has the database open
        pass
    assert server.interrupt() == 0
    copy = shutil.copy(tiny_workspace.settings.home / "lexdb.sqlite3", tmp_path)
    with closing(sqlite3.connect(copy)) as alone:
        assert alone.execute("SELECT state FROM documents WHERE name = 'a.txt'").fetchall() == [("tagged",)]


def test_the_main_pages_on_postgres_and_work_without_redis(
    tiny_postgres_workspace, redis_server, start_server
):
    settings = replace(tiny_postgres_workspace.settings, broker_url=redis_server.url)
    server = start_server(settings, "--workers", "1")
    server.wait_until_ready()
    document = upload_and_wait(server.url)
    shown = {
        "/": "WordNet 3.0",
        "/documents": "a.txt",
        f"/documents/{document}": "money",
        "/collections": "default",
        "/documents?collection=default": "a.txt",
        "/jobs": "a.txt",
        "/search?word=bank&collection=default": "into the",
        "/profile?collection=default": "money",
        "/words/bank": "bank%1:14:00::",
        "/synsets/08420278-n": "SemCor",
        "/roget": "Things",
        "/translations?word=bank": "banque",
        "/admin/resources": "Roget",
    }
    for path, words in shown.items():
        reply = requests.get(server.url + path, timeout=PATIENCE)
        assert (reply.status_code, words.lower() in reply.text.lower()) == (200, True), path

    redis_server.stop()
    upload_and_wait(server.url, "The dogs chased two mice.")
