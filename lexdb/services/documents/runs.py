"""What becomes of documents and their new runs when a job is through with them."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, delete, select, update

from lexdb.db.tables.documents import documents, runs
from lexdb.db.tables.jobs import job_items
from lexdb.services.documents.correction_log import lay_over_new_runs
from lexdb.services.documents.counts import recounting
from lexdb.services.jobs.items import Ending, close_items


def finish_runs(connection: Connection, item_ids: Sequence[int], ending: Ending, failure: str | None) -> None:
    """The queue's `finish` hook: a complete run becomes current, and any other is dropped."""
    if ending == "done":
        _adopt_runs(connection, item_ids)
    else:
        _discard_runs(connection, item_ids, ending, failure)


def withdraw(connection: Connection, which_documents: ColumnElement[bool], reason: str) -> None:
    """Take documents away from the jobs that are still at work on them."""
    chosen = select(documents.c.id).where(which_documents)
    close_items(connection, job_items.c.document_id.in_(chosen), finish_runs, "failed", reason)


def _adopt_runs(connection: Connection, item_ids: Sequence[int]) -> None:
    theirs = (job_items.c.document_id == documents.c.id) & job_items.c.id.in_(item_ids)
    theirs &= job_items.c.run_id.is_not(None)
    if not (document_ids := connection.scalars(select(documents.c.id).where(theirs)).all()):
        return
    current = {"run_id": job_items.c.run_id, "state": "tagged", "failure": None}
    with recounting(connection, document_ids):
        connection.execute(delete(runs).where(runs.c.id.in_(select(documents.c.run_id).where(theirs))))
        connection.execute(update(documents).where(theirs).values(current))
        lay_over_new_runs(connection, document_ids)


def _discard_runs(
    connection: Connection, item_ids: Sequence[int], ending: Ending, failure: str | None
) -> None:
    chosen = job_items.c.id.in_(item_ids)
    connection.execute(delete(runs).where(runs.c.id.in_(select(job_items.c.run_id).where(chosen))))
    theirs = update(documents).where(documents.c.id.in_(select(job_items.c.document_id).where(chosen)))
    connection.execute(theirs.where(documents.c.run_id.is_(None)).values(state=ending, failure=failure))
    connection.execute(theirs.where(documents.c.run_id.is_not(None)).values(state="tagged"))
