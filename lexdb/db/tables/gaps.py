"""The words that a run left with no sense, and those that a collection ignores."""

from sqlalchemy import Boolean, Column, Float, Index, Integer, SmallInteger, Table, Text

from lexdb.db.tables.base import metadata, owner

gaps = Table(
    "gaps",
    metadata,
    owner("run_id", "runs", primary_key=True),
    Column("start", Integer, primary_key=True),
    Column("length", SmallInteger, nullable=False),
    Column("reason", SmallInteger, nullable=False),  # an index into lexdb.db.packing.REASONS
    Column("pos", Text, nullable=False),
    Column("lemma", Text, nullable=False),  # in no shared table, so that a name goes with its document
    Index(None, "lemma", "run_id", "start"),
    sqlite_with_rowid=False,
)

ignored_words = Table(
    "ignored_words",
    metadata,
    owner("collection_id", "collections", primary_key=True),
    Column("lemma", Text, primary_key=True),
    Column("as_name", Boolean, primary_key=True),  # only where it has a capital
    Column("author", Text),
    Column("created_at", Float, nullable=False),
)
