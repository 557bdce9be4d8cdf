"""Nothing lost, nothing twice: a job that is disturbed in every way stores the tags of an undisturbed one.

FAULT_DOCUMENTS=1000 runs the long form, and FAULT_SEED changes the texts and the order and moments of faults.
Tagging is held just past each moment, so the job outlasts its faults however fast or slow the machine is.
"""

import io
import json
import os
import random
import signal
import tempfile
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import psutil
import pytest
import requests
from sqlalchemy import Table, func, select

from lexdb.db.migrate import upgrade
from lexdb.db.tables import wordnets
from lexdb.db.tables.documents import documents, runs, tags
from lexdb.db.tables.jobs import job_items, work
from lexdb.db.tables.resources import resources
from lexdb.db.transfer import replace_tables
from lexdb.formats.documents.records import Upload
from lexdb.services.documents.export import stored_tags
from lexdb.services.ingest.submit import submit
from lexdb.services.jobs.status import get_job, list_failures
from lexdb.services.workspace import Workspace
from lexdb.workers.work import drain
from tests.support.faults import Sabotage
from tests.support.processes import LEXDB, Background, Server, environment
from tests.support.rows import drop_corpus_collections
from tests.support.run import copy_of_home, settings_for
from tests.support.services import Postgres
from tests.support.system import wait_for

DOCUMENTS = int(os.environ.get("FAULT_DOCUMENTS", 60))
SEED = int(os.environ.get("FAULT_SEED", 1))
PATIENCE = 600 + DOCUMENTS
LATE = {"late.txt": b"She paid the money into the bank."}


@pytest.fixture(scope="module")
def files(workspace):
    """Texts of about a hundred words, and now and then one that is split among workers."""
    with workspace.database.read() as connection:
        examples = sorted(connection.scalars(select(wordnets.examples.c.text)))
    chance = random.Random(SEED)
    return {
        f"{number}.txt": " ".join(
            f"{text.capitalize()}." for text in chance.sample(examples, 500 if number % 50 == 20 else 14)
        ).encode()
        for number in range(DOCUMENTS)
    }


@pytest.fixture(scope="module")
def undisturbed(loaded_settings, files):
    with copy_of_home(loaded_settings.home) as home, closing(Workspace(settings_for(home))) as workspace:
        drop_corpus_collections(workspace)
        uploads = [Upload(name, io.BytesIO(content)) for name, content in (files | LATE).items()]
        submit(workspace, uploads, method="first-sense")
        drain(workspace, "calm")
        return outcome(workspace)


def outcome(workspace):
    """Counts that would show rows that no document owns, and then every tag."""
    with workspace.database.read() as connection:
        named = connection.execute(select(documents.c.name, documents.c.id)).all()
        counts = [connection.scalar(select(func.count()).select_from(each)) for each in (runs, tags, work)]
        counts.append(connection.scalar(select(func.sum(runs.c.tags))))
    # PostgreSQL does not use the ids of a transaction again that it has rolled back.
    found = (
        replace(tag, document_id=None) for tag in stored_tags(workspace, [id_ for _, id_ in sorted(named)])
    )
    return [*counts, *((tag.document, tag.start, tag.text, tag.sense.id, hash(repr(tag))) for tag in found)]


class Stack:
    """Real lexdb processes on one workspace, and the faults that can befall them."""

    def __init__(self, workspace, monkeypatch, postgres=None, redis=None):
        self.workspace, self.postgres, self.redis = workspace, postgres, redis
        self.settings = replace(workspace.settings, broker_url=redis and redis.url)
        self.sabotage = Sabotage(self.settings.home, monkeypatch)
        self.chance = random.Random(SEED)
        self.started = []
        self.cleanup = ExitStack()
        self.jobs = []
        self.allowed = 0

    def run(self, files, faults):
        # A long run has room for more of the commonest fault.
        faults = [*faults, *[self.kill_child] * (DOCUMENTS // 200)]
        self.chance.shuffle(faults)
        self.stride = (DOCUMENTS - 1) // (len(faults) + 3)
        self.sabotage.order(hold=range(DOCUMENTS + 1))
        with self.cleanup:
            for _ in range(2 if self.postgres else 0):
                self.start_worker()
            self.start_web()
            assert self.upload(files) == list(range(1, DOCUMENTS + 1))
            for fault in faults:
                self.advance()
                print(f"{fault.__name__}, before document {self.allowed}")
                fault()
                assert get_job(self.workspace, self.jobs[0]).active
            self.sabotage.order()
            for job in self.jobs:
                wait_for(lambda job=job: not get_job(self.workspace, job).active, f"job {job}", PATIENCE)
                assert list_failures(self.workspace, job).items == []
            assert [get_job(self.workspace, job).done for job in self.jobs] == [DOCUMENTS, 1]
            assert "money into the bank" not in "".join(each.output for each in self.started)

    def advance(self):
        """Let the job go on, and return as it reaches a document chosen by chance."""
        moment = self.allowed + self.chance.randint(self.stride // 2, self.stride)
        self.allowed += self.stride
        self.sabotage.order(hold=range(self.allowed + 1, DOCUMENTS + 1))
        reached = select(func.max(job_items.c.document_id)).where(
            job_items.c.job_id == self.jobs[0], job_items.c.steps_done > 0
        )
        wait_for(lambda: (self.ask(reached)[0] or 0) >= moment, f"document {moment}", PATIENCE)

    def kill_child(self):
        self.busy_child().kill()

    def kill_worker(self):
        self.kill(self.owner(self.busy_child()))
        self.start_worker() if self.postgres else self.start_web()

    def kill_web(self):
        self.kill(self.web)
        self.start_web()

    def pause_past_lease(self):
        child = wait_for(self.suspend_busy_child, "a worker to pause", PATIENCE)
        self.cleanup.callback(lambda: child.is_running() and child.kill())
        name, owner = child.cmdline()[-1], self.owner(child)
        wait_for(lambda: name not in self.holders(), "the lease to run out", PATIENCE)
        self.advance()
        self.advance()
        seen = len(owner.output)
        child.resume()
        mark = json.dumps({"logger": "lexdb.workers.work", "process": child.pid})[1:-1]
        wait_for(lambda: mark in owner.output[seen:], "the late results to be refused", PATIENCE)

    def upload_late(self):
        self.upload(LATE)

    def upload_while_redis_restarts(self):
        self.redis.stop()
        self.upload_late()
        self.redis.start()

    def restart_postgres(self):
        self.busy_child()
        self.postgres.stop()
        self.postgres.start()

    def start_web(self):
        self.web = self.start(Server(self.settings, "--workers", "0" if self.postgres else "2"))
        self.web.wait_until_ready(PATIENCE)

    def start_worker(self):
        self.start(Background([*LEXDB, "worker"], environment(self.settings)))

    def start(self, command):
        self.started.append(self.cleanup.enter_context(command))
        return command

    def kill(self, command):
        command.process.kill()
        command.process.wait()

    def upload(self, files):
        parts = [("file", each) for each in files.items()]
        url = f"{self.web.url}/api/v1/documents"
        reply = requests.post(url, files=parts, data={"method": "first-sense"}, timeout=PATIENCE)
        assert reply.status_code == 202, reply.text
        self.jobs.append(reply.json()["job"]["id"])
        return [document["id"] for document in reply.json()["documents"]]

    def ask(self, query):
        with self.workspace.database.read() as connection:
            return connection.scalars(query).all()

    def holders(self):
        return self.ask(select(work.c.worker).where(work.c.state == "running", work.c.job_id == self.jobs[0]))

    def busy_children(self):
        holders = self.holders()
        parents = [psutil.Process(each.process.pid) for each in self.started if each.process.poll() is None]
        try:
            children = [child for parent in parents for child in parent.children()]
            return [child for child in children if set(child.cmdline()) & set(holders)]
        except psutil.NoSuchProcess:
            return []

    def busy_child(self):
        return self.chance.choice(wait_for(self.busy_children, "a worker to hold a step", PATIENCE))

    def suspend_busy_child(self):
        # With the lock in hand, the child cannot finish its step, nor be stopped halfway through storing it.
        with self.workspace.database.write() as connection:
            if self.postgres:
                connection.exec_driver_sql("LOCK TABLE work IN EXCLUSIVE MODE")
            for child in self.busy_children():
                child.send_signal(signal.SIGSTOP)
                wait_for(lambda child=child: child.status() == psutil.STATUS_STOPPED, "the worker to stop")
                return child
        return None

    def owner(self, child):
        return next(each for each in self.started if each.process.pid == child.ppid())


@pytest.fixture
def own_postgres():
    with tempfile.TemporaryDirectory(prefix="lexdb-faults-") as folder:
        Path(folder).chmod(0o711)
        server = Postgres(Path(folder) / "postgres")
        try:
            server.start()
            yield server
        finally:
            server.stop()


def test_faults_on_sqlite(fresh_workspace, monkeypatch, files, undisturbed):
    drop_corpus_collections(fresh_workspace)
    stack = Stack(fresh_workspace, monkeypatch)
    # Here the web process is also the whole worker.
    stack.run(files, [stack.kill_child, stack.kill_worker, stack.pause_past_lease, stack.upload_late])
    assert outcome(fresh_workspace) == undisturbed


def test_faults_on_postgres(fresh_workspace, own_postgres, redis_server, monkeypatch, files, undisturbed):
    settings = replace(fresh_workspace.settings, database_url=own_postgres.url("postgres"))
    with closing(Workspace(settings)) as workspace:
        upgrade(workspace.database)
        # Only the wordnet is copied, as the method needs nothing else.
        needed = [resources, *(each for each in vars(wordnets).values() if isinstance(each, Table))]
        with fresh_workspace.database.read() as source, workspace.database.write() as target:
            target.exec_driver_sql("SET LOCAL session_replication_role = replica")  # skips key checks
            replace_tables(source, target, needed)
        stack = Stack(workspace, monkeypatch, own_postgres, redis_server)
        faults = [stack.kill_child, stack.kill_worker, stack.kill_web, stack.pause_past_lease]
        stack.run(files, [*faults, stack.upload_while_redis_restarts, stack.restart_postgres])
        assert outcome(workspace) == undisturbed
