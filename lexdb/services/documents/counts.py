"""Keeping the counts of senses and the indexes true to the tags of documents' current runs."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from sqlalchemy import ColumnElement, Connection, func, select

from lexdb.db.portable import insert_or_add
from lexdb.db.tables.corrections import corrections
from lexdb.db.tables.counts import label_counts
from lexdb.db.tables.documents import documents, tags
from lexdb.services.documents.metadata import index_metadata
from lexdb.services.documents.words import index_corrected, index_documents, lock_documents


@contextmanager
def recounting(
    connection: Connection, document_ids: Collection[int], *only: ColumnElement[bool]
) -> Iterator[None]:
    """Lock documents while the block changes their tags, replaces their runs or deletes them.

    A block that only logs corrections and lays them over gives `only`, the tags that may change.
    Use it once in a transaction: two could deadlock.
    """
    chosen = documents.c.id.in_(document_ids)
    lock_documents(connection, chosen)
    theirs = corrections.c.document_id.in_(document_ids)
    last_correction = connection.scalar(select(func.max(corrections.c.id)).where(theirs)) or 0
    before = _count(connection, chosen, *only)
    yield
    if only:
        index_corrected(connection, theirs & (corrections.c.id > last_correction))
    else:
        index_documents(connection, document_ids)
        index_metadata(connection, document_ids)
    change = _count(connection, chosen, *only)
    change.subtract(before)
    # Sorted, so that two transactions lock the rows that they share in the same order.
    rows = [
        {"collection_id": collection, "label_id": label, "uses": uses}
        for (collection, label), uses in sorted(change.items())
        if uses
    ]
    if rows:
        connection.execute(insert_or_add(connection, label_counts.c.uses), rows)


def _count(connection: Connection, *which: ColumnElement[bool]) -> Counter[tuple[int, int]]:
    query = (
        select(documents.c.collection_id, tags.c.label_id, func.count())
        .join_from(documents, tags, tags.c.run_id == documents.c.run_id)
        .where(*which)
        .group_by(documents.c.collection_id, tags.c.label_id)
    )
    return Counter({(collection, label): uses for collection, label, uses in connection.execute(query)})
