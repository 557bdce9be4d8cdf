"""Which file each document came from, and the pages of scans."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_ROW = re.compile(r" \(row \d+\)(?=\.\w+$)")


def upgrade() -> None:
    op.add_column("documents", sa.Column("recognised_pages", sa.JSON))
    op.create_index("ix_documents_collection_id_name", "documents", ["collection_id", "name"])
    origins = op.create_table(
        "origins",
        sa.Column(
            "document_id", sa.Integer, sa.ForeignKey("documents.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("file", sa.Text, nullable=False, index=True),
        sa.Column("text_column", sa.Text),
        sa.Column("outdated_by", sa.Integer, index=True),
        sa.Column("successor_id", sa.Integer),
    )
    op.create_table(
        "scanned_pages",
        sa.Column(
            "document_id", sa.Integer, sa.ForeignKey("documents.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("content", sa.JSON, nullable=False),
    )
    connection = op.get_bind()
    uploaded = sa.text("SELECT id, name FROM documents WHERE id IN (SELECT document_id FROM originals)")
    rows = [{"document_id": id_, "file": _ROW.sub("", name)} for id_, name in connection.execute(uploaded)]
    if rows:
        connection.execute(sa.insert(origins), rows)
