"""`lexdb resources`."""

import json
from dataclasses import asdict

import click

from lexdb.cli._resources import print_resources
from lexdb.services.install.setup import migrate
from lexdb.services.resources.catalogue import list_resources
from lexdb.services.workspace import Workspace


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List the loaded wordnets and corpora with their licences, or remove one."""
    if context.invoked_subcommand is None:
        context.invoke(list_)


@command.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def list_(as_json: bool) -> None:
    """List what is loaded."""
    resources = list_resources(_workspace())
    if as_json:
        click.echo(json.dumps([asdict(resource) for resource in resources], indent=2))
    elif resources:
        print_resources(resources)
    else:
        click.echo("Nothing is loaded. Run `lexdb setup`.", err=True)


@command.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove the resource NAME or NAME:VERSION. Documents, tags and corrections stay."""
    from lexdb.services.bilingual.own import remove_any  # slow to import

    click.echo(f"Removed {remove_any(_workspace(), name).title}.", err=True)


def _workspace() -> Workspace:
    workspace = Workspace()
    migrate(workspace)
    return workspace
