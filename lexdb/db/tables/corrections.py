"""What users say about tags and senses. Nothing here refers to a reloadable table."""

from sqlalchemy import Column, Float, ForeignKey, Index, Integer, LargeBinary, Table, Text

from lexdb.db.tables.base import metadata, owner
from lexdb.db.tables.documents import tags

# A log: rows are only added. Each is a correction, or the undoing of one over the same span.
corrections = Table(
    "corrections",
    metadata,
    Column("id", Integer, primary_key=True),
    owner("document_id", "documents"),
    Column("start", Integer, nullable=False),
    Column("length", Integer, nullable=False),
    Column("sentence", Integer, nullable=False),
    Column("parts", LargeBinary),  # packed spans
    Column("text", Text, nullable=False),
    Column("label_id", Integer, ForeignKey("labels.id")),  # null where no sense fits
    Column("undoes", Integer),  # the id of an earlier row
    Column("author", Text),  # null on a server without logins
    Column("created_at", Float, nullable=False),
    Column("original_label_id", Integer),  # what the method had said; null where it had no tag
    Index(None, "document_id", "sentence"),
    sqlite_autoincrement=True,
)

# The method's own tags that corrections have pushed out of a run, kept for an undo.
displaced_tags = Table(
    "displaced_tags",
    metadata,
    owner("run_id", "runs", primary_key=True),
    *(
        Column(column.name, column.type, primary_key=column.primary_key, nullable=column.nullable)
        for column in tags.c
        if column.name != "run_id"
    ),
)

added_senses = Table(
    "added_senses",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("inventory", Text, nullable=False),
    Column("version", Text, nullable=False),
    Column("key", Text),  # null where the wordnet has no keys
    Column("lemma", Text, nullable=False),
    Column("form", Text, nullable=False),
    Column("pos", Text, nullable=False),
    Column("gloss", Text, nullable=False),
    Column("hypernym", Text, nullable=False),  # a synset's id
    Column("supersense", Text),
    Column("author", Text),
    Column("created_at", Float, nullable=False),
    Column("removed_at", Float),  # the row stays, so that its key is never given to another sense
    Column("edits", Integer, nullable=False, server_default="0"),  # of its gloss
    sqlite_autoincrement=True,
)
