"""Which workers are alive."""

from dataclasses import dataclass

from sqlalchemy import delete, func, insert, select, update

from lexdb.db.portable import now
from lexdb.db.tables.jobs import work, workers
from lexdb.services.workspace import Workspace

HEARTBEAT_SECONDS = 5
_SILENT_SECONDS = 4 * HEARTBEAT_SECONDS


@dataclass(frozen=True)
class Worker:
    name: str
    started_at: float
    seen_at: float
    job_id: int | None  # the job that it is at work on


def live_workers(workspace: Workspace) -> list[Worker]:
    with workspace.database.read() as connection:
        job = select(func.min(work.c.job_id)).where(
            work.c.state == "running", work.c.worker == workers.c.name
        )
        query = select(workers, job.scalar_subquery()).where(
            workers.c.seen_at > now(connection) - _SILENT_SECONDS
        )
        return [Worker(*row) for row in connection.execute(query.order_by(workers.c.name))]


def report_alive(workspace: Workspace, name: str) -> None:
    with workspace.database.write() as connection:
        time = now(connection)
        if not connection.execute(
            update(workers).where(workers.c.name == name).values(seen_at=time)
        ).rowcount:
            connection.execute(delete(workers).where(workers.c.seen_at < time - 100 * _SILENT_SECONDS))
            connection.execute(insert(workers).values(name=name, started_at=time, seen_at=time))


def report_gone(workspace: Workspace, name: str) -> None:
    with workspace.database.write() as connection:
        connection.execute(delete(workers).where(workers.c.name == name))
