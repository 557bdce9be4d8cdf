"""What every kind of worker process does: end with its supervisor, and keep to the time limits."""

import os
import signal
import sys
import threading

from lexdb.services.jobs.queue import Claim
from lexdb.services.workspace import Workspace
from lexdb.workers.logs import log_as_json
from lexdb.workers.work import perform, time_limit


def start_child() -> Workspace:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    log_as_json()
    return Workspace()


def perform_in_time(workspace: Workspace, claim: Claim) -> None:
    """At the limit the kernel ends this process, even inside a library that never returns to Python."""
    signal.alarm(time_limit(claim))
    try:
        perform(workspace, claim)
    finally:
        signal.alarm(0)


def _exit_with_parent() -> None:
    # The supervisor holds the other end of standard input, which closes however it dies.
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)
