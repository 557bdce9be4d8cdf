"""`lexdb setup`."""

import click

from lexdb.cli._resources import print_resources
from lexdb.cli._setup import ready_workspace, terminal_progress
from lexdb.services.install.setup import set_up
from lexdb.services.resources.catalogue import list_resources


@click.command()
@click.option(
    "--minimal", is_flag=True, help="Load only what tagging needs; the rest loads when it is needed."
)
def command(minimal: bool) -> None:
    """Migrate the database and load the default resources.

    Safe to repeat or interrupt. Ends by listing what is loaded, with licences.
    """
    workspace = ready_workspace()
    if not minimal:
        with terminal_progress() as progress:
            set_up(workspace, progress)
    print_resources(list_resources(workspace))
