"""Doing claimed work: compute outside any transaction, then store behind the fence."""

import errno
import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Protocol

from sqlalchemy import Connection

from lexdb.errors import InputError, LexdbError, NotReadyError
from lexdb.services.documents.runs import finish_runs
from lexdb.services.ingest.extract import Extraction
from lexdb.services.ingest.recognise import Recognition
from lexdb.services.ingest.tag_step import Tagging
from lexdb.services.jobs import queue
from lexdb.services.jobs.items import finish_steps
from lexdb.services.jobs.queue import Claim, Unit
from lexdb.services.jobs.tasks import TaskRun
from lexdb.services.search.stored_blocks import store_when_due
from lexdb.services.workspace import Workspace

log = logging.getLogger(__name__)


class Handler(Protocol):
    """Does one kind of work for one claim."""

    def compute(self, unit: Unit) -> Any:
        """May run more than once for a unit. An InputError fails the unit's item without a retry."""

    def store(self, connection: Connection, results: Sequence[tuple[Unit, Any]]) -> None:
        """Commits exactly once for a unit. It may add further steps and items to the job."""


def _parallel_tagging(workspace: Workspace, claim: Claim) -> Handler:
    from lexdb.services.bilingual.tagging import ParallelTagging  # slow to import, and seldom needed

    return ParallelTagging(workspace, claim)


KINDS: dict[str, Callable[[Workspace, Claim], Handler]] = {
    "extract": Extraction,
    "recognise": Recognition,
    "tag": Tagging,
    "parallel": _parallel_tagging,
    "task": TaskRun,
}

# A first tagging step may have to build the method's model. Other kinds read users' files.
_SECONDS_ALLOWED = {"tag": 30 * 60, "parallel": 30 * 60, "task": 12 * 3600}
_SECONDS_TO_READ = 5 * 60
_BYTES_READ_PER_SECOND = 100_000


def time_limit(claim: Claim) -> int:
    """The seconds that a claim may take. Its lease is not renewed after them."""
    return _SECONDS_ALLOWED.get(claim.kind, _SECONDS_TO_READ + claim.weight // _BYTES_READ_PER_SECOND)


def drain(workspace: Workspace, worker: str) -> None:
    """Work until nothing waits."""
    while claim := queue.claim(workspace, worker):
        perform(workspace, claim)


def perform(workspace: Workspace, claim: Claim, lease: float = queue.LEASE_SECONDS) -> None:
    step = {"job": claim.job_id, "kind": claim.kind, "documents": [unit.document_id for unit in claim.units]}
    try:
        with _renewed(workspace, claim, lease):
            handler = KINDS[claim.kind](workspace, claim)
            results = _compute(workspace, handler, claim.units)
            with queue.transaction(workspace) as connection:
                if mine := queue.fence(connection, [unit for unit in claim.units if unit.id in results]):
                    handler.store(connection, [(unit, results[unit.id]) for unit in mine])
                    finish_steps(connection, [unit.item_id for unit in mine], finish_runs)
        if len(mine) < len(results):
            log.warning("Results were dropped, as their step was cancelled or taken over.", extra=step)
    except Exception as error:
        log.exception("A step failed.", extra=step)
        queue.give_up(workspace, claim.units, _reason(error), finish_runs)
    if claim.kind == "tag":
        _prepare_searches(workspace, claim)


def _prepare_searches(workspace: Workspace, claim: Claim) -> None:
    try:
        store_when_due(
            workspace, [unit.document_id for unit in claim.units if unit.document_id], claim.weight
        )
    except Exception:
        log.exception("The word index was not stored. A search will do it.", extra={"job": claim.job_id})


def _reason(error: Exception) -> str:
    if isinstance(error, LexdbError):
        return str(error)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "The worker's disk is full. Free some space, and retry the job."
    return f"lexdb failed with {type(error).__name__}. The worker's log shows where."


def _compute(workspace: Workspace, handler: Handler, units: Sequence[Unit]) -> dict[int, Any]:
    results = {}
    for unit in units:
        try:
            results[unit.id] = handler.compute(unit)
        except InputError as error:
            queue.refuse(workspace, unit, str(error), finish_runs)
    return results


@contextmanager
def _renewed(workspace: Workspace, claim: Claim, lease: float) -> Iterator[None]:
    over, deadline = threading.Event(), time.monotonic() + time_limit(claim)

    def keep_renewing() -> None:
        while not over.wait(lease / 4) and time.monotonic() < deadline:
            # If the database stays away and the lease runs out, the fence keeps the results right.
            with suppress(NotReadyError):
                queue.renew(workspace, claim.units, lease)

    threading.Thread(target=keep_renewing, daemon=True).start()
    try:
        yield
    finally:
        over.set()
