"""FrameNet, and its link to WordNet's senses."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "framenet_frames",
        _id(),
        _owner("resource_id", "resources"),
        sa.Column("number", sa.Integer, nullable=False),
        *_texts("name", "definition"),
        sa.UniqueConstraint("resource_id", "name"),
    )
    op.create_table(
        "framenet_elements",
        _id(),
        _owner("frame_id", "framenet_frames"),
        *_texts("name", "core_type", "definition"),
    )
    op.create_table(
        "framenet_relations",
        _owner("parent_id", "framenet_frames", primary_key=True),
        _owner("child_id", "framenet_frames", primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "framenet_units",
        _id(),
        _owner("frame_id", "framenet_frames"),
        sa.Column("number", sa.Integer, nullable=False),
        *_texts("name", "lemma", "pos", "definition"),
    )
    op.create_table("framenet_examples", _id(), _owner("unit_id", "framenet_units"), *_texts("text"))
    op.create_table(
        "framenet_labels",
        _owner("example_id", "framenet_examples", primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("start", sa.Integer, nullable=False),
        sa.Column("end", sa.Integer, nullable=False),
        sa.Column("element_id", sa.Integer, sa.ForeignKey("framenet_elements.id", ondelete="CASCADE")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "framenet_links",
        _owner("unit_id", "framenet_units", primary_key=True),
        sa.Column("sense_key", sa.Text, primary_key=True),
        *_texts("synset", "lemma"),
        sa.Column("score", sa.Float, nullable=False),
        sqlite_with_rowid=False,
    )
    for table, column in (
        ("elements", "frame_id"),
        ("relations", "child_id"),
        ("units", "frame_id"),
        ("units", "lemma"),
        ("examples", "unit_id"),
        ("labels", "element_id"),
        ("links", "synset"),
    ):
        op.create_index(f"ix_framenet_{table}_{column}", f"framenet_{table}", [column])


def _id() -> sa.Column[int]:
    return sa.Column("id", sa.Integer, primary_key=True, autoincrement=False)


def _owner(name: str, table: str, *, primary_key: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.Integer, key, nullable=False, primary_key=primary_key)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]
