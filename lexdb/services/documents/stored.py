"""Finding and deleting stored documents."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, delete, exists, func, select

from lexdb.db.portable import equals
from lexdb.db.tables.documents import collections, documents, originals, runs
from lexdb.db.tables.jobs import job_items
from lexdb.errors import NotFoundError
from lexdb.services.documents.collections import check_writable, get_collection, lock_collection
from lexdb.services.documents.counts import recounting
from lexdb.services.documents.runs import withdraw
from lexdb.services.documents.traces import erase_traces
from lexdb.services.documents.words import delete_blocks
from lexdb.services.paging import PAGE_SIZE, Page, newest_first
from lexdb.services.resources.collection_names import IS_CORPUS
from lexdb.services.workspace import Workspace

_DELETED = "It was deleted before it was tagged."
_CHARACTERS_PER_DELETION = 2_000_000
_DOCUMENTS_PER_DELETION = 1000
# SQLite's waiting writers look for the lock ten times a second.
_PAUSE_FOR_OTHER_WRITERS = 0.11


@dataclass(frozen=True)
class Document:
    id: int
    name: str
    collection_id: int
    collection: str
    language: str
    read_only: bool  # part of a loaded corpus
    state: Literal["queued", "running", "tagged", "failed", "cancelled"]
    failure: str | None
    size: int  # of the original, in bytes
    metadata: Mapping[str, Any]
    created_at: float
    job_id: int | None  # the latest job that took it up
    # None until the text is extracted:
    characters: int | None
    passages: int | None
    recognised_pages: list[int] | None  # of a PDF with scanned pages
    # None until a run is complete. A document that is being re-tagged keeps its old run meanwhile.
    run_id: int | None
    method: str | None
    options: Mapping[str, Any] | None
    versions: Mapping[str, Any] | None
    tags: int | None


_QUERY = select(
    *(column for column in documents.c if column.name != "checksum"),
    collections.c.name.label("collection"),
    collections.c.language,
    IS_CORPUS.label("read_only"),
    select(func.max(job_items.c.job_id))
    .where(job_items.c.document_id == documents.c.id)
    .scalar_subquery()
    .label("job_id"),
    *runs.c["method", "options", "versions", "tags"],
).select_from(documents.join(collections).outerjoin(runs, runs.c.id == documents.c.run_id))


def list_documents(
    workspace: Workspace,
    *,
    collection: str | None = None,
    job_id: int | None = None,
    cursor: int | None = None,
    limit: int = PAGE_SIZE,
) -> Page[Document]:
    query = _QUERY
    if collection is None:
        query = query.where(~IS_CORPUS)
    else:
        query = query.where(documents.c.collection_id == get_collection(workspace, collection).id)
    if job_id is not None:
        in_job = select(job_items.c.document_id).where(equals(job_items.c.job_id, job_id))
        query = query.where(documents.c.id.in_(in_job))
    with workspace.database.read() as connection:
        return newest_first(connection, query, documents.c.id, _document, cursor, limit)


def get_document(workspace: Workspace, document_id: int) -> Document:
    with workspace.database.read() as connection:
        return read_document(connection, document_id)


def read_document(connection: Connection, document_id: int) -> Document:
    row = connection.execute(_QUERY.where(equals(documents.c.id, document_id))).first()
    if row is None:
        raise _not_found(document_id)
    return _document(row)


def get_original(workspace: Workspace, document_id: int) -> bytes:
    """The file as it was uploaded."""
    with workspace.database.read() as connection:
        query = select(originals.c.content).where(equals(originals.c.document_id, document_id))
        content: bytes | None = connection.scalar(query)
    if content is None:
        name = get_document(workspace, document_id).name
        raise NotFoundError(f"{name} has no original, as it comes from a loaded corpus. Fetch its text.")
    return content


def delete_document(workspace: Workspace, document_id: int) -> None:
    with workspace.database.write() as connection:
        document = read_document(connection, document_id)
        check_writable(document)
        lock_collection(connection, document.collection_id)
        delete_documents(connection, [document_id])


def delete_documents(connection: Connection, document_ids: list[int]) -> None:
    """Within a transaction that has locked their collection."""
    withdraw(connection, documents.c.id.in_(document_ids), _DELETED)
    _delete(connection, document_ids)


def delete_collection(workspace: Workspace, name: str) -> None:
    """Delete a collection and all in it, a few whole documents at a time so that others can write."""
    collection = get_collection(workspace, name)
    check_writable(collection)
    collection_id = collection.id
    inside = documents.c.collection_id == collection_id
    while True:
        with workspace.database.write() as connection:
            lock_collection(connection, collection_id)
            withdraw(connection, inside, _DELETED)
            _delete(connection, _first_few(connection, inside))
            if not connection.scalar(select(exists().where(inside))):
                connection.execute(delete(collections).where(collections.c.id == collection_id))
                return
        time.sleep(_PAUSE_FOR_OTHER_WRITERS)


def _delete(connection: Connection, document_ids: list[int]) -> None:
    with recounting(connection, document_ids):
        erase_traces(connection, document_ids, _DELETED)
        delete_blocks(connection, document_ids)
        connection.execute(delete(documents).where(documents.c.id.in_(document_ids)))


def _first_few(connection: Connection, which: ColumnElement[bool]) -> list[int]:
    query = select(documents.c.id, documents.c.characters).where(which).limit(_DOCUMENTS_PER_DELETION)
    chosen, total = [], 0
    for document_id, characters in connection.execute(query).all():
        chosen.append(document_id)
        total += characters or 0
        if total > _CHARACTERS_PER_DELETION:
            break
    return chosen


def _document(row: Any) -> Document:
    return Document(**row._mapping)


def _not_found(document_id: int) -> NotFoundError:
    return NotFoundError(f"There is no document {document_id}. It may have been deleted.")
