"""`lexdb replace`: put changed files in the place of their earlier versions."""

import click

from lexdb.cli._setup import ready_workspace
from lexdb.services.ingest.changed import replace_outdated


@click.command()
@click.argument("job_id", metavar="JOB", type=int)
def command(job_id: int) -> None:
    """Replace the earlier versions of a job's changed files, and carry their corrections over."""
    outcome = replace_outdated(ready_workspace(), job_id)
    click.echo(outcome.summary, err=True)
    if outcome.kept:
        raise click.exceptions.Exit(1)
