"""A passage keeps the word classes that came with its tokens."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("passages", sa.Column("classes", sa.LargeBinary))
