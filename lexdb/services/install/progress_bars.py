"""Showing progress on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from lexdb.types import Progress

_SECONDS_BETWEEN_LINES = 10


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    """A bar for each task on a terminal; in a log, a line for each task and then every few seconds."""
    if sys.stderr.isatty():
        with _bars() as progress:
            yield progress
    else:
        yield _lines()


def _lines() -> Progress:
    last_task, last_time = "", 0.0

    def report(task: str, done: int, total: int | None) -> None:
        nonlocal last_task, last_time
        if task != last_task or time.monotonic() - last_time > _SECONDS_BETWEEN_LINES:
            share = f": {done / total:.0%}" if total and task == last_task else ""
            print(f"{task}{share}", file=sys.stderr, flush=True)
            last_task, last_time = task, time.monotonic()

    return report


@contextmanager
def _bars() -> Iterator[Progress]:
    from rich import progress as rich
    from rich.console import Console

    bars = rich.Progress(
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.TaskProgressColumn(),
        rich.TimeElapsedColumn(),
        console=Console(stderr=True),
        redirect_stdout=False,
    )

    def finish() -> None:
        if bars.tasks:
            bars.update(bars.task_ids[-1], total=1, completed=1)

    def report(task: str, done: int, total: int | None) -> None:
        if not bars.tasks or bars.tasks[-1].description != task:
            finish()
            bars.start()
            bars.add_task(task, total=total)
        bars.update(bars.task_ids[-1], completed=done, total=total)

    try:
        yield report
        finish()
    finally:
        if bars.tasks:
            bars.stop()
