"""One worker process, as the supervisor starts it: a Celery worker and a thread that watches the queue."""

import logging
import sys
import threading
import time
import warnings

from celery import Celery
from celery.exceptions import SecurityWarning
from celery.signals import setup_logging, worker_ready

from lexdb.services.documents.runs import finish_runs
from lexdb.services.jobs import presence, queue
from lexdb.services.workspace import Workspace
from lexdb.workers.app import WORK_TASK, create_celery, publish_wake
from lexdb.workers.child import perform_in_time, start_child

# With a broker, polling only makes up for lost messages.
_POLL_SECONDS = {"embedded": 0.1, "broker": 1.0}
_PAUSE_AFTER_FAILURE = 2.0

log = logging.getLogger("lexdb.worker")


def main(name: str) -> None:
    workspace = start_child()
    celery = create_celery(workspace.settings)
    busy = threading.Event()

    @celery.task(name=WORK_TASK)
    def work() -> None:
        busy.set()
        try:
            while claim := queue.claim(workspace, name):
                perform_in_time(workspace, claim)
        except Exception:
            log.exception("The queue could not be used.", extra={"worker": name})
            time.sleep(_PAUSE_AFTER_FAILURE)
        finally:
            busy.clear()

    watcher = threading.Thread(target=_watch, args=(workspace, celery, name, busy), daemon=True)
    worker_ready.connect(lambda **_: watcher.start(), weak=False)
    setup_logging.connect(lambda **_: None, weak=False)  # with a listener, Celery leaves logging alone
    # Celery warns root of pickled messages, which this app does not accept.
    warnings.simplefilter("ignore", SecurityWarning)
    # The supervisor stands in for a pool: it learns at once of a dead child, and frees its rows.
    alone = ("--without-gossip", "--without-mingle", "--without-heartbeat")
    celery.start(["--quiet", "worker", "--pool=solo", f"--hostname=lexdb@{name}", *alone])


def _watch(workspace: Workspace, celery: Celery, name: str, busy: threading.Event) -> None:
    last_report = float("-inf")
    while True:
        try:
            if time.monotonic() - last_report >= presence.HEARTBEAT_SECONDS:
                presence.report_alive(workspace, name)
                gap, last_report = time.monotonic() - last_report, time.monotonic()
                # While the database was away or locked, nobody could renew. Let them catch up first.
                if gap < queue.LEASE_SECONDS / 2:
                    queue.sweep(workspace, finish_runs)
            if not busy.is_set() and queue.has_waiting(workspace):
                publish_wake(celery)
        except Exception:
            log.exception("The queue could not be checked.", extra={"worker": name})
            time.sleep(_PAUSE_AFTER_FAILURE)
        time.sleep(_POLL_SECONDS["broker" if workspace.settings.broker_url else "embedded"])


if __name__ == "__main__":
    main(sys.argv[1])
