"""`lexdb submit`: queue files as one job."""

from collections.abc import Sequence
from pathlib import Path

import click

from lexdb.cli._files import text_column_option
from lexdb.cli._setup import ready_workspace
from lexdb.cli._tagging import method_option, options_option
from lexdb.cli.jobs import NO_WORKER, describe_failures, summary, wait_for_job
from lexdb.errors import InputError
from lexdb.formats.documents.records import Upload
from lexdb.services.documents.collections import DEFAULT_COLLECTION
from lexdb.services.ingest.submit import submit
from lexdb.services.jobs.presence import live_workers
from lexdb.services.jobs.status import Job
from lexdb.services.workspace import Workspace
from lexdb.workers.wake import check_broker


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--collection", "-c", default=DEFAULT_COLLECTION, show_default=True, help="Made if it is new.")
@method_option
@options_option
@text_column_option
@click.option("--lang", metavar="L", help="The language of a new collection.  [default: eng]")
@click.option("--wait", is_flag=True, help="Show progress until the job ends, and fail if any document does.")
def command(
    paths: Sequence[Path],
    collection: str,
    method: str | None,
    options: dict[str, str],
    text_column: str | None,
    lang: str | None,
    wait: bool,
) -> None:
    """Queue files, folders and zip archives as one job, and print its id."""
    uploads = [_upload(path) for path in paths]
    workspace = ready_workspace()
    check_broker(workspace.settings)
    submission = submit(
        workspace,
        uploads,
        collection=collection,
        method=method,
        options=options,
        lang=lang,
        text_column=text_column,
    )
    for file in submission.rejected:
        click.echo(f"Skipped {file.name}: {file.reason}", err=True)
    follow_job(workspace, submission.job, wait=wait)
    if any(file.duplicate_of is None for file in submission.rejected):
        raise click.exceptions.Exit(1)


def follow_job(workspace: Workspace, job: Job, *, wait: bool) -> None:
    """Print a new job's id and say how it stands. Exit with 1 if it went wrong."""
    click.echo(job.id)
    if wait:
        job = wait_for_job(workspace, job)
        for line in describe_failures(workspace, job):
            click.echo(line, err=True)
    click.echo(summary(job), err=True)
    if job.active and not live_workers(workspace):
        click.echo(NO_WORKER, err=True)
    if job.failed or job.state == "cancelled":
        raise click.exceptions.Exit(1)


def _upload(path: Path) -> Upload:
    if not path.exists():
        raise InputError(f"There is no file or folder {path}. Check the path.")
    return Upload(path.resolve().name if path.is_dir() else path.name, path)
