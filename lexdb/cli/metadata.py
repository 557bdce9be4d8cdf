"""`lexdb metadata`: list a collection's fields, and edit a document's."""

import click

from lexdb.cli._searching import option, write
from lexdb.cli._setup import ready_workspace
from lexdb.formats.exports.records import as_json_lines
from lexdb.formats.exports.table import printable
from lexdb.services.documents.metadata import DATE_ORDERS
from lexdb.services.documents.stored import get_document
from lexdb.services.search.metadata_lists import answer_date_order, edit_metadata, get_parts
from lexdb.services.search.query import CONDITIONS, Condition, Query


@click.group()
def command() -> None:
    """List and edit documents' metadata."""


@command.command("list")
@option("collection", CONDITIONS["collection"])
@option("format", Condition(str, "[default: table]", choices=("table", "csv", "jsonl"), aliases=("-f",)))
def list_(collection: str | None, format: str | None) -> None:
    """List the fields, with each value's number of documents."""
    parts = get_parts(ready_workspace(), Query(collection=collection))
    write(parts.written(format or "table"))
    for row in parts.items:
        if question := row.as_json()["question"]:
            click.echo(printable(f"{question} Answer with `lexdb metadata dates`."), err=True)


@command.command()
@click.argument("document_id", type=int)
@click.argument("changes", metavar="[FIELD=VALUE]...", nargs=-1)
@click.option("--remove", multiple=True, metavar="FIELD", help="A field to remove; repeatable.")
def edit(document_id: int, changes: tuple[str, ...], remove: tuple[str, ...]) -> None:
    """Set or remove fields of a document, and print its metadata."""
    wanted: dict[str, str | None] = dict.fromkeys(remove)
    for name, equals, value in (change.partition("=") for change in changes):
        if not equals or name in wanted:
            raise click.UsageError(f"Give {name!r} once, as FIELD=VALUE.")
        wanted[name] = value
    workspace = ready_workspace()
    document = (
        edit_metadata(workspace, document_id, wanted) if wanted else get_document(workspace, document_id)
    )
    write(as_json_lines([document.metadata]))


@command.command()
@click.argument("collection")
@click.argument("field")
@click.argument("order", type=click.Choice(DATE_ORDERS))
def dates(collection: str, field: str, order: str) -> None:
    """Say whether a field's dates, such as 03/04/2020, have the day or the month first."""
    answer_date_order(ready_workspace(), collection, field, order)
    click.echo(f"The dates of {field!r} in {collection!r} are read {order}.", err=True)
