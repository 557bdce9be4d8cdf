"""The word index as blocks that are ready to scan."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "word_blocks",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "collection_id", sa.Integer, sa.ForeignKey("collections.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("first_document", sa.Integer, nullable=False),
        sa.Column("last_document", sa.Integer, nullable=False),
        sa.Column("passages", sa.Integer, nullable=False),
        sa.Column("id_sum", sa.BigInteger, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_index("ix_word_blocks_collection_id", "word_blocks", ["collection_id"])
    if op.get_bind().dialect.name == "postgresql":  # uncompressed, as they are kept to be read quickly
        op.execute("ALTER TABLE word_blocks ALTER content SET STORAGE EXTERNAL")
