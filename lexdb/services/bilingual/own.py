"""The corpora that lexdb aligned for its users. Like documents, any editor may remove them, words and all."""

from contextlib import suppress

from sqlalchemy import delete, select

from lexdb.db.tables.jobs import job_files, jobs
from lexdb.db.tables.translations import parallel_runs
from lexdb.errors import ConflictError
from lexdb.services.bilingual.tagging import active_job
from lexdb.services.documents.runs import finish_runs
from lexdb.services.jobs.items import ACTIVE
from lexdb.services.jobs.status import cancel
from lexdb.services.resources.catalogue import Resource, list_resources, removable_resource, remove_resource
from lexdb.services.resources.parallel import get_parallel_corpus
from lexdb.services.workspace import Workspace

ALIGN_KIND = "align"  # of job
ALIGNED_CREDIT = "Words aligned by lexdb"


def own_corpora(workspace: Workspace) -> dict[str, Resource]:
    return {
        each.name: each for each in list_resources(workspace, "parallel") if each.credit == ALIGNED_CREDIT
    }


def remove_corpus(workspace: Workspace, name: str) -> None:
    """With its tags, which hold its words."""
    corpus = get_parallel_corpus(workspace, name)
    if not (resource := own_corpora(workspace).get(name)):
        raise ConflictError(
            f"{corpus.title} is a resource that everyone shares, which only an admin may change."
        )
    stop_tagging(workspace, name)
    remove_resource(workspace, resource.selector)
    with workspace.database.write() as connection:
        connection.execute(delete(parallel_runs).where(parallel_runs.c.corpus == name))
    forget_uploads(workspace, name)


def forget_uploads(workspace: Workspace, name: str) -> None:
    """The files that failed and cancelled alignments of this corpus have kept for a retry."""
    ended = select(jobs.c.id, jobs.c.parameters).where(
        jobs.c.kind == ALIGN_KIND, jobs.c.state.not_in(ACTIVE), jobs.c.id.in_(select(job_files.c.job_id))
    )
    with workspace.database.write() as connection:
        for job_id, parameters in connection.execute(ended).all():
            if parameters["corpus"].lower() == name.lower():
                connection.execute(delete(job_files).where(job_files.c.job_id == job_id))


def remove_any(workspace: Workspace, selector: str) -> Resource:
    """As `remove_resource`, but leaving nothing of a user's own corpus."""
    resource = removable_resource(workspace, selector)
    if resource.credit != ALIGNED_CREDIT:
        return remove_resource(workspace, selector)
    remove_corpus(workspace, resource.name)
    return resource


def stop_tagging(workspace: Workspace, name: str) -> None:
    if job_id := active_job(workspace, name):
        with suppress(ConflictError):  # it has just ended
            cancel(workspace, job_id, finish_runs)
