"""Storing users' files as documents, and queueing them to be tagged."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Connection, select, update

from lexdb.db.bulk import batched
from lexdb.db.tables.documents import collections
from lexdb.db.tables.jobs import jobs
from lexdb.errors import ConflictError, InputError
from lexdb.formats.documents.records import Blank, Rejected, Upload
from lexdb.formats.documents.unpack import Columns, File, Files, unpack_files
from lexdb.services.documents.collections import (
    DEFAULT_COLLECTION,
    ensure_collection,
    find_collection,
    lock_collection,
)
from lexdb.services.ingest.changed import Sent, mark_outdated
from lexdb.services.ingest.given import GivenMetadata
from lexdb.services.ingest.identity import Candidate, candidates, versions_of
from lexdb.services.ingest.other_language import collection_for
from lexdb.services.ingest.storing import Accepted, Store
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
class Submission:
    job: Job  # already ended if every file was rejected
    documents: list[Accepted]
    rejected: list[Rejected]
    outdated: int  # how many earlier documents came from files that have the same names and have changed
    notes: list[str]


def submit(
    workspace: Workspace,
    uploads: Iterable[Upload],
    *,
    collection: str | None = None,
    method: str | None = None,
    options: Mapping[str, object] | None = None,
    lang: str | None = None,
    text_column: Columns = None,
    name_column: Columns = None,
    metadata: Mapping[str, Any] | None = None,
    sheet: Upload | None = None,
) -> Submission:
    """Store the documents in some files and queue them as one job.

    Each batch is stored and queued in one commit, so an upload that is cut short leaves only whole
    documents, which get tagged. Sending it again adds the rest. `metadata` is for every document, and
    `sheet` is a table with a row of metadata for each file.
    """
    name = checked_name(collection or DEFAULT_COLLECTION)
    existing = find_collection(workspace, name)
    lexicon = get_lexicon(workspace, lang or (existing.language if existing else ENGLISH))
    if existing:
        name = collection_for(workspace, existing, lexicon.language)
    parameters = tagging_parameters(workspace, name, lexicon.selector, method, options)
    intake = _Intake(workspace, parameters, lexicon.language, GivenMetadata(metadata, sheet))
    intake.take(unpack_files(uploads, text_column, name_column))
    return intake.finish()


class _Intake:
    """The job of an upload, which grows batch by batch."""

    def __init__(
        self, workspace: Workspace, parameters: Mapping[str, Any], language: str, given: GivenMetadata
    ) -> None:
        self._workspace, self._parameters, self._language, self._given = (
            workspace,
            parameters,
            language,
            given,
        )
        self._store = Store(given)
        self._job_id: int | None = None
        self._collection_id: int | None = None
        self._batch: list[Candidate | Rejected] = []
        self._accepted: list[Accepted] = []
        self._rejected: list[Rejected] = []
        self._listed: list[Rejected] = []
        self._sent: dict[str, Sent] = defaultdict(Sent)

    def take(self, files: Files) -> None:
        size = 0
        for each in self._candidates(files):
            self._batch.append(each)
            size += len(each.source.content) if isinstance(each, Candidate) else 0
            if len(self._batch) >= BATCH_DOCUMENTS or size >= BATCH_BYTES:
                self._flush()
                size = 0
                if self._workspace.database.is_sqlite:
                    time.sleep(_TURN_SECONDS)
        self._flush()

    def finish(self) -> Submission:
        if self._job_id is None:
            raise InputError("There are no files to tag. Choose at least one.")
        current = {each.id for each in self._accepted} | {each.duplicate_of or 0 for each in self._rejected}
        outdated = 0
        for some in batched(self._sent.items(), BATCH_DOCUMENTS):
            assert self._collection_id
            with self._workspace.database.write() as connection:
                outdated += mark_outdated(connection, self._collection_id, self._job_id, dict(some), current)
        if notes := [*self._renaming_note(), *self._given.notes()]:
            with self._workspace.database.write() as connection:
                result = self._result() | {"notes": notes}
                connection.execute(update(jobs).where(jobs.c.id == self._job_id).values(result=result))
        job = get_job(self._workspace, self._job_id)
        return Submission(job, self._accepted, self._rejected, outdated, notes)

    def _candidates(self, files: Files) -> Iterator[Candidate | Rejected]:
        for file in files:
            if self._given.is_sheet(file.name):
                continue
            if isinstance(file, Rejected):
                yield file
            else:
                yield from candidates(file, self._versions(file) if file.rows > 1 else ())

    def _versions(self, table: File) -> tuple[str, ...]:
        self._flush()  # so that it is compared with this upload's tables too
        with self._workspace.database.read() as connection:
            named = select(collections.c.id).where(collections.c.name == self._parameters["collection"])
            collection_id = connection.scalar(named)
            return versions_of(connection, collection_id, table) if collection_id else (table.name,)

    def _flush(self) -> None:
        batch, self._batch = self._batch, []
        if not batch:
            return
        found = [each for each in batch if isinstance(each, Candidate)]
        outcomes: Sequence[Accepted | Rejected] = ()
        with self._workspace.database.write() as connection:
            if found:  # or else no collection is made
                self._collection_id = ensure_collection(
                    connection, self._parameters["collection"], self._language
                )
                lock_collection(connection, self._collection_id)
                outcomes = self._store.add(connection, self._collection_id, found)
            stored = iter(outcomes)
            self._queue(connection, [next(stored) if isinstance(each, Candidate) else each for each in batch])
        for each, outcome in zip(found, outcomes, strict=True):
            if each.source.text_column:
                self._sent[each.file].text_columns.add(each.source.text_column)
            if isinstance(outcome, Accepted):
                self._sent[each.file].new.append(outcome)

    def _queue(self, connection: Connection, outcomes: Sequence[Accepted | Rejected]) -> None:
        new = [outcome for outcome in outcomes if isinstance(outcome, Accepted)]
        self._accepted += new
        self._rejected += (outcome for outcome in outcomes if isinstance(outcome, Rejected))
        chosen = [(document.name, document.size, document.id) for document in new]
        named = self._accepted or self._rejected
        title = named[0].name + (f" and {len(named) - 1:,} more" if len(named) > 1 else "")
        self._listed += (each for each in outcomes if isinstance(each, Rejected))
        self._listed = sorted(self._listed, key=lambda each: not each.is_fault)[:_REJECTED_KEPT]
        if self._job_id is None:
            self._job_id = queue_documents(connection, title, chosen, self._parameters, self._result())
        elif not extend_job(connection, self._job_id, chosen, title, self._result()):
            raise ConflictError(f"Job {self._job_id} was cancelled before all its files were stored.")
        if not self._accepted and self._listed[0].is_fault:
            connection.execute(update(jobs).where(jobs.c.id == self._job_id).values(state="failed"))

    def _result(self) -> dict[str, Any]:
        more = len(self._rejected) - len(self._listed)
        rest = [Blank(f"{more:,} more", f"Only {_REJECTED_KEPT:,} are listed, faults first.")] if more else []
        return {"rejected": [asdict(file) for file in self._listed + rest]}

    def _renaming_note(self) -> Iterator[str]:
        if renamed := [each for each in self._accepted if each.renamed_from]:
            first = renamed[0]
            more = f" {len(renamed) - 1:,} more are numbered in the same way." if renamed[1:] else ""
            yield f"The name {first.renamed_from} is taken, so the new document is {first.name}.{more}"
