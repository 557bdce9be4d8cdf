"""`lexdb fields`: semantic fields of the user's own."""

import click

from lexdb.cli._searching import option, write
from lexdb.cli._setup import ready_workspace
from lexdb.formats.exports.records import as_table
from lexdb.services.search.fields import delete_field, list_fields, member_names, save_field
from lexdb.services.search.query import Condition


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List, define and delete semantic fields. Alone, it lists them."""
    if context.invoked_subcommand is None:
        context.invoke(list_)


@command.command("list")
def list_() -> None:
    """List the fields."""
    workspace, rows = ready_workspace(), []
    for field in list_fields(workspace):
        names = member_names(workspace, field)
        synsets, exceptions = (
            " ".join(names[id_] for id_ in ids) for ids in (field.synsets, field.exceptions)
        )
        rows.append(
            {
                "name": field.name,
                "synsets": synsets,
                "hyponyms": "yes" if field.hyponyms else "no",
                "except": exceptions,
            }
        )
    write(as_table(rows, ["name", "synsets"]))


@command.command()
@click.argument("name")
@click.argument("synsets", metavar="SYNSET...", nargs=-1, required=True)
@click.option(
    "--except", "exceptions", multiple=True, metavar="SYNSET", help="Leave it out, with its hyponyms."
)
@click.option("--no-hyponyms", is_flag=True, help="Only the synsets themselves.")
@option("lang", Condition(str, "The wordnet; English if left out", "L"))
def define(
    name: str, synsets: tuple[str, ...], exceptions: tuple[str, ...], no_hyponyms: bool, lang: str | None
) -> None:
    """Make a field of some synsets and their hyponyms, or replace the one of that name."""
    field = save_field(ready_workspace(), name, synsets, exceptions, hyponyms=not no_hyponyms, lang=lang)
    click.echo(f"Saved the field {field.name!r}.", err=True)


@command.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete a field. No tag changes."""
    delete_field(ready_workspace(), name)
    click.echo(f"Deleted the field {name!r}.", err=True)
