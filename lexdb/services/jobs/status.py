"""Watching and steering jobs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection, Float, Select, case, cast, func, select, update

from lexdb.db.portable import equals, now
from lexdb.db.tables.jobs import job_items, jobs
from lexdb.errors import ConflictError, NotFoundError
from lexdb.services.jobs.items import ACTIVE, Finish, close_items
from lexdb.services.paging import PAGE_SIZE, Page, newest_first
from lexdb.services.workspace import Workspace


@dataclass(frozen=True)
class Job:
    id: int
    kind: str  # "tag", or the kind of a task
    title: str
    state: Literal["queued", "running", "done", "failed", "cancelled"]
    parameters: Mapping[str, Any]  # for tagging: collection, language, method and options
    result: Mapping[str, Any]  # for an upload: rejected, a list of {name, reason, duplicate_of}
    total: int  # counted in documents, like `done` and `failed`
    done: int
    failed: int
    progress: float  # from 0 to 1, by size; it also moves within a long document
    created_at: float
    started_at: float | None
    finished_at: float | None
    words: int  # tagged so far
    activity: str | None  # what a running task is doing
    seconds: float | None  # from its start to its end, or until now

    @property
    def active(self) -> bool:
        return self.state in ACTIVE

    @property
    def words_per_second(self) -> float | None:
        return self.words / self.seconds if self.words and self.seconds else None

    @property
    def seconds_left(self) -> float | None:
        """At the average pace so far. A task has none, as its progress starts again with each activity."""
        if self.active and self.words and self.seconds and self.progress:
            return self.seconds * (1 - self.progress) / self.progress
        return None

    @property
    def pace(self) -> str:
        """The rate and the time left or taken, as far as they are known."""
        parts = []
        if rate := self.words_per_second:
            parts.append(f"{rate:,.0f} words a second")
        if (left := self.seconds_left) is not None:
            parts.append(f"about {_duration(left)} left")
        if self.seconds is not None and not self.active:
            parts.append(f"took {_duration(self.seconds)}")
        return ", ".join(parts)


@dataclass(frozen=True)
class Failure:
    name: str
    reason: str
    document_id: int | None


def list_jobs(
    workspace: Workspace, *, kind: str | None = None, cursor: int | None = None, limit: int = PAGE_SIZE
) -> Page[Job]:
    with workspace.database.read() as connection:
        query = _select_jobs(connection)
        if kind is not None:
            query = query.where(jobs.c.kind == kind)
        return newest_first(connection, query, jobs.c.id, lambda row: _job(connection, row), cursor, limit)


def get_job(workspace: Workspace, job_id: int) -> Job:
    with workspace.database.read() as connection:
        return read_job(connection, job_id)


def read_job(connection: Connection, job_id: int) -> Job:
    row = connection.execute(_select_jobs(connection).where(equals(jobs.c.id, job_id))).first()
    if row is None:
        raise NotFoundError(f"There is no job {job_id}. Look it up in the list of jobs.")
    return _job(connection, row)


def list_failures(
    workspace: Workspace, job_id: int, *, cursor: int | None = None, limit: int = PAGE_SIZE
) -> Page[Failure]:
    query = select(job_items).where(equals(job_items.c.job_id, job_id), job_items.c.state == "failed")
    with workspace.database.read() as connection:
        return newest_first(connection, query, job_items.c.id, _failure, cursor, limit)


def cancel(workspace: Workspace, job_id: int, finish: Finish) -> Job:
    """Stop a job, and close its open items."""
    with workspace.database.write() as connection:
        close_items(connection, equals(job_items.c.job_id, job_id), finish, "cancelled")
        active = update(jobs).where(equals(jobs.c.id, job_id), jobs.c.state.in_(ACTIVE))
        connection.execute(active.values(state="cancelled", finished_at=now(connection)))
        job = read_job(connection, job_id)
    if job.state != "cancelled":
        raise ConflictError(f"Job {job_id} has already ended, so there is nothing to cancel.")
    return job


def _select_jobs(connection: Connection) -> Select[*tuple[Any, ...]]:
    seconds = func.coalesce(jobs.c.finished_at, now(connection)) - jobs.c.started_at
    return select(jobs, seconds.label("seconds"))


def _job(connection: Connection, row: Any) -> Job:
    if row.state in ACTIVE:
        progress = _progress(connection, row.id) if row.share is None else row.share
    else:
        progress = (row.done + row.failed) / row.total if row.total else 1.0
    values = {name: value for name, value in row._mapping.items() if name not in ("priority", "share")}
    return Job(**values, progress=progress)


def _progress(connection: Connection, job_id: int) -> float:
    # An item's first step plans the others, so it is not counted as progress.
    item = job_items.c
    share = case(
        (item.state != "open", 1.0),
        (item.steps_done > 1, cast(item.steps_done - 1, Float) / (item.steps - 1)),
        else_=0.0,
    )
    query = select(func.sum(share * item.size), func.sum(item.size)).where(item.job_id == job_id)
    done, total = connection.execute(query).one()
    return float(done) / total if total else 0.0


def _failure(row: Any) -> Failure:
    return Failure(row.name, row.failure, row.document_id)


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
