"""The word index, which the first search that needs it fills, and users' semantic fields."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "passage_words",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("collection_id", sa.Integer, nullable=False),
        sa.Column(
            "document_id", sa.Integer, sa.ForeignKey("documents.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("words", sa.LargeBinary, nullable=False),
        sa.Column("places", sa.LargeBinary, nullable=False),
        sa.UniqueConstraint("document_id", "number"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_passage_words_collection_id_document_id_number_id",
        "passage_words",
        ["collection_id", "document_id", "number", "id"],
    )
    op.create_table(
        "semantic_fields",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("wordnet", sa.Text, nullable=False),
        sa.Column("synsets", sa.JSON, nullable=False),
        sa.Column("exceptions", sa.JSON, nullable=False),
        sa.Column("hyponyms", sa.Boolean, nullable=False),
    )
