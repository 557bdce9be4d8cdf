"""The words that runs leave with no sense, and those that collections ignore."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "gaps",
        sa.Column("run_id", sa.Integer, sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("start", sa.Integer, primary_key=True),
        sa.Column("length", sa.SmallInteger, nullable=False),
        sa.Column("reason", sa.SmallInteger, nullable=False),
        sa.Column("pos", sa.Text, nullable=False),
        sa.Column("lemma", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_gaps_lemma_run_id_start", "gaps", ["lemma", "run_id", "start"])
    op.create_table(
        "ignored_words",
        sa.Column(
            "collection_id", sa.Integer, sa.ForeignKey("collections.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("lemma", sa.Text, primary_key=True),
        sa.Column("as_name", sa.Boolean, primary_key=True),
        sa.Column("author", sa.Text),
        sa.Column("created_at", sa.Float, nullable=False),
    )
