"""`lexdb jobs`: watch and steer jobs."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime

import click

from lexdb.cli._setup import ready_workspace
from lexdb.services.ingest.tag_jobs import cancel_job, retry_job
from lexdb.services.jobs.presence import live_workers
from lexdb.services.jobs.status import Job, get_job, list_failures, list_jobs
from lexdb.services.paging import MAX_PAGE_SIZE
from lexdb.services.workspace import Workspace
from lexdb.workers.logs import log_as_json
from lexdb.workers.supervisor import local_workers
from lexdb.workers.wake import check_broker

NO_WORKER = "No worker is running. Start one with `lexdb serve` or `lexdb worker`."

_POLL_SECONDS = 0.25
_SECONDS_BETWEEN_LINES = 10

_job_id = click.argument("job_id", metavar="ID", type=int)


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Watch and steer jobs. Alone, it lists them."""
    if context.invoked_subcommand is None:
        context.invoke(list_)


@command.command("list")
@click.option("--limit", default=20, show_default=True, help="How many jobs.")
@click.option("--before", metavar="ID", type=int, help="Only jobs older than this one.")
def list_(limit: int, before: int | None) -> None:
    """List the newest jobs."""
    workspace = ready_workspace()
    page = list_jobs(workspace, cursor=before, limit=limit)
    if not page.items:
        click.echo("There are no jobs. Queue one with `lexdb submit`.", err=True)
        _show_workers(workspace)
        return
    row = "{:>6}  {:<9}  {:>7}  {:>7}  {:>7}  {:<16}  {}".format
    click.echo(row("ID", "STATE", "TOTAL", "DONE", "FAILED", "SUBMITTED", "TITLE"))
    for job in page.items:
        submitted = f"{datetime.fromtimestamp(job.created_at):%Y-%m-%d %H:%M}"
        title = f"{job.title} ({_progress(job)})" if job.state == "running" else job.title
        click.echo(row(job.id, job.state, job.total, job.done, job.failed, submitted, title))
    if page.next:
        click.echo(f"For older jobs: lexdb jobs list --before {page.next}", err=True)
    _show_workers(workspace)


@command.command()
@_job_id
def show(job_id: int) -> None:
    """Show a job's progress, and each failure with its reason."""
    workspace = ready_workspace()
    job = get_job(workspace, job_id)
    click.echo(summary(job))
    for name, value in {"title": job.title, "pace": not job.active and job.pace, **job.parameters}.items():
        if value and name != "task":
            click.echo(f"{name.capitalize()}: {value}")
    for file in job.result.get("rejected", ()):
        click.echo(f"Skipped {file['name']}: {file['reason']}")
    for line in describe_failures(workspace, job):
        click.echo(line)
    if job.kind != "tag" and job.result:
        click.echo(f"Result: {json.dumps(job.result, indent=2)}")
    if job.active:
        _show_workers(workspace)


@command.command()
@_job_id
def cancel(job_id: int) -> None:
    """Stop a job. Its finished documents keep their tags."""
    click.echo(summary(cancel_job(ready_workspace(), job_id)), err=True)


@command.command()
@_job_id
def retry(job_id: int) -> None:
    """Queue a job's failed and cancelled documents as a new job, and print its id."""
    workspace = ready_workspace()
    check_broker(workspace.settings)
    job = retry_job(workspace, job_id)
    click.echo(job.id)
    click.echo(summary(job), err=True)


def summary(job: Job) -> str:
    state = f"running ({_progress(job)})" if job.state == "running" else job.state
    return f"Job {job.id}, {state}: {job.done:,} of {job.total:,} done, {job.failed:,} failed."


def describe_failures(workspace: Workspace, job: Job) -> Iterator[str]:
    cursor = None
    while True:
        page = list_failures(workspace, job.id, cursor=cursor, limit=MAX_PAGE_SIZE)
        yield from (f"Failed {failure.name}: {failure.reason}" for failure in page.items)
        if (cursor := page.next) is None:
            return


def wait_for_job(workspace: Workspace, job: Job) -> Job:
    """Show progress until a job ends. With no broker and no live worker, run one meanwhile."""
    with ExitStack() as stack, _bar() if sys.stderr.isatty() else _lines() as report:
        provided = False
        while job.active:
            if not provided and not live_workers(workspace):
                provided = True
                if workspace.settings.broker_url:
                    click.echo(NO_WORKER, err=True)
                else:
                    log_as_json()
                    stack.enter_context(local_workers(workspace, 1))
            time.sleep(_POLL_SECONDS)
            job = get_job(workspace, job.id)
            report(job)
    return job


@contextmanager
def _bar() -> Iterator[Callable[[Job], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = BarColumn(bar_width=24), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bars:
        bar = bars.add_task("", total=1)
        yield lambda job: bars.update(bar, completed=job.progress, description=_progress(job))


@contextmanager
def _lines() -> Iterator[Callable[[Job], None]]:
    last_line = time.monotonic()

    def report(job: Job) -> None:
        nonlocal last_line
        if job.active and time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
            click.echo(summary(job), err=True)
            last_line = time.monotonic()

    yield report


def _progress(job: Job) -> str:
    return ", ".join(filter(None, [job.activity, f"{job.progress:.0%}", job.pace]))


def _show_workers(workspace: Workspace) -> None:
    workers = live_workers(workspace)
    for worker in workers:
        click.echo(
            f"Worker {worker.name}: {f'on job {worker.job_id}' if worker.job_id else 'idle'}", err=True
        )
    if not workers:
        click.echo(NO_WORKER, err=True)
