"""What every kind of worker process does: end with its supervisor, and keep to the time limits."""

import os
import sys
import threading
from contextlib import nullcontext

from lexdb.services.install.setup import load_when_needed
from lexdb.services.jobs.queue import Claim
from lexdb.services.workspace import Workspace
from lexdb.types import no_progress
from lexdb.workers.logs import log_as_json
from lexdb.workers.time_limit import ending_after, heed_alarms
from lexdb.workers.work import perform, time_limit


def start_child() -> Workspace:
    # Moved aside: on Windows, loading a library hangs while a thread reads standard input.
    lifeline = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    threading.Thread(target=_exit_with_parent, args=[lifeline], daemon=True).start()
    heed_alarms()
    log_as_json()
    workspace = Workspace()
    load_when_needed(workspace, lambda: nullcontext(no_progress))
    return workspace


def perform_in_time(workspace: Workspace, claim: Claim) -> None:
    with ending_after(time_limit(claim)):
        perform(workspace, claim)


def _exit_with_parent(lifeline: int) -> None:
    # The supervisor holds the other end, which closes however it dies.
    os.read(lifeline, 1)
    os._exit(1)
