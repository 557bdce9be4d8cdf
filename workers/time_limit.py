"""Ending this process at a time limit, even inside a library that never returns to Python."""

import faulthandler
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Windows has no alarm. Python's watchdog thread stands in for it, but exits with a less telling status.
_HAS_ALARM = hasattr(signal, "SIGALRM")
STATUS_AT_LIMIT = -signal.SIGALRM if _HAS_ALARM else 1


@contextmanager
def ending_after(seconds: int) -> Iterator[None]:
    if _HAS_ALARM:
        signal.alarm(seconds)
    else:
        faulthandler.dump_traceback_later(seconds, exit=True, file=sys.stdout)
    try:
        yield
    finally:
        if _HAS_ALARM:
            signal.alarm(0)
        else:
            faulthandler.cancel_dump_traceback_later()


def heed_alarms() -> None:
    """A parent that ignores them passes that on."""
    if _HAS_ALARM:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
