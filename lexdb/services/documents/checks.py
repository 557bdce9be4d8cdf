"""What people have said of documents' tags: confirmed, changed, added, or that no sense fits."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import Connection, select

from lexdb.db.bulk import batched
from lexdb.db.tables.corrections import corrections
from lexdb.db.tables.documents import documents, runs
from lexdb.db.tables.samples import correction_notes
from lexdb.services.documents.correction_log import Change, read_changes, standing
from lexdb.services.documents.labels import read_labels
from lexdb.types import NO_SENSE, Check, Outcome, Sense, Tag


def checked_tags(connection: Connection, document_ids: Collection[int]) -> dict[int, list[Tag]]:
    """A tag for each correction in force, by document and in order. Its sense may be `NO_SENSE`."""
    changes = standing(read_changes(connection, corrections.c.document_id.in_(document_ids)))
    if not changes:
        return {}
    query = select(*documents.c["id", "name", "metadata"], runs.c.method)
    query = query.join(runs, runs.c.id == documents.c.run_id).where(documents.c.id.in_(document_ids))
    about = {row.id: row for row in connection.execute(query)}
    senses, notes = senses_of(connection, changes), notes_of(connection, changes)
    found = defaultdict(list)
    for change in sorted(changes, key=lambda change: change.start):
        tag = tag_of_change(change, about[change.document_id], senses, notes.get(change.id))
        found[change.document_id].append(tag)
    return found


def senses_of(connection: Connection, changes: Collection[Change]) -> dict[int, Sense]:
    used = {label for change in changes for label in (change.label_id, change.original_label_id) if label}
    return read_labels(connection, used)


def notes_of(connection: Connection, changes: Collection[Change]) -> dict[int, str]:
    """By the id of the correction."""
    query, key = select(correction_notes), correction_notes.c.correction_id
    batches = batched((change.id for change in changes), 5000)
    return {id_: note for ids in batches for id_, note in connection.execute(query.where(key.in_(ids)))}


def tag_of_change(change: Change, document: Any, senses: Mapping[int, Sense], note: str | None = None) -> Tag:
    """`document` gives the name, method and metadata."""
    sense, original = (senses.get(label or 0) for label in (change.label_id, change.original_label_id))
    outcome: Outcome = "no-sense"
    if sense:
        outcome = "added" if not original else "confirmed" if original.id == sense.id else "changed"
    return Tag(
        *(document.name, change.sentence, change.start, change.end, change.text),
        sense or NO_SENSE,
        document.method or "",
        "corrected",
        confidence=1.0,
        parts=change.parts if len(change.parts) > 1 else None,
        document_id=change.document_id,
        metadata=document.metadata,
        check=Check(outcome, (original.key or original.id) if original else None, change.author, note),
    )
