"""Samples of tags, their annotators' answers, and notes on corrections."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _owner(name: str, table: str, *, primary_key: bool = False, index: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.Integer, key, nullable=False, primary_key=primary_key, index=index)


def upgrade() -> None:
    op.create_table(
        "samples",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "collection_id", sa.Integer, sa.ForeignKey("collections.id", ondelete="CASCADE"), index=True
        ),
        sa.Column("name", sa.Text),
        sa.Column("search", sa.Text, nullable=False),
        sa.Column("seed", sa.Integer, nullable=False),
        sa.Column("strata", sa.Text),
        sa.Column("equal", sa.Boolean, nullable=False),
        sa.Column("population", sa.Integer),
        sa.Column("drawn", sa.Integer, nullable=False),
        sa.Column("hide_suggestion", sa.Boolean, nullable=False),
        sa.Column("lead_id", sa.Integer, sa.ForeignKey("accounts.id", ondelete="SET NULL"), index=True),
        sa.Column("created_at", sa.Float, nullable=False),
        sa.Column("closed_at", sa.Float),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "sample_items",
        sa.Column("id", sa.Integer, primary_key=True),
        _owner("sample_id", "samples"),
        sa.Column("number", sa.Integer, nullable=False),
        _owner("document_id", "documents", index=True),
        sa.Column("start", sa.Integer, nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("parts", sa.LargeBinary),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("label_id", sa.Integer, sa.ForeignKey("labels.id"), nullable=False),
        sa.Column("basis", sa.SmallInteger, nullable=False),
        sa.Column("confidence", sa.SmallInteger),
        sa.Column("method", sa.Text, nullable=False),
        sa.Column("stratum", sa.Text),
        sa.Column("weight", sa.Float, nullable=False),
        sa.UniqueConstraint("sample_id", "number", name="uq_sample_items_sample_id_number"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "sample_annotators",
        sa.Column("id", sa.Integer, primary_key=True),
        _owner("sample_id", "samples", index=True),
        sa.Column("account_id", sa.Integer, sa.ForeignKey("accounts.id", ondelete="SET NULL"), index=True),
        sa.Column("name", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "sample_answers",
        _owner("annotator_id", "sample_annotators", primary_key=True),
        _owner("item_id", "sample_items", primary_key=True, index=True),
        sa.Column("label_id", sa.Integer, sa.ForeignKey("labels.id")),
        sa.Column("second_label_id", sa.Integer, sa.ForeignKey("labels.id")),
        sa.Column("unsure", sa.Boolean, nullable=False),
        sa.Column("note", sa.Text),
        sa.Column("created_at", sa.Float, nullable=False),
    )
    op.create_table(
        "correction_notes",
        _owner("correction_id", "corrections", primary_key=True),
        sa.Column("note", sa.Text, nullable=False),
    )
