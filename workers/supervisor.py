"""Keeping worker processes alive. A document that crashes one cannot take its parent down."""

import logging
import os
import secrets
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from lexdb.errors import NotReadyError
from lexdb.services.documents.runs import finish_runs
from lexdb.services.jobs import presence, queue
from lexdb.services.workspace import Workspace
from lexdb.workers.time_limit import STATUS_AT_LIMIT
from lexdb.workers.wake import check_broker

_CHECK_SECONDS = 0.2
_SECONDS_BETWEEN_STARTS = 2.0
# Longer than a step of tagging, after which a worker turns to a waiting document by itself.
_SECONDS_BEFORE_RELIEF = 2.0

log = logging.getLogger(__name__)


@contextmanager
def local_workers(workspace: Workspace, count: int) -> Iterator[None]:
    """Run workers meanwhile. On leaving they stop at once, and their unfinished work is queued again."""
    check_broker(workspace.settings)
    stop = threading.Event()
    duties = [_supervise] * count + ([_relieve] if count else [])
    threads = [threading.Thread(target=duty, args=(workspace, stop), daemon=True) for duty in duties]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        # A database that is away must not hold up the exit: the leases run out by themselves.
        deadline = time.monotonic() + 5
        for thread in threads:
            thread.join(deadline - time.monotonic())


def has_local_worker(workspace: Workspace) -> bool:
    return any(worker.name.startswith(_name_prefix()) for worker in presence.live_workers(workspace))


def _name_prefix() -> str:
    return f"{socket.gethostname()}:"


def _supervise(workspace: Workspace, stop: threading.Event) -> None:
    while not stop.is_set():
        started = time.monotonic()
        _run(workspace, "process", stop)
        stop.wait(started + _SECONDS_BETWEEN_STARTS - time.monotonic())


def _relieve(workspace: Workspace, stop: threading.Event) -> None:
    last_clear = time.monotonic()
    while not stop.wait(_SECONDS_BEFORE_RELIEF / 4):
        with suppress(NotReadyError):
            if queue.held_up(workspace) is not None:
                if time.monotonic() - last_clear < _SECONDS_BEFORE_RELIEF:
                    continue
                _run(workspace, "relief", stop)
        last_clear = time.monotonic()


def _run(workspace: Workspace, module: str, stop: threading.Event) -> None:
    """Run one child until it ends or must stop, and free what it held."""
    name = _name_prefix() + secrets.token_hex(4)
    try:
        with _start(workspace, module, name) as child:
            while child.poll() is None and not stop.wait(_CHECK_SECONDS):
                pass
            child.kill()
        failure = None
        if child.returncode and not stop.is_set():
            failure = queue.TOO_SLOW if child.returncode == STATUS_AT_LIMIT else queue.why_lost(workspace)
            event = "A worker ran past its time limit." if failure == queue.TOO_SLOW else "A worker died."
            log.warning(event, extra={"worker": name, "status": child.returncode})
        queue.release(workspace, name, failure, finish_runs)
        presence.report_gone(workspace, name)
    except Exception:
        # Its leases run out by themselves, and the next child must still be started.
        log.exception("A worker could not be started or cleared away.", extra={"worker": name})


def _start(workspace: Workspace, module: str, name: str) -> subprocess.Popen[bytes]:
    settings = workspace.settings
    environment = {
        # Each worker has one core; further threads only compete for it.
        "OMP_NUM_THREADS": "1",
        **{key: value for key, value in os.environ.items() if not key.startswith("CELERY_")},
        "LEXDB_HOME": str(settings.home),
        "LEXDB_CACHE": str(settings.cache),
        "LEXDB_DATABASE_URL": settings.database_url,
        "LEXDB_BROKER_URL": settings.broker_url or "",
    }
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"lexdb.workers.{module}", name],
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        # Ctrl-C goes to the parent alone.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
