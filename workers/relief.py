"""A passing worker for single documents that would otherwise wait for a long step of other work."""

import sys
import time

from lexdb.services.jobs import queue
from lexdb.workers.child import perform_in_time, start_child

_POLL_SECONDS = 0.1
_IDLE_SECONDS = 60


def main(name: str) -> None:
    workspace = start_child()
    last_needed = time.monotonic()
    while time.monotonic() - last_needed < _IDLE_SECONDS:
        priority = queue.held_up(workspace)
        if priority is not None and (claim := queue.claim(workspace, name, up_to=priority)):
            perform_in_time(workspace, claim)
            last_needed = time.monotonic()
        else:
            time.sleep(_POLL_SECONDS)


if __name__ == "__main__":
    main(sys.argv[1])
