"""`lexdb export`: write a collection's tags."""

from pathlib import Path

import click

from lexdb.cli._setup import ready_workspace
from lexdb.formats.corpora.tagged import corpus_name
from lexdb.services.documents.export import FORMATS, Export, export_collection


@click.command()
@click.argument("collection")
@click.option(
    "--format",
    "-f",
    default="jsonl",
    show_default=True,
    type=click.Choice(list(FORMATS), case_sensitive=False),
)
@click.option(
    "--output", "-o", type=Path, metavar="FILE", help="Write to a file; with xml, put the key file beside it."
)
def command(collection: str, format: str, output: Path | None) -> None:
    """Write a collection's tags, corrections applied, to standard output."""
    workspace = ready_workspace()
    export = export_collection(workspace, collection, format)
    _write(export, output)
    if output and format == "xml":
        keys = output.with_name(f"{corpus_name(output)}.{FORMATS['key'].extension}")
        _write(export_collection(workspace, collection, "key"), keys)
        click.echo(f"The key file is {keys}.", err=True)
    if export.untagged:
        click.echo(
            f"Documents left out, as they have no tags: {export.untagged:,}. See `lexdb jobs`.", err=True
        )


def _write(export: Export, path: Path | None) -> None:
    with click.open_file(path or "-", "wb") as file:
        file.writelines(piece.encode() for piece in export.pieces)
        file.flush()
