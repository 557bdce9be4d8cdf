"""Roget's Thesaurus: categories above heads, and the words under each head. Ids follow reading order."""

from sqlalchemy import Boolean, Column, Float, ForeignKey, Integer, Table, Text, UniqueConstraint

from lexdb.db.tables.base import assigned_id, metadata, owner

roget_categories = Table(
    "roget_categories",
    metadata,
    assigned_id(),
    owner("resource_id", "resources", index=True),
    Column("parent_id", Integer, ForeignKey("roget_categories.id", ondelete="CASCADE"), index=True),
    Column("level", Text, nullable=False),  # class, division, section, subsection or group
    Column("number", Text),
    Column("title", Text, nullable=False),
)

roget_heads = Table(
    "roget_heads",
    metadata,
    assigned_id(),
    owner("resource_id", "resources"),
    owner("category_id", "roget_categories", index=True),
    Column("number", Text, nullable=False),  # such as 16 or 16a
    Column("title", Text, nullable=False),
    Column("note", Text),
    UniqueConstraint("resource_id", "number"),
)

roget_words = Table(
    "roget_words",
    metadata,
    owner("head_id", "roget_heads", primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("pos", Text, nullable=False),  # n, v, a, r, pron, int (interjection) or phr (phrase)
    Column("paragraph", Integer, nullable=False),  # counted from 0 within the head
    Column("word_group", Integer, nullable=False),  # the words between semicolons, likewise
    Column("text", Text, nullable=False),
    Column("lemma", Text, nullable=False, index=True),  # lower case with `_`, as in a wordnet
    Column("obsolete", Boolean, nullable=False),
    Column("note", Text),  # language, register or author
    Column("see_head", Text),  # the number of the head that `&c.` refers to
    sqlite_with_rowid=False,
)

# Derived from a wordnet and the thesaurus, and deleted when either is reloaded.
roget_links = Table(
    "roget_links",
    metadata,
    owner("wordnet_id", "resources", primary_key=True),
    Column("synset", Text, primary_key=True),  # its identifier, as in labels
    owner("head_id", "roget_heads", primary_key=True, index=True),
    Column("score", Float, nullable=False),
    sqlite_with_rowid=False,
)
