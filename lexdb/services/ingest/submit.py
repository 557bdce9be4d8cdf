"""Storing users' files as documents, and queueing them to be tagged."""

import hashlib
import json
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select, update

from lexdb.db.bulk import insert_rows
from lexdb.db.portable import now
from lexdb.db.tables.documents import documents, originals
from lexdb.db.tables.jobs import jobs
from lexdb.errors import ConflictError, InputError
from lexdb.formats.documents.records import Rejected, Source, Upload
from lexdb.formats.documents.unpack import unpack
from lexdb.services.documents.collections import (
    DEFAULT_COLLECTION,
    ensure_collection,
    find_collection,
    lock_collection,
)
from lexdb.services.ingest.tag_jobs import extend_job, queue_documents, tagging_parameters
from lexdb.services.jobs.status import Job, get_job
from lexdb.services.resources.collection_names import checked_name
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH

# What one transaction stores, as SQLite lets nobody else write meanwhile.
BATCH_DOCUMENTS = 500
BATCH_BYTES = 8 * 2**20
_TURN_SECONDS = 0.05  # SQLite's waiting writers poll for the lock, so they need a gap to find it free
_REJECTED_KEPT = 1000  # in the job's row; the caller hears of them all


@dataclass(frozen=True)
class Accepted:
    id: int
    name: str
    size: int


@dataclass(frozen=True)
class Submission:
    job: Job  # already ended if every file was rejected
    documents: list[Accepted]
    rejected: list[Rejected]


def submit(
    workspace: Workspace,
    uploads: Iterable[Upload],
    *,
    collection: str | None = None,
    method: str | None = None,
    options: Mapping[str, object] | None = None,
    lang: str | None = None,
    text_column: str | None = None,
) -> Submission:
    """Store the documents in some files and queue them as one job.

    Each batch is stored and queued in one commit, so an upload that is cut short leaves only whole
    documents, which get tagged. Sending it again adds the rest.
    """
    name = checked_name(collection or DEFAULT_COLLECTION)
    existing = find_collection(workspace, name)
    lexicon = get_lexicon(workspace, lang or (existing.language if existing else ENGLISH))
    if existing and existing.language != lexicon.language:
        raise InputError(
            f"The collection {name!r} is in {existing.language}, not {lexicon.language}. Choose another one."
        )
    intake = _Intake(tagging_parameters(workspace, name, lexicon.selector, method, options))
    for number, batch in enumerate(_batches(unpack(uploads, text_column))):
        if number and workspace.database.is_sqlite:
            time.sleep(_TURN_SECONDS)
        checked = [(found, _checksum(found) if isinstance(found, Source) else "") for found in batch]
        with workspace.database.write() as connection:
            collection_id = ensure_collection(connection, name, lexicon.language)
            lock_collection(connection, collection_id)
            intake.add(connection, _store(connection, collection_id, checked))
    if intake.job_id is None:
        raise InputError("There are no files to tag. Choose at least one.")
    return Submission(get_job(workspace, intake.job_id), intake.accepted, intake.rejected)


class _Intake:
    """The job of an upload, which grows batch by batch."""

    def __init__(self, parameters: Mapping[str, Any]) -> None:
        self._parameters = parameters
        self.job_id: int | None = None
        self.accepted: list[Accepted] = []
        self.rejected: list[Rejected] = []

    def add(self, connection: Connection, outcomes: Sequence[Accepted | Rejected]) -> None:
        new = [outcome for outcome in outcomes if isinstance(outcome, Accepted)]
        self.accepted += new
        self.rejected += (outcome for outcome in outcomes if isinstance(outcome, Rejected))
        chosen = [(document.name, document.size, document.id) for document in new]
        named = self.accepted or self.rejected
        title = named[0].name + (f" and {len(named) - 1:,} more" if len(named) > 1 else "")
        if self.job_id is None:
            self.job_id = queue_documents(connection, title, chosen, self._parameters, self._result())
        elif not extend_job(connection, self.job_id, chosen, title, self._result()):
            raise ConflictError(f"Job {self.job_id} was cancelled before all its files were stored.")
        if not self.accepted and any(file.duplicate_of is None for file in self.rejected):
            connection.execute(update(jobs).where(jobs.c.id == self.job_id).values(state="failed"))

    def _result(self) -> dict[str, Any]:
        listed = self.rejected[:_REJECTED_KEPT]
        if more := len(self.rejected) - len(listed):
            listed.append(Rejected(f"{more:,} more", "`lexdb submit` and the API's reply list every one."))
        return {"rejected": [asdict(file) for file in listed]}


def _batches(found: Iterable[Source | Rejected]) -> Iterator[list[Source | Rejected]]:
    batch: list[Source | Rejected] = []
    size = 0
    for each in found:
        batch.append(each)
        size += len(each.content) if isinstance(each, Source) else 0
        if len(batch) >= BATCH_DOCUMENTS or size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _checksum(source: Source) -> str:
    digest = hashlib.sha256(source.content)
    if source.metadata:  # the same row with another text column is another document
        digest.update(json.dumps(sorted(source.metadata)).encode())
    return digest.hexdigest()


def _store(
    connection: Connection, collection_id: int, batch: Sequence[tuple[Source | Rejected, str]]
) -> list[Accepted | Rejected]:
    query = select(*documents.c["checksum", "id", "name", "state"]).where(
        documents.c.collection_id == collection_id, documents.c.checksum.in_([key for _, key in batch])
    )
    twins = connection.execute(query).all()
    held = {
        twin.checksum: (twin.id, twin.name) for twin in twins if twin.state not in ("failed", "cancelled")
    }
    # Sending an untagged file again is a way to retry it.
    retried = {twin.checksum: twin.id for twin in twins if twin.checksum not in held}
    new = {key: found for found, key in reversed(batch) if isinstance(found, Source) and key not in held}
    ids = _insert(
        connection,
        collection_id,
        {key: new[key] for _, key in batch if key in new and key not in retried},
    )
    if retried:
        renaming = update(documents).where(documents.c.id == bindparam("twin"))
        connection.execute(renaming, [{"twin": twin, "name": new[key].name} for key, twin in retried.items()])

    outcomes: list[Accepted | Rejected] = []
    for found, key in batch:
        if isinstance(found, Rejected):
            outcomes.append(found)
        elif key in held:
            twin, name = held[key]
            outcomes.append(
                Rejected(found.name, f"The collection already has this content, as {name}.", twin)
            )
        else:
            held[key] = (ids.get(key) or retried[key], found.name)
            outcomes.append(Accepted(*held[key], len(found.content)))
    return outcomes


def _insert(connection: Connection, collection_id: int, sources: Mapping[str, Source]) -> dict[str, int]:
    if not sources:
        return {}
    statement = insert(documents).values(
        collection_id=collection_id, state="queued", created_at=now(connection)
    )
    rows = [
        {"checksum": key, "name": source.name, "size": len(source.content), "metadata": source.metadata}
        for key, source in sources.items()
    ]
    added = connection.execute(statement.returning(documents.c.checksum, documents.c.id), rows)
    ids: dict[str, int] = dict(added.all())
    insert_rows(connection, originals, ((ids[key], source.content) for key, source in sources.items()))
    return ids
