"""Giving documents a collection in their language: at upload, or once they have been refused for it."""

from collections import Counter
from typing import Any

from sqlalchemy import Connection, bindparam, exists, or_, select, update

from lexdb.db.bulk import batched
from lexdb.db.tables.documents import collections, documents, origins
from lexdb.db.tables.jobs import job_items
from lexdb.db.tables.metadata import metadata_values
from lexdb.errors import ConflictError, InputError
from lexdb.formats.documents.language import language_in
from lexdb.lang.offered import usual_name, wordnet_language
from lexdb.services.documents.collections import (
    DEFAULT_COLLECTION,
    Collection,
    ensure_collection,
    find_collection,
    lock_collection,
)
from lexdb.services.documents.stored import delete_documents
from lexdb.services.ingest.storing import free_names
from lexdb.services.ingest.tag_jobs import job_title, queue_documents, tagging_parameters
from lexdb.services.jobs.status import Job, get_job, read_job
from lexdb.services.resources.collection_names import MAX_NAME_LENGTH
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.wsd.registry import method_info

_AT_ONCE = 1000


def collection_for(
    workspace: Workspace, existing: Collection, language: str, *, may_part: bool = False
) -> str:
    """Where texts in a language go that were sent to this collection.

    A collection that has read nothing yet takes their language. The default one stays as it is, and gets
    a twin, as any other does if it `may_part`.
    """
    if existing.language == language:
        return existing.name
    if existing.name != DEFAULT_COLLECTION and _take_language(workspace, existing, language):
        return existing.name
    suffix = f" ({usual_name(language)})"
    name = existing.name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix
    twin = find_collection(workspace, name)
    if (may_part or existing.name == DEFAULT_COLLECTION) and (twin is None or twin.language == language):
        return name
    raise InputError(
        f"The collection {existing.name!r} is in {usual_name(existing.language)}, "
        f"not {usual_name(language)}. Choose another one.",
        "collection",
    )


def other_languages(workspace: Workspace, job_id: int) -> Counter[str]:
    """How many of a job's documents still stand refused, by the language that they read as."""
    with workspace.database.read() as connection:
        return Counter(language for language, _ in _refused(connection, job_id))


def tag_in_language(workspace: Workspace, job_id: int, lang: str) -> Job:
    """Tag the documents that a job refused as being in this language. They keep their ids."""
    job, lexicon = get_job(workspace, job_id), get_lexicon(workspace, lang)
    wanted = wordnet_language(lexicon.language)
    nothing = ConflictError(f"No document of job {job_id} waits to be tagged in {usual_name(wanted)}.")
    source = other_languages(workspace, job_id)[wanted] and find_collection(
        workspace, job.parameters["collection"]
    )
    if not source:
        raise nothing
    # A method that serves any language stays. Otherwise the new language's default takes over.
    method, options = job.parameters["method"], job.parameters["options"]
    if not method_info(method).any_language:
        method = options = None
    parameters = tagging_parameters(workspace, source.name, lexicon.selector, method, options)
    parameters["collection"] = collection_for(workspace, source, lexicon.language, may_part=True)
    with workspace.database.write() as connection:
        lock_collection(connection, source.id)
        if not (rows := [row for language, row in _refused(connection, job_id) if language == wanted]):
            raise nothing
        target = ensure_collection(connection, parameters["collection"], lexicon.language)
        lock_collection(connection, target)
        chosen, rejected = [], []
        for batch in batched(rows, _AT_ONCE):
            moved, twins = _move(connection, batch, target)
            chosen += moved
            rejected += twins
        title = f"{job_title([row.name for row in rows])}, in {usual_name(wanted)}"
        return read_job(
            connection, queue_documents(connection, title, chosen, parameters, {"rejected": rejected})
        )


def _take_language(workspace: Workspace, collection: Collection, language: str) -> bool:
    has_read = or_(documents.c.passages.is_not(None), documents.c.state.in_(("queued", "running")))
    unread = ~exists().where(documents.c.collection_id == collection.id, has_read)
    with workspace.database.write() as connection:
        lock_collection(connection, collection.id)
        which = update(collections).where(collections.c.id == collection.id, unread)
        return bool(connection.execute(which.values(language=language)).rowcount)


def _refused(connection: Connection, job_id: int) -> list[tuple[str, Any]]:
    theirs = select(job_items.c.document_id).where(
        job_items.c.job_id == job_id, job_items.c.state == "failed"
    )
    query = select(*documents.c["id", "collection_id", "name", "size", "checksum", "failure"]).where(
        documents.c.id.in_(theirs), documents.c.state == "failed", documents.c.passages.is_(None)
    )
    rows = connection.execute(query.order_by(documents.c.id))
    return [(language, row) for row in rows if (language := language_in(row.failure))]


def _move(
    connection: Connection, rows: Any, target: int
) -> tuple[list[tuple[str, int, int]], list[dict[str, Any]]]:
    """The documents to tag, and those that went because the collection had their content."""
    staying = [(row.name, row.size, row.id) for row in rows if row.collection_id == target]
    rows = [row for row in rows if row.collection_id != target]
    same = select(*documents.c["checksum", "id", "name"]).where(
        documents.c.collection_id == target, documents.c.checksum.in_([row.checksum for row in rows])
    )
    twins = {twin.checksum: twin for twin in connection.execute(same)}
    if copies := [row for row in rows if row.checksum in twins]:
        delete_documents(connection, [row.id for row in copies])
    rows = [row for row in rows if row.checksum not in twins]
    names = free_names(connection, target, {row.checksum: row.name for row in rows}, Counter())
    if ids := [row.id for row in rows]:
        connection.execute(
            update(documents).where(documents.c.id == bindparam("document")).values(collection_id=target),
            [{"document": row.id, "name": names[row.checksum]} for row in rows],
        )
        values = update(metadata_values).where(metadata_values.c.document_id.in_(ids))
        connection.execute(values.values(collection_id=target))
        # They replace nothing in the collection that they leave, and nothing there replaces them.
        linked = or_(origins.c.document_id.in_(ids), origins.c.successor_id.in_(ids))
        connection.execute(update(origins).where(linked).values(outdated_by=None, successor_id=None))
    rejected = [
        {
            "name": row.name,
            "reason": f"The collection already has this content, as {twins[row.checksum].name}.",
            "duplicate_of": twins[row.checksum].id,
        }
        for row in copies
    ]
    return staying + [(names[row.checksum], row.size, row.id) for row in rows], rejected
