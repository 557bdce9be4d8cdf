"""Documents that crash, hang or hold up a real worker, and a disk that fills."""

import io
import json

import pytest
from sqlalchemy import event

from lexdb.db.tables.documents import documents, originals, runs, tags
from lexdb.errors import NotReadyError
from lexdb.formats.documents.records import Upload
from lexdb.services.documents.stored import get_document
from lexdb.services.ingest.submit import submit
from lexdb.services.ingest.tag_jobs import retry_job
from lexdb.services.jobs import queue
from lexdb.services.jobs.presence import live_workers
from lexdb.services.jobs.status import get_job, list_failures
from lexdb.workers.work import drain, perform
from tests.support.faults import Sabotage
from tests.support.rows import own_rows
from tests.support.system import wait_for

PATIENCE = 600
LONG = "The miller swore that he would sell the mill. " * 380


def queue_texts(workspace, **texts):
    uploads = [Upload(f"{name}.txt", io.BytesIO(text.encode())) for name, text in texts.items()]
    return submit(workspace, uploads, method="first-sense")


def test_bad_documents_fail_alone_and_hold_up_no_upload(fresh_workspace, start_cli, monkeypatch):
    space = fresh_workspace
    bulk = queue_texts(space, crash="A secret crash.", hang="A secret loop.", slow="A secret delay.")
    crash, hang, slow = (document.id for document in bulk.documents)
    sabotage = Sabotage(space.settings.home, monkeypatch)
    sabotage.order(crash=[crash], hang=[hang], hold=range(slow, slow + 1))
    worker = start_cli("worker", settings=space.settings)

    wait_for(lambda: get_document(space, slow).state == "running", "the third document", PATIENCE)
    reasons = {failure.name: failure.reason for failure in list_failures(space, bulk.job.id).items}
    assert reasons == {"crash.txt": queue.WORKER_LOST, "hang.txt": queue.TOO_SLOW}

    wait_for(
        lambda: [each.job_id for each in live_workers(space)] == [bulk.job.id], "a busy worker", PATIENCE
    )
    single = queue_texts(space, single="A secret note.").job
    wait_for(lambda: get_job(space, single.id).state == "done", "the single upload", PATIENCE)
    assert get_job(space, bulk.job.id).active

    sabotage.order()
    wait_for(lambda: get_job(space, bulk.job.id).state == "done", "the bulk job", PATIENCE)
    assert get_document(space, slow).state == "tagged"
    lines = [line for line in worker.output.splitlines() if not line.startswith("The worker is ready")]
    events = [json.loads(line)["message"] for line in lines]
    assert events.count("A worker died.") == queue.MAX_FAILURES
    assert events.count("A worker ran past its time limit.") == 2
    assert "secret" not in worker.output


class Disk:
    """SQLite's own cap on a database's size, which it reports exactly as it does a full disk."""

    def __init__(self, workspace):
        self._engine = workspace.database.engine

    def fill(self):
        with self._engine.begin() as connection:
            connection.exec_driver_sql("CREATE TABLE ballast (weight)")
            while connection.exec_driver_sql("PRAGMA freelist_count").scalar():
                connection.exec_driver_sql("INSERT INTO ballast VALUES (zeroblob(4000))")
        event.listen(self._engine, "checkout", _forbid_growth)

    def free(self):
        event.remove(self._engine, "checkout", _forbid_growth)
        self._engine.dispose()


def _forbid_growth(connection, *_):
    connection.execute("PRAGMA max_page_count = 1")  # which means its present size


def test_a_full_disk_is_named_and_nothing_is_half_stored(fresh_workspace):
    space, disk = fresh_workspace, Disk(fresh_workspace)
    first = queue_texts(space, long=LONG)
    for _ in ("extract", "the first tags"):
        perform(space, queue.claim(space, "a"))
    assert own_rows(space, tags) > 0

    disk.fill()
    with pytest.raises(NotReadyError, match="disk is full"):
        queue_texts(space, short="It fits.", longer=LONG * 2)
    assert (own_rows(space, documents), own_rows(space, originals)) == (1, 1)
    drain(space, "a")
    assert "disk is full" in list_failures(space, first.job.id).items[0].reason
    assert (own_rows(space, runs), own_rows(space, tags)) == (0, 0)

    disk.free()
    retry_job(space, first.job.id)
    drain(space, "a")
    assert get_document(space, first.documents[0].id).tags == own_rows(space, tags) > 0
