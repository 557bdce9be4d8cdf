"""What the commands that run until stopped have in common."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from lexdb.cli._setup import terminal_progress
from lexdb.services.install.setup import set_up
from lexdb.services.workspace import Workspace
from lexdb.workers.logs import log_as_json
from lexdb.workers.supervisor import local_workers


@contextmanager
def until_stopped() -> Iterator[None]:
    """Ctrl-C and SIGTERM both unwind the block, and count as success."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield


def set_up_and_work(workspace: Workspace, workers: int, ready: str) -> None:
    log_as_json()
    with terminal_progress() as progress:
        set_up(workspace, progress)
    with local_workers(workspace, workers):
        click.echo(f"{ready} Press Ctrl-C to stop.", err=True)
        while True:
            time.sleep(3600)
