"""`lexdb worker`: workers without the web server."""

import click

from lexdb.cli._service import set_up_and_work, until_stopped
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
    workspace = Workspace()
    if not check:
        with until_stopped():
            set_up_and_work(workspace, concurrency, "The worker is ready.")
    elif not (is_ready(workspace) and has_local_worker(workspace)):
        raise NotReadyError("No worker is alive on this machine. Start one with `lexdb worker`.")
