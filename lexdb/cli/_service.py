"""What the commands that run until stopped have in common."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from lexdb.errors import LexdbError
from lexdb.services.install.progress_bars import terminal_progress
from lexdb.services.install.setup import set_up, set_up_tagging
from lexdb.services.resources.catalogue import missing_parts
from lexdb.services.workspace import Workspace
from lexdb.workers.logs import log_as_json
from lexdb.workers.supervisor import local_workers


@contextmanager
def until_stopped() -> Iterator[Workspace]:
    """Ctrl-C and SIGTERM both unwind the block, and count as success."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    workspace = Workspace()
    try:
        with suppress(KeyboardInterrupt):
            yield workspace
    finally:
        workspace.database.checkpoint()
        workspace.close()


@contextmanager
def set_up_and_working(workspace: Workspace, workers: int) -> Iterator[None]:
    """Workers start as soon as they can tag. A further resource that cannot be loaded stops nothing."""
    log_as_json()
    with terminal_progress() as progress:
        set_up_tagging(workspace, progress)
    with local_workers(workspace, workers):
        if missing_parts(workspace):
            click.echo("Tagging works now. The other resources load meanwhile.", err=True)
        try:
            with terminal_progress() as progress:
                set_up(workspace, progress)
        except LexdbError as error:
            click.echo(f"Warning: {error} All that does not need it works.", err=True)
        yield


def wait(ready: str) -> None:
    click.echo(f"{ready} Press Ctrl-C to stop.", err=True)
    while True:
        time.sleep(3600)
