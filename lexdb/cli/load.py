"""`lexdb load`."""

from pathlib import Path

import click

from lexdb.cli._resources import print_resources
from lexdb.cli._setup import ready_workspace, terminal_progress
from lexdb.errors import InputError
from lexdb.formats.documents.records import Upload
from lexdb.services.install.kinds import KINDS, Request, check_request, load_all
from lexdb.services.install.loaders.parallel import is_linked
from lexdb.services.install.translations import start_alignment
from lexdb.services.jobs.status import Job, get_job, list_failures
from lexdb.services.resources.catalogue import get_resource
from lexdb.services.workspace import Workspace
from lexdb.workers.wake import check_broker


@click.command(
    epilog="\b\nKinds:\n" + "\n".join(f"  {name:13}{kind.summary}" for name, kind in KINDS.items())
)
@click.argument("kind")
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.argument("translation", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--lang", metavar="L", help="The language; for sentence pairs, both, as in en-fr.")
@click.option("--name", help="What to call a corpus of your own; without PATH, which resource to fetch.")
@click.option(
    "--links",
    type=click.Path(path_type=Path),
    help="A file of word links, or of links from IndoWordNet to English.",
)
def command(
    kind: str,
    path: Path | None,
    translation: Path | None,
    lang: str | None,
    name: str | None,
    links: Path | None,
) -> None:
    """Load a resource, replacing any of the same name and version.

    Without PATH, loads the default resource of that kind. A failure leaves the database as it was.

    Sentence pairs with no word links are aligned and then tagged, in two jobs that this waits for. They
    may be two files, PATH and TRANSLATION, whose lines match.
    """
    request = Request(path, lang, name, links)
    check_request(kind, request)
    if translation and (kind != "parallel" or links):
        raise InputError("A second file is for `lexdb load parallel`, without --links. Give one PATH.")
    if kind == "parallel" and path and not links and (translation or not is_linked(path)):
        _align([path, translation] if translation else [path], lang, name)
        return
    with terminal_progress() as progress:
        resources = load_all(Workspace(), kind, request, progress)
    print_resources(resources)


def _align(paths: list[Path], lang: str | None, name: str | None) -> None:
    workspace = ready_workspace()
    check_broker(workspace.settings)
    uploads = [Upload(path.name, path) for path in paths]
    job = _finished(workspace, start_alignment(workspace, uploads, lang, name, replace=True))
    print_resources([get_resource(workspace, "parallel", job.parameters["corpus"])])
    if job.result["tagging"]:
        _finished(workspace, get_job(workspace, job.result["tagging"]))


def _finished(workspace: Workspace, job: Job) -> Job:
    from lexdb.cli.jobs import wait_for_job  # slow to import

    click.echo(f"Job {job.id}: {job.title}", err=True)
    job = wait_for_job(workspace, job)
    if job.state != "done":
        reasons = (each.reason for each in list_failures(workspace, job.id).items)
        raise InputError(next(reasons, f"Job {job.id} was cancelled."))
    return job
