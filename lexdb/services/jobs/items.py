"""The bookkeeping that jobs share: adding items and work, and closing items.

To avoid deadlocks on PostgreSQL, a transaction locks items first, in order of id, and their job last.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, bindparam, case, delete, insert, select, update

from lexdb.db.bulk import batched
from lexdb.db.database import announce
from lexdb.db.portable import now
from lexdb.db.tables.jobs import job_items, jobs, work

Ending = Literal["done", "failed", "cancelled"]
# Settles what closing items were about, in the same transaction. It gets their ids, ending and failure.
Finish = Callable[[Connection, Sequence[int], Ending, str | None], None]

JOB_QUEUED = "job queued"
ACTIVE = ("queued", "running")
# Jobs of one document have priorities below this, and so go before all other work.
BULK_PRIORITY = 100
_IDS_PER_QUERY = 1000


@dataclass(frozen=True)
class Step:
    """A work row to be."""

    item_id: int
    kind: str
    weight: int
    parameters: Mapping[str, Any] = field(default_factory=dict)


def create_job(
    connection: Connection,
    kind: str,
    title: str,
    priority: int,
    parameters: Mapping[str, Any],
    result: Mapping[str, Any],
) -> int:
    announce(connection, JOB_QUEUED)
    statement = insert(jobs).values(
        kind=kind,
        title=title,
        state="queued",
        priority=priority,
        parameters=parameters,
        result=result,
        total=0,
        done=0,
        failed=0,
        created_at=now(connection),
    )
    return int(connection.execute(statement.returning(jobs.c.id)).scalar_one())


def add_items(
    connection: Connection, job_id: int, kind: str, items: Sequence[tuple[str, int, int | None]]
) -> None:
    """Add (name, size, document) items, each with a first step of the given kind."""
    if not items:
        return
    fresh = {"job_id": job_id, "state": "open", "steps": 0, "steps_done": 0}
    rows = [{"name": name, "size": size, "document_id": document, **fresh} for name, size, document in items]
    added = connection.execute(insert(job_items).returning(job_items.c.id, job_items.c.size), rows)
    steps = [Step(item, kind, size) for item, size in added.all()]
    job = update(jobs).where(jobs.c.id == job_id)
    connection.execute(job.values(total=jobs.c.total + len(items)))
    # One file may turn out to hold many documents.
    grown = job.where(jobs.c.total > 1, jobs.c.priority < BULK_PRIORITY)
    if connection.execute(grown.values(priority=jobs.c.priority + BULK_PRIORITY)).rowcount:
        free = select(work.c.id).where(work.c.job_id == job_id).with_for_update(skip_locked=True)
        its_work = update(work).where(work.c.id.in_(free))
        connection.execute(its_work.values(priority=work.c.priority + BULK_PRIORITY))
    add_steps(connection, job_id, steps)


def add_steps(connection: Connection, job_id: int, steps: Sequence[Step]) -> None:
    if not steps:
        return
    priority = connection.scalar(select(jobs.c.priority).where(jobs.c.id == job_id))
    fresh = {"job_id": job_id, "priority": priority, "state": "queued", "attempt": 0, "failures": 0}
    connection.execute(insert(work), [vars(step) | fresh for step in steps])
    _count(connection, "steps", [step.item_id for step in steps])


def finish_steps(connection: Connection, item_ids: Sequence[int], finish: Finish) -> None:
    """Count a step for each id, and close the items that have none left."""
    _count(connection, "steps_done", item_ids)
    close_items(
        connection,
        job_items.c.id.in_(item_ids) & (job_items.c.steps_done == job_items.c.steps),
        finish,
        "done",
    )


def lock_items(connection: Connection, which: ColumnElement[bool], *, wait: bool = True) -> Sequence[Any]:
    query = select(job_items).where(which, job_items.c.state == "open").order_by(job_items.c.id)
    return connection.execute(query.with_for_update(key_share=True, skip_locked=not wait)).all()


def close_items(
    connection: Connection,
    which: ColumnElement[bool],
    finish: Finish,
    ending: Ending,
    failure: str | None = None,
) -> None:
    """End the open items that match, with all that follows for their jobs."""
    items = lock_items(connection, which)
    for batch in batched((item.id for item in items), _IDS_PER_QUERY):
        connection.execute(delete(work).where(work.c.item_id.in_(batch)))
        finish(connection, batch, ending, failure)
        closed = update(job_items).where(job_items.c.id.in_(batch))
        connection.execute(closed.values(state=ending, failure=failure, run_id=None))
    if ending != "cancelled":
        for job_id, count in sorted(Counter(item.job_id for item in items).items()):
            connection.execute(
                update(jobs).where(jobs.c.id == job_id).values({ending: jobs.c[ending] + count})
            )
            settle(connection, job_id)


def settle(connection: Connection, job_id: int) -> None:
    """End a job that has no item left. It is `failed` only if no item succeeded."""
    over = (jobs.c.id == job_id) & jobs.c.state.in_(ACTIVE) & (jobs.c.done + jobs.c.failed == jobs.c.total)
    state = case(((jobs.c.done == 0) & (jobs.c.failed > 0), "failed"), else_="done")
    connection.execute(update(jobs).where(over).values(state=state, finished_at=now(connection)))


def _count(connection: Connection, column: str, item_ids: Sequence[int]) -> None:
    statement = update(job_items).where(job_items.c.id == bindparam("item"))
    connection.execute(
        statement.values({column: job_items.c[column] + bindparam("more")}),
        [{"item": item, "more": more} for item, more in Counter(item_ids).items()],
    )
