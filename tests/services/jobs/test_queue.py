"""The queue protocol on both databases, with a kind of work that only records what it stores."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import insert, select

from lexdb.db.tables.documents import collections
from lexdb.errors import ConflictError, InputError, NotFoundError
from lexdb.services.documents.runs import finish_runs
from lexdb.services.ingest.tag_jobs import cancel_job
from lexdb.services.jobs import queue
from lexdb.services.jobs.items import add_items, create_job
from lexdb.services.jobs.presence import live_workers, report_alive, report_gone
from lexdb.services.jobs.status import get_job, list_failures, list_jobs
from lexdb.workers import work
from lexdb.workers.logs import JsonFormatter
from tests.support.system import wait_for

PRIVATE = "words of a document"
EXPIRED = -1
HEAVY = queue.BATCH_WEIGHT


class Recorder:
    def __init__(self, workspace, claim):
        self.job = claim.job_parameters

    def compute(self, unit):
        time.sleep(self.job.get("seconds", 0))
        if unit.item_id == self.job.get("refuse"):
            raise InputError("Not usable.")
        if unit.item_id == self.job.get("crash"):
            raise RuntimeError(PRIVATE)
        return f"{unit.item_id} {unit.attempt}"

    def store(self, connection, results):
        rows = [{"name": name, "language": "eng", "created_at": 0} for _, name in results]
        connection.execute(insert(collections), rows)


@pytest.fixture
def space(each_empty_workspace, monkeypatch):
    monkeypatch.setitem(work.KINDS, "record", Recorder)
    return each_empty_workspace


def add_job(space, count, weight=10, priority=0, **parameters):
    with space.database.write() as connection:
        job = create_job(connection, "test", "A job", priority, parameters, {})
        add_items(connection, job, "record", [(f"item {n}", weight, None) for n in range(1, count + 1)])
    return job


def stored(space):
    with space.database.read() as connection:
        return sorted(int(name.split()[0]) for name in connection.scalars(select(collections.c.name)))


def counts(space, job_id):
    job = get_job(space, job_id)
    return job.state, job.done, job.failed


def test_a_job_goes_from_queued_to_done(space):
    job = add_job(space, 2, HEAVY)
    assert counts(space, job) == ("queued", 0, 0)
    work.perform(space, queue.claim(space, "a"))
    assert counts(space, job) == ("running", 1, 0)
    assert get_job(space, job).progress == 0.5
    work.drain(space, "a")
    assert counts(space, job) == ("done", 2, 0)
    assert not queue.has_waiting(space)


def test_a_claim_batches_short_rows_of_the_most_urgent_job(space):
    bulk = add_job(space, 5, HEAVY // 3, priority=9)
    urgent = add_job(space, 1, priority=1)
    claims = [queue.claim(space, "a") for _ in range(3)]
    assert [(claim.job_id, len(claim.units)) for claim in claims] == [(urgent, 1), (bulk, 3), (bulk, 2)]
    assert queue.claim(space, "a") is None


@pytest.mark.parametrize("late_first", [True, False])
def test_the_fence_drops_the_result_of_a_worker_that_lost_its_lease(space, late_first):
    job = add_job(space, 1)
    late = queue.claim(space, "a", EXPIRED)
    queue.sweep(space, finish_runs)
    current = queue.claim(space, "b")
    for claim in (late, current) if late_first else (current, late):
        work.perform(space, claim)
    with space.database.read() as connection:
        assert connection.scalars(select(collections.c.name)).all() == ["1 2"]
    assert counts(space, job) == ("done", 1, 0)


@pytest.mark.slow
def test_a_slow_step_keeps_its_lease(space):
    job = add_job(space, 1, seconds=2.5)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(work.perform, space, queue.claim(space, "a", 1.5), 1.5)
        while not running.done():
            queue.sweep(space, finish_runs)
            time.sleep(0.1)
    assert counts(space, job) == ("done", 1, 0)


def test_a_step_past_its_time_limit_loses_its_lease(space, monkeypatch):
    monkeypatch.setattr(work, "time_limit", lambda claim: 0)
    over = threading.Event()
    monkeypatch.setattr(Recorder, "compute", lambda self, unit: over.wait(120))
    add_job(space, 1)
    with ThreadPoolExecutor() as pool:
        pool.submit(work.perform, space, queue.claim(space, "a", 0.5), 0.5)
        wait_for(
            lambda: queue.sweep(space, finish_runs) or queue.has_waiting(space), "the lease to run out", 60
        )
        over.set()


def test_only_a_single_document_behind_other_work_is_held_up(space):
    add_job(space, 2, HEAVY, priority=1)
    queue.claim(space, "a")
    assert queue.held_up(space) is None
    assert queue.claim(space, "b", up_to=9) is None
    single = add_job(space, 1, priority=9)
    assert queue.held_up(space) == 9
    assert queue.claim(space, "b", up_to=9).job_id == single


def test_an_item_that_kills_its_worker_fails_alone_after_bounded_attempts(space):
    job = add_job(space, 3)
    deaths = 0
    while claim := queue.claim(space, "a"):
        if any(unit.item_id == 2 for unit in claim.units):
            deaths += 1
            queue.release(space, "a", queue.WORKER_LOST, finish_runs)
        else:
            work.perform(space, claim)
    assert deaths == queue.MAX_FAILURES
    assert stored(space) == [1, 3]
    assert [(each.name, each.reason) for each in list_failures(space, job).items] == [
        ("item 2", queue.WORKER_LOST)
    ]


def test_orderly_stops_use_up_no_attempts(space):
    job = add_job(space, 1)
    for _ in range(queue.MAX_FAILURES + 1):
        assert queue.claim(space, "a")
        queue.release(space, "a", None, finish_runs)
    work.drain(space, "a")
    assert counts(space, job) == ("done", 1, 0)


def test_errors_fail_their_own_item_and_stay_out_of_the_log(space, caplog):
    job = add_job(space, 4, refuse=1, crash=3)
    work.drain(space, "a")
    assert stored(space) == [2, 4]
    assert counts(space, job) == ("done", 2, 2)
    crashed, refused = list_failures(space, job).items
    assert refused.reason == "Not usable."
    assert "RuntimeError" in crashed.reason
    lines = "".join(map(JsonFormatter().format, caplog.records))
    assert "RuntimeError" in lines
    assert PRIVATE not in lines


def test_a_job_with_no_success_has_failed(space):
    job = add_job(space, 1, refuse=1)
    work.drain(space, "a")
    assert counts(space, job) == ("failed", 0, 1)
    with pytest.raises(ConflictError):
        cancel_job(space, job)


def test_cancelling_drops_work_in_flight(space):
    job = add_job(space, 3, HEAVY)
    work.perform(space, queue.claim(space, "a"))
    in_flight = queue.claim(space, "a")
    cancel_job(space, job)
    work.perform(space, in_flight)
    work.drain(space, "a")
    assert stored(space) == [1]
    assert counts(space, job) == ("cancelled", 1, 0)


@pytest.mark.slow
def test_racing_workers_with_lost_leases_store_each_result_once(space, monkeypatch):
    monkeypatch.setattr(queue, "MAX_FAILURES", 1000)
    job = add_job(space, 120, HEAVY // 4)

    def race(seed):
        chance = random.Random(seed)
        while get_job(space, job).active:
            claim = queue.claim(space, f"worker {seed}", chance.choice([EXPIRED, 60, 60]))
            queue.sweep(space, finish_runs)
            if claim:
                work.perform(space, claim)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(race, range(4)))
    assert stored(space) == list(range(1, 121))
    assert counts(space, job) == ("done", 120, 0)


def test_jobs_page_by_cursor(space):
    ids = [add_job(space, 1) for _ in range(4)]
    first = list_jobs(space, limit=2)
    add_job(space, 1)
    second = list_jobs(space, cursor=first.next, limit=2)
    assert [job.id for job in first.items + second.items] == ids[::-1]
    assert second.next is None
    with pytest.raises(NotFoundError):
        get_job(space, 10**30)


def test_workers_are_listed_while_they_report(space):
    for name in ("a", "b", "a"):
        report_alive(space, name)
    report_gone(space, "b")
    assert [worker.name for worker in live_workers(space)] == ["a"]
