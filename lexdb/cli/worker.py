"""`lexdb worker`: workers without the web server."""

import click

from lexdb.cli._service import set_up_and_working, until_stopped, wait
from lexdb.errors import NotReadyError
from lexdb.services.install.setup import is_ready
from lexdb.services.workspace import Workspace
from lexdb.workers.supervisor import has_local_worker


@click.command()
@click.option(
    "--concurrency", default=1, show_default=True, type=click.IntRange(min=1), help="Processes; one a core."
)
@click.option("--check", is_flag=True, help="Start nothing; succeed if a worker is alive on this machine.")
def command(concurrency: int, check: bool) -> None:
    """Run queued jobs, on any machine that reaches the database and broker."""
    if not check:
        with until_stopped() as workspace, set_up_and_working(workspace, concurrency):
            wait("The worker is ready.")
    elif not (is_ready(workspace := Workspace()) and has_local_worker(workspace)):
        raise NotReadyError("No worker is alive on this machine. Start one with `lexdb worker`.")
