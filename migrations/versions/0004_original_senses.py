"""A correction keeps what the method had said, and an added sense counts the edits of its gloss."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

# The best that is still known: the tag of the current run that the correction pushed out.
_DISPLACED = """
    UPDATE corrections SET original_label_id = (
        SELECT t.label_id FROM displaced_tags t JOIN documents d ON d.run_id = t.run_id
        WHERE d.id = corrections.document_id AND t.sentence = corrections.sentence AND {}
        ORDER BY t.start LIMIT 1
    ) WHERE original_label_id IS NULL
"""


def upgrade() -> None:
    op.add_column("corrections", sa.Column("original_label_id", sa.Integer))
    op.add_column("added_senses", sa.Column("edits", sa.Integer, nullable=False, server_default="0"))
    op.execute(_DISPLACED.format("t.start = corrections.start"))
    overlaps = "t.start < corrections.start + corrections.length AND corrections.start < t.start + t.length"
    op.execute(_DISPLACED.format(overlaps))
