"""Changed files: noting which documents an upload has outdated, and replacing them when the user says so."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from sqlalchemy import Connection, bindparam, func, select, update

from lexdb.db.portable import equals
from lexdb.db.tables.corrections import corrections
from lexdb.db.tables.documents import documents, origins
from lexdb.errors import ConflictError
from lexdb.services.documents.collections import lock_collection
from lexdb.services.documents.metadata import merged, store_metadata
from lexdb.services.documents.stored import delete_documents, read_document
from lexdb.services.ingest.carrying import carry_corrections
from lexdb.services.ingest.storing import Accepted
from lexdb.services.jobs.status import get_job
from lexdb.services.workspace import Workspace

_NUMBERED = re.compile(r" \(\d+\)(?=(?:\.\w+)?$)")


@dataclass
class Sent:
    """What one file of an upload gave."""

    new: list[Accepted] = field(default_factory=list)
    text_columns: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Outdated:
    id: int
    name: str
    successor_id: int | None  # none for a row that its table no longer has
    successor: str | None
    is_corrected: bool


@dataclass(frozen=True)
class Replaced:
    replaced: int
    kept: int  # as their new versions could not be tagged
    corrections_carried: int
    corrections_dropped: int  # as their words have changed

    @property
    def summary(self) -> str:
        kept = f" Kept, as their new versions are not tagged: {self.kept:,}." if self.kept else ""
        return (
            f"Earlier documents replaced: {self.replaced:,}.{kept} Corrections carried over: "
            f"{self.corrections_carried:,}; dropped, as their text has changed: {self.corrections_dropped:,}."
        )


def mark_outdated(
    connection: Connection,
    collection_id: int,
    job_id: int,
    sent: Mapping[str, Sent],
    current: Collection[int],
) -> int:
    """Mark the documents that came from files of these names, and are not `current`. Returns how many."""
    query = (
        select(origins.c.file, origins.c.text_column, documents.c.id, documents.c.name)
        .join(documents)
        .where(origins.c.file.in_(sent), documents.c.collection_id == collection_id)
        .order_by(documents.c.id)
    )
    earlier = defaultdict(list)
    for row in connection.execute(query):
        if row.id not in current and row.text_column in (None, *sent[row.file].text_columns):
            earlier[row.file].append(row)
    rows = [
        {"old": old, "outdated_by": job_id, "successor_id": new}
        for file, found in earlier.items()
        for old, new in _pairs(found, sent[file])
    ]
    if rows:
        connection.execute(update(origins).where(origins.c.document_id == bindparam("old")), rows)
    return len(rows)


def _pairs(earlier: Sequence[Any], sent: Sent) -> Iterator[tuple[int, int | None]]:
    """Each old document with the new one of its name, and the rest in their order."""
    if len(sent.new) == 1 and not sent.text_columns:
        yield from ((old.id, sent.new[0].id) for old in earlier)
        return
    by_name = {new.renamed_from: new.id for new in reversed(sent.new)}
    named = {old.id: by_name.pop(old.name) for old in earlier if old.name in by_name}
    yield from named.items()
    taken = set(named.values())
    rest = zip_longest(
        (old.id for old in earlier if old.id not in named),
        (new.id for new in sent.new if new.id not in taken),
    )
    yield from ((old, new) for old, new in rest if old is not None)


def list_outdated(workspace: Workspace, job_id: int, limit: int | None = None) -> tuple[list[Outdated], int]:
    """The first of the documents that an upload has outdated, and how many there are."""
    successors = documents.alias()
    is_corrected = select(corrections.c.id).where(corrections.c.document_id == documents.c.id).exists()
    query = (
        select(documents.c.id, documents.c.name, origins.c.successor_id, successors.c.name, is_corrected)
        .join_from(origins, documents, origins.c.document_id == documents.c.id)
        .outerjoin(successors, successors.c.id == origins.c.successor_id)
        .where(equals(origins.c.outdated_by, job_id))
    )
    with workspace.database.read() as connection:
        total = connection.execute(
            select(func.count()).where(equals(origins.c.outdated_by, job_id))
        ).scalar_one()
        return [
            Outdated(*row) for row in connection.execute(query.order_by(documents.c.id).limit(limit))
        ], total


def outdating_jobs(workspace: Workspace, document_ids: Collection[int]) -> dict[int, int]:
    """For each of these documents that a later upload has outdated, that upload's job."""
    query = select(origins.c.document_id, origins.c.outdated_by).where(origins.c.outdated_by.is_not(None))
    with workspace.database.read() as connection:
        return dict(connection.execute(query.where(origins.c.document_id.in_(document_ids))).all())


def replace_outdated(workspace: Workspace, job_id: int) -> Replaced:
    """Delete what an upload has outdated. Its new documents take over the names, metadata and corrections."""
    if get_job(workspace, job_id).active:
        raise ConflictError(
            f"Job {job_id} is still tagging the new versions. Replace the old ones when it ends."
        )
    replaced = kept = carried = dropped = 0
    # The newest first, so that its corrections count for most and the oldest name is the one that stays.
    for old in reversed(list_outdated(workspace, job_id)[0]):
        with workspace.database.write() as connection:
            outcome = _replace(connection, old)
        replaced, kept = replaced + bool(outcome), kept + (not outcome)
        if outcome:
            carried, dropped = carried + outcome[0], dropped + outcome[1]
    return Replaced(replaced, kept, carried, dropped)


def _replace(connection: Connection, outdated: Outdated) -> tuple[int, int] | None:
    """How many corrections were carried and dropped, or None if there is nothing to put in its place."""
    collection_id = connection.scalar(select(documents.c.collection_id).where(documents.c.id == outdated.id))
    if collection_id is None:
        return 0, 0
    lock_collection(connection, collection_id)
    old, new = read_document(connection, outdated.id), None
    if outdated.successor_id:
        is_tagged = (documents.c.id == outdated.successor_id) & documents.c.run_id.is_not(None)
        if not connection.scalar(select(documents.c.id).where(is_tagged)):
            return None
        new = read_document(connection, outdated.successor_id)
    counts = carry_corrections(connection, old, new)
    delete_documents(connection, [old.id])
    # Rows that were paired only by their order may be different people's.
    is_row = connection.scalar(
        select(origins.c.text_column).where(origins.c.document_id == outdated.successor_id)
    )
    if new and (not is_row or _NUMBERED.sub("", new.name) == old.name):
        connection.execute(update(documents).where(documents.c.id == new.id).values(name=old.name))
        store_metadata(connection, {new.id: merged(old.metadata, new.metadata)})
    return counts
