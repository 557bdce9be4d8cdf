"""The queue protocol: claim, lease, fence and sweep. The database holds the truth."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, exists, false, func, or_, select, update

from lexdb.db.failures import is_disk_full
from lexdb.db.portable import now
from lexdb.db.tables.jobs import job_items, jobs, work
from lexdb.services.jobs.items import BULK_PRIORITY, Finish, close_items, lock_items
from lexdb.services.workspace import Workspace

LEASE_SECONDS = 30.0
MAX_FAILURES = 5
# What one claim takes at most: about a second of tagging, so that an urgent job is soon noticed.
BATCH_WEIGHT = 14_000
BATCH_ROWS = 200

WORKER_LOST = "The worker crashed or froze each time it took this up, perhaps for lack of memory."
DISK_FULL = "The worker's disk is full. Free some space, and retry the job."
TOO_SLOW = "It ran past the time limit. If it is a file, it may be damaged; save it again or split it."
# Waiting out a time limit is costly, so it is done only twice.
_FAILURES_PER_TIMEOUT = 3


@dataclass(frozen=True)
class Unit:
    """A claimed work row."""

    id: int
    attempt: int
    item_id: int
    parameters: Mapping[str, Any]
    document_id: int | None
    run_id: int | None


@dataclass(frozen=True)
class Claim:
    """Units of one job and one kind."""

    job_id: int
    job_parameters: Mapping[str, Any]
    kind: str
    units: Sequence[Unit]
    weight: int


@contextmanager
def transaction(workspace: Workspace) -> Iterator[Connection]:
    """A worker's transaction. PostgreSQL ends it, and frees its locks, if the worker freezes meanwhile."""
    with workspace.database.write() as connection:
        if not workspace.database.is_sqlite:
            connection.exec_driver_sql(f"SET LOCAL idle_in_transaction_session_timeout = '{LEASE_SECONDS}s'")
        yield connection


def has_waiting(workspace: Workspace) -> bool:
    with workspace.database.read() as connection:
        return bool(connection.scalar(select(exists().where(work.c.state == "queued"))))


def held_up(workspace: Workspace) -> int | None:
    """The priority of a single document that waits while only less urgent work is running."""
    first = select(func.min(work.c.priority))
    with workspace.database.read() as connection:
        waiting: int | None = connection.scalar(first.where(work.c.state == "queued"))
        if waiting is None or waiting >= BULK_PRIORITY:
            return None
        running = connection.scalar(first.where(work.c.state == "running"))
    return waiting if running is not None and waiting < running else None


def claim(
    workspace: Workspace, worker: str, lease: float = LEASE_SECONDS, *, up_to: int | None = None
) -> Claim | None:
    """Take the most urgent row and the short ones like it that follow, if its priority is at most `up_to`."""
    with transaction(workspace) as connection:
        rows = _next_batch(connection)
        if not rows or (up_to is not None and rows[0].priority > up_to):
            return None
        taken = work.c.id.in_([row.id for row in rows])
        leased = {"state": "running", "worker": worker, "leased_until": now(connection) + lease}
        connection.execute(update(work).where(taken).values(attempt=work.c.attempt + 1, **leased))
        query = select(
            *work.c["id", "attempt", "item_id", "parameters"], *job_items.c["document_id", "run_id"]
        ).join_from(work, job_items)
        units = [Unit(*row) for row in connection.execute(query.where(taken).order_by(work.c.id))]
        its_job = jobs.c.id == rows[0].job_id
        unstarted = update(jobs).where(its_job, jobs.c.state == "queued")
        connection.execute(unstarted.values(state="running", started_at=now(connection)))
        parameters = connection.execute(select(jobs.c.parameters).where(its_job)).scalar_one()
        return Claim(rows[0].job_id, parameters, rows[0].kind, units, sum(row.weight for row in rows))


def renew(workspace: Workspace, units: Sequence[Unit], lease: float = LEASE_SECONDS) -> None:
    with transaction(workspace) as connection:
        free = select(work.c.id).where(_held(units)).with_for_update(skip_locked=True)
        connection.execute(
            update(work).where(work.c.id.in_(free)).values(leased_until=now(connection) + lease)
        )


def fence(connection: Connection, units: Sequence[Unit]) -> list[Unit]:
    """Retire the units that are still this claim's. Store results for these alone, in this transaction."""
    lock_items(connection, job_items.c.id.in_({unit.item_id for unit in units}))
    retired = set(connection.scalars(delete(work).where(_held(units)).returning(work.c.id)))
    return [unit for unit in units if unit.id in retired]


def refuse(workspace: Workspace, unit: Unit, reason: str, finish: Finish) -> None:
    """Fail a unit's item at once, as another attempt would end the same way."""
    with transaction(workspace) as connection:
        if fence(connection, [unit]):
            close_items(connection, job_items.c.id == unit.item_id, finish, "failed", reason)


def give_up(workspace: Workspace, units: Sequence[Unit], reason: str, finish: Finish) -> None:
    """End an attempt that went wrong. The reason is shown if it was the last."""
    _requeue(workspace, _held(units), reason, finish)


def release(workspace: Workspace, worker: str, failure: str | None, finish: Finish) -> None:
    """Free the rows of a worker that is known to be gone. An orderly stop is no failure of theirs."""
    _requeue(workspace, work.c.worker == worker, failure, finish)


def sweep(workspace: Workspace, finish: Finish) -> None:
    """Free the rows whose lease has run out."""
    with workspace.database.read() as connection:
        expired = work.c.leased_until < now(connection)
        if not connection.scalar(select(exists().where(work.c.state == "running", expired))):
            return
    # A frozen worker may hold locks, and must not stop the sweep of other rows.
    _requeue(workspace, expired, why_lost(workspace), finish, wait=False)


def why_lost(workspace: Workspace) -> str:
    """On a full disk a worker can neither keep its lease nor record why it failed."""
    return DISK_FULL if is_disk_full(workspace.settings.home) else WORKER_LOST


def _next_batch(connection: Connection) -> list[Any]:
    waiting = (
        select(*work.c["id", "job_id", "priority", "kind", "weight", "failures"])
        .where(work.c.state == "queued")
        .order_by(work.c.priority, work.c.item_id, work.c.id)
        .with_for_update(skip_locked=True)
    )
    first = connection.execute(waiting.limit(1)).first()
    if first is None:
        return []
    batch, weight = [first], first.weight
    # A row that has failed goes alone, so that it cannot take others down with it again.
    if first.failures or 2 * weight > BATCH_WEIGHT:
        return batch
    for row in connection.execute(waiting.where(work.c.id != first.id).limit(BATCH_ROWS - 1)).all():
        weight += row.weight
        if row.failures or weight > BATCH_WEIGHT or (row.job_id, row.kind) != (first.job_id, first.kind):
            break
        batch.append(row)
    return batch


def _held(units: Sequence[Unit]) -> ColumnElement[bool]:
    by_attempt = defaultdict(list)
    for unit in units:
        by_attempt[unit.attempt].append(unit.id)
    attempts = [(work.c.attempt == attempt) & work.c.id.in_(ids) for attempt, ids in by_attempt.items()]
    return or_(false(), *attempts) & (work.c.state == "running")


def _requeue(
    workspace: Workspace,
    which: ColumnElement[bool],
    failure: str | None,
    finish: Finish,
    *,
    wait: bool = True,
) -> None:
    which &= work.c.state == "running"
    cost = {None: 0, TOO_SLOW: _FAILURES_PER_TIMEOUT}.get(failure, 1)
    with transaction(workspace) as connection:
        items = lock_items(connection, job_items.c.id.in_(select(work.c.item_id).where(which)), wait=wait)
        statement = (
            update(work)
            .where(which, work.c.item_id.in_([item.id for item in items]))
            .values(state="queued", worker=None, leased_until=None)
            .values(failures=work.c.failures + cost)
            .returning(work.c.item_id, work.c.failures)
        )
        spent = [item for item, failures in connection.execute(statement).all() if failures >= MAX_FAILURES]
        close_items(connection, job_items.c.id.in_(spent), finish, "failed", failure)
