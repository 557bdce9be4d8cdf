"""`lexdb collections`: list, re-tag and delete whole collections."""

from functools import partial

import click

from lexdb.cli._setup import ready_workspace
from lexdb.cli._tagging import method_option, options_option
from lexdb.cli.submit import follow_job
from lexdb.services.documents.collections import get_collection, get_contents, list_collections
from lexdb.services.documents.stored import delete_collection
from lexdb.services.ingest.tag_jobs import retag_collection
from lexdb.services.paging import every_item
from lexdb.workers.wake import check_broker


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List, re-tag and delete collections. Alone, it lists them."""
    if context.invoked_subcommand is None:
        context.invoke(list_)


@command.command("list")
def list_() -> None:
    """List the collections, newest first."""
    workspace = ready_workspace()
    collections = list(every_item(partial(list_collections, workspace)))
    if not collections:
        click.echo("There are no collections. Make one with `lexdb submit`.", err=True)
        return
    width = max(len("NAME"), *(len(collection.name) for collection in collections))
    row = f"{{:<{width}}}  {{:<8}}  {{:>9}}  {{:>7}}  {{:>10}}  {{}}".format
    click.echo(row("NAME", "LANGUAGE", "DOCUMENTS", "FAILED", "TAGS", "METHODS"))
    for collection in collections:
        contents = get_contents(workspace, collection)
        counts = collection.documents, contents.states.get("failed", 0), contents.tags
        click.echo(row(collection.name, collection.language, *counts, ", ".join(contents.methods)))


@command.command()
@click.argument("name")
@method_option
@options_option
@click.option("--wait", is_flag=True, help="Show progress until the job ends, and fail if any document does.")
def retag(name: str, method: str | None, options: dict[str, str], wait: bool) -> None:
    """Tag every document again, and print the job's id."""
    workspace = ready_workspace()
    check_broker(workspace.settings)
    follow_job(workspace, retag_collection(workspace, name, method=method, options=options), wait=wait)


@command.command()
@click.argument("name")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def delete(name: str, yes: bool) -> None:
    """Delete a collection with its documents, tags and corrections."""
    workspace = ready_workspace()
    collection = get_collection(workspace, name)
    count = f"{collection.documents:,} document{'' if collection.documents == 1 else 's'}"
    if not yes:
        click.confirm(f"Delete {collection.name!r} and its {count} for good?", abort=True, err=True)
    delete_collection(workspace, name)
    click.echo(f"Deleted {collection.name!r} and its {count}.", err=True)
