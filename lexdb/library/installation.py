"""The installation that the environment names, opened at the first call that needs it."""

import os
import threading

from lexdb.services.install.setup import open_workspace
from lexdb.services.workspace import Workspace
from lexdb.workers.wake import wake_after_commits

_lock = threading.Lock()
_opened: Workspace | None = None


def workspace() -> Workspace:
    global _opened
    with _lock:
        if _opened is None:
            _opened = open_workspace()
            wake_after_commits(_opened)
            if hasattr(os, "register_at_fork"):  # a forked child must not share a connection
                os.register_at_fork(before=_opened.close)
        return _opened
