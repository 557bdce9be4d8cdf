"""The word index, and the fields of meaning that users define."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
)

from lexdb.db.tables.base import metadata, owner

# Derived from a passage and its current tags. A change replaces the row, so an id names one content.
passage_words = Table(
    "passage_words",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("collection_id", Integer, nullable=False),
    owner("document_id", "documents"),
    Column("number", Integer, nullable=False),  # of the passage
    Column("words", LargeBinary, nullable=False),  # both as `db.packed_words` packs them
    Column("places", LargeBinary, nullable=False),
    UniqueConstraint("document_id", "number"),
    Index(None, "collection_id", "document_id", "number", "id"),
    sqlite_autoincrement=True,
)

# Derived from the rows of `passage_words` of a range of documents, and deleted with any of those documents.
word_blocks = Table(
    "word_blocks",
    metadata,
    Column("id", Integer, primary_key=True),
    owner("collection_id", "collections", index=True),
    Column("first_document", Integer, nullable=False),
    Column("last_document", Integer, nullable=False),
    Column(
        "passages", Integer, nullable=False
    ),  # with the sum of their ids, it tells if the block still holds
    Column("id_sum", BigInteger, nullable=False),
    Column("content", LargeBinary, nullable=False),  # as `db.packed_blocks` packs it
)

semantic_fields = Table(
    "semantic_fields",
    metadata,
    Column("name", Text, primary_key=True),  # in lower case
    Column("wordnet", Text, nullable=False),  # NAME:VERSION
    Column("synsets", JSON, nullable=False),  # identifiers, like `exceptions`
    Column("exceptions", JSON, nullable=False),
    Column("hyponyms", Boolean, nullable=False),
)
