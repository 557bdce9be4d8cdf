"""Totals that profiles read instead of the tags. `services.documents.counts` keeps them true."""

from sqlalchemy import Column, ForeignKey, Integer, Table

from lexdb.db.tables.base import metadata, owner

# The tags of the documents' current runs. A row stays when its count falls to 0.
label_counts = Table(
    "label_counts",
    metadata,
    owner("collection_id", "collections", primary_key=True),
    Column("label_id", Integer, ForeignKey("labels.id"), primary_key=True),
    Column("uses", Integer, nullable=False),
    sqlite_with_rowid=False,
)
