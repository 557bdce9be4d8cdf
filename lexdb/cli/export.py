"""`lexdb export`: write a collection's tags."""

import gc
import sys
from pathlib import Path

import click

from lexdb.cli._setup import ready_workspace
from lexdb.errors import InputError
from lexdb.formats.corpora.tagged import corpus_name
from lexdb.services.documents.export import FORMATS, export_collection, save_collection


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
@click.option("--checked", is_flag=True, help="Only what a person confirmed or changed.")
def command(collection: str, format: str, output: Path | None, checked: bool) -> None:
    """Write a collection's tags, corrections applied, to standard output."""
    workspace = ready_workspace()
    # Tags form no cycles, and looking for some is a large part of the time.
    gc.freeze()
    gc.set_threshold(200_000)
    if output and str(output) != "-":
        paths = {format: output}
        if format == "xml" and (output.is_file() or not output.exists()):
            paths["key"] = output.with_name(f"{corpus_name(output)}.{FORMATS['key'].extension}")
            if paths["key"] == output:
                raise InputError(f"{output} is the name of the key file. Choose one that ends in .xml.")
        untagged = save_collection(workspace, collection, paths, checked=checked)
        if paths.keys() - {format}:
            click.echo(f"The key file is {paths['key']}.", err=True)
    else:
        export = export_collection(workspace, collection, format, checked=checked)
        untagged = export.untagged
        sys.stdout.buffer.writelines(piece.encode() for piece in export.pieces)
        sys.stdout.buffer.flush()
    if untagged:
        click.echo(f"Documents left out, as they have no tags: {untagged:,}. See `lexdb jobs`.", err=True)
