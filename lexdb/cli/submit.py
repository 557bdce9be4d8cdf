"""`lexdb submit`: queue files as one job."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from lexdb.cli._files import text_column_option
from lexdb.cli._setup import ready_workspace
from lexdb.cli._tagging import method_option, options_option
from lexdb.cli.jobs import NO_WORKER, describe_failures, summary, wait_for_job
from lexdb.errors import InputError
from lexdb.formats.documents.columns import NO_TEXT
from lexdb.formats.documents.records import Upload
from lexdb.services.documents.collections import DEFAULT_COLLECTION
from lexdb.services.ingest.changed import replace_outdated
from lexdb.services.ingest.given import parse_metadata
from lexdb.services.ingest.submit import Submission, submit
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
@click.option(
    "--name-column",
    metavar="[FILE=]NAME",
    multiple=True,
    help="The column of a table that names its documents.",
)
@click.option(
    "--metadata",
    "sheet",
    metavar="SHEET",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A table with a row for each file name. Its other columns become that file's metadata.",
)
@click.option("--field", "fields", metavar="NAME=VALUE", multiple=True, help="Metadata for every document.")
@click.option("--replace", is_flag=True, help="Wait, then replace the earlier versions of changed files.")
@click.option("--lang", metavar="L", help="The language of a new collection.  [default: eng]")
@click.option("--wait", is_flag=True, help="Show progress until the job ends, and fail if any document does.")
def command(
    paths: Sequence[Path],
    collection: str,
    method: str | None,
    options: dict[str, str],
    text_column: Sequence[str],
    name_column: Sequence[str],
    sheet: Path | None,
    fields: Sequence[str],
    replace: bool,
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
        name_column=name_column,
        metadata=parse_metadata("\n".join(fields)),
        sheet=Upload(sheet.name, sheet) if sheet else None,
    )
    for line in _remarks(submission, replace):
        click.echo(line, err=True)
    try:
        follow_job(workspace, submission.job, wait=wait or replace)
    except click.exceptions.Exit:  # the files that were tagged still replace their earlier versions
        _replace_if(replace, workspace, submission)
        raise
    _replace_if(replace, workspace, submission)
    if any(file.is_fault for file in submission.rejected):
        raise click.exceptions.Exit(1)


def _remarks(submission: Submission, replace: bool) -> Iterator[str]:
    blank = [file for file in submission.rejected if file.reason == NO_TEXT]
    yield from (
        f"Skipped {file.name}: {file.reason}" for file in submission.rejected if file.reason != NO_TEXT
    )
    if blank:
        more = f" Nor have {len(blank) - 1:,} more." if blank[1:] else ""
        yield f"Skipped {blank[0].name}: {NO_TEXT}{more}"
    yield from submission.notes
    if submission.outdated and not replace:
        yield (
            f"Earlier versions of the changed files are still counted ({submission.outdated:,} in all). "
            f"To replace them once the job has ended: lexdb replace {submission.job.id}"
        )


def _replace_if(wanted: bool, workspace: Workspace, submission: Submission) -> None:
    if wanted and submission.outdated:
        click.echo(replace_outdated(workspace, submission.job.id).summary, err=True)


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
