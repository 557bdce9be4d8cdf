"""The row that every reloadable table hangs from."""

from sqlalchemy import JSON, Column, Float, Integer, Table, Text, UniqueConstraint

from lexdb.db.tables.base import metadata

resources = Table(
    "resources",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),  # wordnet, modern, roget, framenet, tagged, parallel or text
    Column("name", Text, nullable=False),
    Column("version", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("language", Text, nullable=False),  # ISO 639-3; two joined by "-" for a parallel corpus
    Column("licence", Text, nullable=False),
    Column("credit", Text, nullable=False),
    Column("checksum", Text, nullable=False),
    Column("counts", JSON, nullable=False),  # what the load reported, for display
    Column("loaded_at", Float, nullable=False),
    UniqueConstraint("name", "version"),
    sqlite_autoincrement=True,
)
