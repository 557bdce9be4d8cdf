"""`lexdb backup`: save the database to a file."""

from pathlib import Path

import click

from lexdb.cli._setup import terminal_progress
from lexdb.services.install.backup import back_up
from lexdb.services.workspace import Workspace


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def command(file: Path) -> None:
    """Save everything to a new file. lexdb may keep running."""
    with terminal_progress() as progress:
        back_up(Workspace(), file, progress)
    click.echo(f"Saved {file.stat().st_size / 2**20:,.0f} MB to {file}.", err=True)
