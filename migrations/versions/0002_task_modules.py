"""A stored job names its function by module, and those modules have moved."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_MOVED = {
    "lexdb.services.bench.job": "lexdb.services.evaluation.job",
    "lexdb.services.induction": "lexdb.services.evaluation.induction",
    "lexdb.services.load.jobs": "lexdb.services.install.jobs",
    "lexdb.services.load.offers": "lexdb.services.install.offers",
}


def upgrade() -> None:
    jobs = sa.table("jobs", sa.column("id"), sa.column("parameters", sa.JSON))
    connection = op.get_bind()
    # Finished jobs too, as a failed or cancelled one can be retried.
    for id_, parameters in connection.execute(sa.select(jobs)).all():
        module, _, function = parameters.get("task", "").partition(":")
        if module in _MOVED:
            moved = {**parameters, "task": f"{_MOVED[module]}:{function}"}
            connection.execute(sa.update(jobs).where(jobs.c.id == id_).values(parameters=moved))
