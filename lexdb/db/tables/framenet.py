"""FrameNet: frames, their elements and relations, and their units with examples and WordNet senses."""

from sqlalchemy import Column, Float, ForeignKey, Integer, Table, Text, UniqueConstraint

from lexdb.db.tables.base import assigned_id, metadata, owner

frames = Table(
    "framenet_frames",
    metadata,
    assigned_id(),
    owner("resource_id", "resources"),
    Column("number", Integer, nullable=False),  # FrameNet's own
    Column("name", Text, nullable=False),
    Column("definition", Text, nullable=False),
    UniqueConstraint("resource_id", "name"),
)

elements = Table(
    "framenet_elements",
    metadata,
    assigned_id(),
    owner("frame_id", "framenet_frames", index=True),
    Column("name", Text, nullable=False),
    Column("core_type", Text, nullable=False),
    Column("definition", Text, nullable=False),
)

relations = Table(
    "framenet_relations",
    metadata,
    owner("parent_id", "framenet_frames", primary_key=True),
    owner("child_id", "framenet_frames", primary_key=True, index=True),
    Column("name", Text, primary_key=True),  # such as Inheritance
    sqlite_with_rowid=False,
)

units = Table(
    "framenet_units",
    metadata,
    assigned_id(),
    owner("frame_id", "framenet_frames", index=True),
    Column("number", Integer, nullable=False),  # FrameNet's own
    Column("name", Text, nullable=False),  # such as "purchase [act].n"
    Column("lemma", Text, nullable=False, index=True),  # lower case with `_`, as in a wordnet
    Column("pos", Text, nullable=False),  # n, v, a, r, or FrameNet's own, such as prep
    Column("definition", Text, nullable=False),
)

examples = Table(
    "framenet_examples",
    metadata,
    assigned_id(),
    owner("unit_id", "framenet_units", index=True),
    Column("text", Text, nullable=False),
)

# A stretch of an example that fills an element or, with no element, is the unit itself.
example_labels = Table(
    "framenet_labels",
    metadata,
    owner("example_id", "framenet_examples", primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("start", Integer, nullable=False),
    Column("end", Integer, nullable=False),
    Column("element_id", Integer, ForeignKey("framenet_elements.id", ondelete="CASCADE"), index=True),
    sqlite_with_rowid=False,
)

# To WordNet 3.0, as text, so that they outlive a reload of it.
links = Table(
    "framenet_links",
    metadata,
    owner("unit_id", "framenet_units", primary_key=True),
    Column("sense_key", Text, primary_key=True),
    Column("synset", Text, nullable=False, index=True),
    Column("lemma", Text, nullable=False),  # as WordNet spells it
    Column("score", Float, nullable=False),
    sqlite_with_rowid=False,
)
