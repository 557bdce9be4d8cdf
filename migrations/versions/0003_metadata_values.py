"""Metadata becomes typed, indexed rows."""

import sqlalchemy as sa
from alembic import op

from lexdb.formats.field_values import indexed_values

revision = "0003"
down_revision = "0002"

_DOCUMENTS_AT_ONCE = 2000


def upgrade() -> None:
    values = op.create_table(
        "metadata_values",
        sa.Column("collection_id", sa.Integer, primary_key=True),
        sa.Column("field", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, primary_key=True),
        sa.Column(
            "document_id", sa.Integer, sa.ForeignKey("documents.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("shown", sa.Text, nullable=False),
        sa.Column("number", sa.Float),
        sa.Column("comma_number", sa.Float),
        sa.Column("day_first", sa.Integer),
        sa.Column("month_first", sa.Integer),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_metadata_values_document_id", "metadata_values", ["document_id"])
    op.create_table(
        "date_orders",
        sa.Column(
            "collection_id", sa.Integer, sa.ForeignKey("collections.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("field", sa.Text, primary_key=True),
        sa.Column("date_order", sa.Text, nullable=False),
    )
    documents = sa.table(
        "documents", sa.column("id"), sa.column("collection_id"), sa.column("metadata", sa.JSON)
    )
    batch = sa.select(documents).order_by(documents.c.id).limit(_DOCUMENTS_AT_ONCE)
    connection, last = op.get_bind(), 0
    while found := connection.execute(batch.where(documents.c.id > last)).all():
        rows = [
            dict(zip(values.c.keys(), (collection_id, field, value, id_, *rest), strict=True))
            for id_, collection_id, metadata in found
            for field, value, *rest in indexed_values(metadata)
        ]
        if rows:
            connection.execute(sa.insert(values), rows)
        last = found[-1].id
