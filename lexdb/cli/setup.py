"""`lexdb setup`."""

import click

from lexdb.cli._resources import print_resources
from lexdb.cli._setup import ready_workspace
from lexdb.services.resources.catalogue import list_resources


@click.command()
def command() -> None:
    """Migrate the database and load the default resources.

    Safe to repeat or interrupt. Ends by listing what is loaded, with licences.
    """
    print_resources(list_resources(ready_workspace()))
