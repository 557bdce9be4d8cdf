"""Users' documents and their tags. Only the collection of a loaded corpus refers to a reloadable table."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
)

from lexdb.db.tables.base import metadata, owner

collections = Table(
    "collections",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("language", Text, nullable=False),  # ISO 639-3
    # Set only for the read-only copy of a tagged corpus, which goes with the corpus.
    Column("resource_id", Integer, ForeignKey("resources.id", ondelete="CASCADE"), index=True),
    Column("created_at", Float, nullable=False),
    sqlite_autoincrement=True,
)

documents = Table(
    "documents",
    metadata,
    Column("id", Integer, primary_key=True),
    owner("collection_id", "collections"),
    Column("name", Text, nullable=False),
    Column("checksum", Text, nullable=False),  # SHA-256 of the original
    Column("size", Integer, nullable=False),  # of the original, in bytes
    Column("metadata", JSON, nullable=False),
    Column("state", Text, nullable=False),  # queued, running, tagged, failed or cancelled
    Column("failure", Text),
    Column("characters", Integer),  # null, like `passages`, until the text is extracted
    Column("passages", Integer),
    Column("run_id", Integer, index=True),  # the current run; no foreign key, as runs refer to documents
    Column("created_at", Float, nullable=False),
    Column("recognised_pages", JSON),  # those of a PDF that were read from their pictures, from 1
    UniqueConstraint("collection_id", "checksum"),
    Index(None, "collection_id", "id"),
    Index(None, "collection_id", "name"),
    sqlite_autoincrement=True,
)

originals = Table(
    "originals",
    metadata,
    owner("document_id", "documents", primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

# The file that an uploaded document is, or is a part of.
origins = Table(
    "origins",
    metadata,
    owner("document_id", "documents", primary_key=True),
    Column("file", Text, nullable=False, index=True),  # its name in the upload
    Column("text_column", Text),  # of a row
    Column("outdated_by", Integer, index=True),  # the job of a later upload, in which the file had changed
    Column("successor_id", Integer),  # the document of that upload that would replace this one
)

# Recognised pages of a PDF, until the last is done and its text can be put together.
scanned_pages = Table(
    "scanned_pages",
    metadata,
    owner("document_id", "documents", primary_key=True),
    Column("number", Integer, primary_key=True),  # from 0
    Column("content", JSON, nullable=False),  # its lines, and its height
)

passages = Table(
    "passages",
    metadata,
    owner("document_id", "documents", primary_key=True),
    Column("number", Integer, primary_key=True),  # from 0
    Column("start", Integer, nullable=False),
    Column("first_sentence", Integer, nullable=False),
    Column("sentences", LargeBinary, nullable=False),  # packed spans
    Column("tokens", LargeBinary),  # packed spans, for input that came already tokenised
    Column("text", Text, nullable=False),
    Column("classes", LargeBinary),  # a byte for each of those tokens, if they came with word classes
    Index(None, "document_id", "start"),
)

runs = Table(
    "runs",
    metadata,
    Column("id", Integer, primary_key=True),
    owner("document_id", "documents", index=True),
    Column("method", Text, nullable=False),
    Column("options", JSON, nullable=False),
    Column("versions", JSON, nullable=False),
    Column("tags", Integer, nullable=False),
    Column("created_at", Float, nullable=False),
    sqlite_autoincrement=True,
)

# A sense as it was when first used. Rows are never deleted, and only an added sense's gloss changes.
labels = Table(
    "labels",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("inventory", Text, nullable=False),
    Column("version", Text, nullable=False),
    Column("sense_id", Text, nullable=False),
    Column("key", Text),
    Column("lemma", Text, nullable=False, index=True),
    Column("pos", Text, nullable=False),
    Column("synset", Text, nullable=False, index=True),
    Column("name", Text),
    Column("ili", Text),
    Column("gloss", Text, nullable=False),
    Column("supersense", Text, index=True),
    Column("form", Text, nullable=False),
    Column("rank", Integer, nullable=False),
    Column("count", Integer, nullable=False),
    Column("instance", Boolean, nullable=False),
    UniqueConstraint("sense_id", "inventory", "version"),
    sqlite_autoincrement=True,
)

tags = Table(
    "tags",
    metadata,
    owner("run_id", "runs", primary_key=True),
    Column("start", Integer, primary_key=True),
    Column("length", Integer, nullable=False),
    Column("sentence", Integer, nullable=False),
    Column("label_id", Integer, ForeignKey("labels.id"), nullable=False),
    Column("basis", SmallInteger, nullable=False),  # an index into lexdb.db.packing.BASES
    Column("confidence", SmallInteger),  # in thousandths
    Column("alternatives", LargeBinary),  # packed (label, score) pairs
    Column("parts", LargeBinary),  # packed spans
    Index(None, "label_id", "run_id", "start"),
    sqlite_with_rowid=False,
)
