"""Samples of tags, and what their annotators answered. Nothing here refers to a run."""

from sqlalchemy import (
    Boolean,
    Column,
    Float,
    ForeignKey,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
)

from lexdb.db.tables.base import metadata, owner

samples = Table(
    "samples",
    metadata,
    Column("id", Integer, primary_key=True),
    # Null for a search of all collections.
    Column("collection_id", Integer, ForeignKey("collections.id", ondelete="CASCADE"), index=True),
    Column("name", Text),
    Column("search", Text, nullable=False),  # its other conditions, in words
    Column("seed", Integer, nullable=False),
    Column("strata", Text),
    Column("equal", Boolean, nullable=False),
    Column("population", Integer),  # null where there were too many lines to count their tags
    Column("drawn", Integer, nullable=False),
    Column("hide_suggestion", Boolean, nullable=False),
    Column("lead_id", Integer, ForeignKey("accounts.id", ondelete="SET NULL"), index=True),
    Column("created_at", Float, nullable=False),
    Column("closed_at", Float),
    sqlite_autoincrement=True,
)

# A copy of a method's tag, as it was when it was drawn.
sample_items = Table(
    "sample_items",
    metadata,
    Column("id", Integer, primary_key=True),
    owner("sample_id", "samples"),
    Column("number", Integer, nullable=False),  # from 1, in random order
    owner("document_id", "documents", index=True),
    Column("start", Integer, nullable=False),
    Column("length", Integer, nullable=False),
    Column("parts", LargeBinary),  # packed spans
    Column("text", Text, nullable=False),
    Column("label_id", Integer, ForeignKey("labels.id"), nullable=False),
    Column("basis", SmallInteger, nullable=False),
    Column("confidence", SmallInteger),  # in thousandths
    Column("method", Text, nullable=False),
    Column("stratum", Text),
    Column("weight", Float, nullable=False),  # 1, unless strata were drawn in equal numbers
    UniqueConstraint("sample_id", "number"),
    sqlite_autoincrement=True,
)

# A row outlives its account, and a new account of the same name does not inherit it.
sample_annotators = Table(
    "sample_annotators",
    metadata,
    Column("id", Integer, primary_key=True),
    owner("sample_id", "samples", index=True),
    Column("account_id", Integer, ForeignKey("accounts.id", ondelete="SET NULL"), index=True),
    Column("name", Text, nullable=False),
    sqlite_autoincrement=True,
)

sample_answers = Table(
    "sample_answers",
    metadata,
    owner("annotator_id", "sample_annotators", primary_key=True),
    owner("item_id", "sample_items", primary_key=True, index=True),
    Column("label_id", Integer, ForeignKey("labels.id")),  # null if unsure, or if no sense fits
    Column("second_label_id", Integer, ForeignKey("labels.id")),
    Column("unsure", Boolean, nullable=False),
    Column("note", Text),
    Column("created_at", Float, nullable=False),
)

# Why a person checked an item as they did.
correction_notes = Table(
    "correction_notes",
    metadata,
    owner("correction_id", "corrections", primary_key=True),
    Column("note", Text, nullable=False),
)
