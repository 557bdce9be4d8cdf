"""Running a function as a job: parameters go in, and progress and a JSON result come out."""

import pkgutil
import re
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from lexdb.db.tables.jobs import job_files, jobs
from lexdb.errors import ConflictError, InputError, NotFoundError, NotReadyError
from lexdb.services.jobs.items import ACTIVE, BULK_PRIORITY, add_items, create_job
from lexdb.services.jobs.queue import BATCH_WEIGHT, Claim, Unit
from lexdb.services.jobs.status import Job, read_job
from lexdb.services.workspace import Workspace
from lexdb.types import Progress

Json = Mapping[str, Any]
Function = Callable[[Workspace, Json, Progress], Json]

_REPORT_SECONDS = 1.0


@dataclass(frozen=True)
class Task:
    kind: str
    function: Function

    def start(
        self, workspace: Workspace, title: str, parameters: Json, files: Mapping[str, bytes] | None = None
    ) -> Job:
        """Queue the function as a job.

        The function finds a path to each of the files in `parameters["files"]`, under its name.
        """
        stored = {**parameters, "task": f"{self.function.__module__}:{self.function.__name__}"}
        if files:
            stored["files"] = list(files)
        with workspace.database.write() as connection:
            job_id = _queue(connection, self.kind, title, stored)
            for name, content in (files or {}).items():
                connection.execute(insert(job_files), {"job_id": job_id, "name": name, "content": content})
            return read_job(connection, job_id)


def task(kind: str) -> Callable[[Function], Task]:
    """Mark a module-level function as one that workers may run.

    It runs again if its worker dies, so it must be safe to repeat. Once its job is cancelled, `progress`
    raises. The job's page shows the template `jobs/results/KIND.html` when it is done.
    """
    return lambda function: Task(kind, function)


def retry_task(workspace: Workspace, job: Job) -> Job:
    with workspace.database.write() as connection:
        retry = _queue(connection, job.kind, job.title, job.parameters)
        moved = connection.execute(update(job_files).where(job_files.c.job_id == job.id).values(job_id=retry))
        if job.parameters.get("files") and not moved.rowcount:
            raise ConflictError(f"Job {job.id} has been retried already. Retry the later job.")
        return read_job(connection, retry)


def _queue(connection: Connection, kind: str, title: str, parameters: Json) -> int:
    job_id = create_job(connection, kind, title, BULK_PRIORITY, parameters, {})
    add_items(connection, job_id, "task", [(title, BATCH_WEIGHT, None)])
    return job_id


class TaskRun:
    def __init__(self, workspace: Workspace, claim: Claim) -> None:
        self._workspace = workspace
        self._job_id = claim.job_id
        self._parameters = dict(claim.job_parameters)
        self._task = pkgutil.resolve_name(self._parameters.pop("task"))
        if not isinstance(self._task, Task):
            raise InputError("This version of lexdb does not have the job's task.")

    def compute(self, unit: Unit) -> Json:
        try:
            with TemporaryDirectory(prefix="lexdb-") as folder, self._reporting() as progress:
                parameters = {**self._parameters, "files": dict(self._save_files(Path(folder)))}
                result: Json = self._task.function(self._workspace, parameters, progress)
        except (NotFoundError, ConflictError) as error:
            raise InputError(str(error)) from error
        return result

    def store(self, connection: Connection, results: Sequence[tuple[Unit, Json]]) -> None:
        [(_, result)] = results
        connection.execute(update(jobs).where(jobs.c.id == self._job_id).values(result=dict(result)))
        connection.execute(delete(job_files).where(job_files.c.job_id == self._job_id))

    def _save_files(self, folder: Path) -> Iterator[tuple[str, str]]:
        query = select(job_files.c.name, job_files.c.content).where(job_files.c.job_id == self._job_id)
        with self._workspace.database.read() as connection:
            for number, (name, content) in enumerate(connection.execute(query)):
                # A user may have chosen the name. Its ending is kept, as readers go by that.
                path = folder / str(number) / (re.sub(r"[^\w.-]", "_", name)[-60:].lstrip(".") or "file")
                path.parent.mkdir()
                path.write_bytes(content)
                yield name, str(path)

    @contextmanager
    def _reporting(self) -> Iterator[Progress]:
        # Another thread writes the progress, as the function may report it while it holds SQLite's only lock.
        latest: dict[str, Any] = {"activity": None, "share": 0.0}
        over, cancelled = threading.Event(), threading.Event()

        def progress(activity: str, done: int, total: int | None) -> None:
            if cancelled.is_set():
                raise ConflictError("The job was cancelled.")
            latest.update(activity=activity, share=min(done / total, 1.0) if total else 0.0)

        def keep_reporting() -> None:
            active = update(jobs).where(jobs.c.id == self._job_id, jobs.c.state.in_(ACTIVE))
            while not over.wait(_REPORT_SECONDS):
                with suppress(NotReadyError), self._workspace.database.write() as connection:
                    if not connection.execute(active.values(dict(latest))).rowcount:
                        cancelled.set()

        threading.Thread(target=keep_reporting, daemon=True).start()
        try:
            yield progress
        finally:
            over.set()
