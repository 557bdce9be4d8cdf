"""Queueing stored documents to be tagged, for the first time or again."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, exists, select, update

from lexdb.db.bulk import batched
from lexdb.db.tables.documents import documents, runs
from lexdb.db.tables.jobs import job_items, jobs
from lexdb.errors import ConflictError, InputError
from lexdb.services.documents.collections import (
    check_writable,
    find_collection,
    get_collection,
    lock_collection,
)
from lexdb.services.documents.runs import finish_runs, withdraw
from lexdb.services.documents.stored import get_document
from lexdb.services.jobs.items import add_items, create_job, settle
from lexdb.services.jobs.status import Job, cancel, get_job, read_job
from lexdb.services.jobs.tasks import retry_task
from lexdb.services.resources.wordnets import get_lexicon, run_selector
from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace


def tagging_parameters(
    workspace: Workspace,
    collection: str,
    language: str,
    method: str | None,
    options: Mapping[str, object] | None,
) -> dict[str, Any]:
    tagger = get_tagger(workspace, method, lang=language, options=options)
    return {
        "collection": collection,
        "language": language,
        "method": tagger.method,
        "options": tagger.options,
    }


def job_title(names: Sequence[str]) -> str:
    return names[0] + (f" and {len(names) - 1:,} more" if len(names) > 1 else "")


def queue_documents(
    connection: Connection,
    title: str,
    chosen: Sequence[tuple[str, int, int]],
    parameters: Mapping[str, Any],
    result: Mapping[str, Any],
) -> int:
    """Make a job of (name, size, id) documents. Smaller jobs go first."""
    priority = sum(size for _, size, _ in chosen).bit_length()
    job_id = create_job(connection, "tag", title, priority, parameters, result)
    _add_documents(connection, job_id, chosen)
    return job_id


def extend_job(
    connection: Connection,
    job_id: int,
    chosen: Sequence[tuple[str, int, int]],
    title: str,
    result: Mapping[str, Any],
) -> bool:
    """Add documents to a job, reopening it if workers have caught up. False if it was cancelled."""
    state = case((jobs.c.started_at.is_(None), "queued"), else_="running")
    reopen = update(jobs).where(jobs.c.id == job_id, jobs.c.state != "cancelled")
    if not connection.execute(
        reopen.values(state=state, finished_at=None, title=title, result=result)
    ).rowcount:
        return False
    _add_documents(connection, job_id, chosen)
    return True


def retag_document(
    workspace: Workspace,
    document_id: int,
    *,
    method: str | None = None,
    options: Mapping[str, object] | None = None,
) -> Job:
    """Tag a document again. Its present tags stay until the new ones are complete."""
    document = get_document(workspace, document_id)
    check_writable(document)
    which = documents.c.id == document_id
    language = _last_wordnet(workspace, which, document.language)
    parameters = tagging_parameters(workspace, document.collection, language, method, options)
    if job := _requeue(workspace, which, parameters):
        return job
    raise ConflictError(f"{document.name} has just been deleted.")


def retag_collection(
    workspace: Workspace, name: str, *, method: str | None = None, options: Mapping[str, object] | None = None
) -> Job:
    """Tag every document of a collection again, each keeping its tags until its new ones are complete."""
    collection = get_collection(workspace, name)
    check_writable(collection)
    which = documents.c.collection_id == collection.id
    language = _last_wordnet(workspace, which, collection.language)
    parameters = tagging_parameters(workspace, collection.name, language, method, options)
    title = f"{collection.name}, with {parameters['method']}"
    if job := _requeue(workspace, which, parameters, title):
        return job
    raise ConflictError(f"The collection {collection.name!r} has no documents to tag.")


def cancel_job(workspace: Workspace, job_id: int) -> Job:
    """Stop a job. The documents that it has finished keep their tags."""
    return cancel(workspace, job_id, finish_runs)


def retry_job(workspace: Workspace, job_id: int) -> Job:
    """Queue, as a new job, what a job left undone and no later job has taken up."""
    job = get_job(workspace, job_id)
    if successor := job.result.get("retried_as"):
        raise ConflictError(f"Job {job_id} has been retried already, as job {successor}. Retry that one.")
    retry = _retry(workspace, job)
    with workspace.database.write() as connection:
        which = jobs.c.id == job_id
        result = connection.execute(
            select(jobs.c.result).where(which).with_for_update(key_share=True)
        ).scalar_one()
        connection.execute(update(jobs).where(which).values(result={**result, "retried_as": retry.id}))
    return retry


def _retry(workspace: Workspace, job: Job) -> Job:
    job_id = job.id
    if job.active:
        raise ConflictError(f"Job {job_id} is still {job.state}. Wait for it, or cancel it first.")
    if job.kind != "tag" and job.state == "done":
        raise ConflictError(f"Job {job_id} succeeded, so there is nothing to retry.")
    if "task" in job.parameters:
        return retry_task(workspace, job)
    if job.kind == "parallel":
        from lexdb.services.bilingual.tagging import start_tagging

        return start_tagging(workspace, *(job.parameters[name] for name in ("corpus", "method", "options")))
    later = job_items.alias()
    taken_up = exists().where(later.c.document_id == job_items.c.document_id, later.c.id > job_items.c.id)
    undone = select(job_items.c.document_id).where(
        job_items.c.job_id == job_id, job_items.c.state != "done", ~taken_up
    )
    if retry := _requeue(workspace, documents.c.id.in_(undone), job.parameters):
        return retry
    raise ConflictError(f"Job {job_id} has no documents left to retry.")


def _add_documents(connection: Connection, job_id: int, chosen: Sequence[tuple[str, int, int]]) -> None:
    for batch in batched(chosen, 1000):
        waiting = update(documents).where(documents.c.id.in_([document_id for *_, document_id in batch]))
        connection.execute(waiting.values(state="queued", failure=None))
        add_items(connection, job_id, "extract", batch)
    settle(connection, job_id)


def _last_wordnet(workspace: Workspace, which: ColumnElement[bool], language: str) -> str:
    """The wordnet that last tagged these documents or, if it is gone, the one for their language."""
    query = select(runs.c.versions).join(documents, documents.c.run_id == runs.c.id).where(which)
    with workspace.database.read() as connection:
        versions = connection.scalar(query.order_by(runs.c.id.desc()).limit(1))
    if versions:
        with suppress(InputError):
            return get_lexicon(workspace, run_selector(versions)).selector
    return language


def _requeue(
    workspace: Workspace, which: ColumnElement[bool], parameters: Mapping[str, Any], title: str | None = None
) -> Job | None:
    collection = find_collection(workspace, parameters["collection"])
    if collection is None:
        return None
    with workspace.database.write() as connection:
        lock_collection(connection, collection.id)
        query = select(documents.c.name, documents.c.size, documents.c.id).where(which)
        chosen = [(row.name, row.size, row.id) for row in connection.execute(query.order_by(documents.c.id))]
        if not chosen:
            return None
        withdraw(connection, which, "A later job took it over.")
        title = title or f"{job_title([name for name, _, _ in chosen])}, again"
        return read_job(connection, queue_documents(connection, title, chosen, parameters, {"rejected": []}))
