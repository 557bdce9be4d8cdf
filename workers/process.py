"""One worker process, as the supervisor starts it. It polls the queue, and a broker may wake it sooner."""

import logging
import sys
import threading
import time
from collections.abc import Callable

from lexdb.services.documents.runs import finish_runs
from lexdb.services.jobs import presence, queue
from lexdb.services.workspace import Workspace
from lexdb.workers.child import perform_in_time, start_child

_POLL_SECONDS = 0.1
_POLL_SECONDS_WITH_BROKER = 1.0
_PAUSE_AFTER_FAILURE = 2.0

log = logging.getLogger("lexdb.worker")


def main(name: str) -> None:
    workspace = start_child()
    busy = threading.Lock()

    def work() -> None:
        if not busy.acquire(blocking=False):
            return
        try:
            while queue.has_waiting(workspace) and (claim := queue.claim(workspace, name)):
                perform_in_time(workspace, claim)
        except Exception:
            log.exception("The queue could not be used.", extra={"worker": name})
            time.sleep(_PAUSE_AFTER_FAILURE)
        finally:
            busy.release()

    threading.Thread(target=_report_and_sweep, args=(workspace, name), daemon=True).start()
    if workspace.settings.broker_url:
        from lexdb.workers.app import consume

        threading.Thread(target=_poll, args=(work, _POLL_SECONDS_WITH_BROKER), daemon=True).start()
        consume(workspace.settings, name, work)
    else:
        _poll(work, _POLL_SECONDS)


def _poll(work: Callable[[], None], seconds: float) -> None:
    while True:
        work()
        time.sleep(seconds)


def _report_and_sweep(workspace: Workspace, name: str) -> None:
    last_report = float("-inf")
    while True:
        try:
            presence.report_alive(workspace, name)
            gap, last_report = time.monotonic() - last_report, time.monotonic()
            # While the database was away or locked, nobody could renew. Let them catch up first.
            if gap < queue.LEASE_SECONDS / 2:
                queue.sweep(workspace, finish_runs)
        except Exception:
            log.exception("The queue could not be checked.", extra={"worker": name})
        time.sleep(presence.HEARTBEAT_SECONDS)


if __name__ == "__main__":
    main(sys.argv[1])
