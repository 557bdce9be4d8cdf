"""`lexdb restore`: fill the database from a backup."""

from pathlib import Path

import click

from lexdb.cli._setup import terminal_progress
from lexdb.services.install.backup import restore
from lexdb.services.workspace import Workspace


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Delete all that the database holds now.")
def command(file: Path, replace: bool) -> None:
    """Restore a backup, to SQLite or PostgreSQL. Stop lexdb first."""
    with terminal_progress() as progress:
        restore(Workspace(), file, replace=replace, progress=progress)
    click.echo(f"Restored {file}. Jobs that were unfinished go on when lexdb starts.", err=True)
