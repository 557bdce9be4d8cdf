"""Queueing an evaluation from a request, for the page and the API."""

from collections.abc import Iterable, Sequence

from werkzeug.datastructures import FileStorage

from lexdb.errors import InputError, LimitError
from lexdb.services.evaluation.job import start_evaluation
from lexdb.services.evaluation.run import Plan
from lexdb.services.jobs.status import Job
from lexdb.web.http.context import workspace

MAX_GOLD_BYTES = 100_000_000


def queue_evaluation(
    corpus: str | None,
    uploads: Iterable[FileStorage],
    methods: Sequence[str],
    options: Sequence[str],
    plan: Plan,
) -> Job:
    files: dict[str, bytes] = {}
    room = MAX_GOLD_BYTES
    for upload in uploads:
        if not upload.filename:  # a browser sends one nameless part when no file is chosen
            continue
        name = "".join(filter(str.isprintable, upload.filename))
        if name in files:
            raise InputError(f"Two files are named {name!r}. Rename one, or upload a zip archive.")
        files[name] = upload.stream.read(room + 1)
        if (room := room - len(files[name])) < 0:
            raise LimitError(
                f"A gold corpus may be {MAX_GOLD_BYTES // 10**6} MB. Zip it, or use `lexdb load tagged`."
            )
    return start_evaluation(workspace(), corpus, files, methods, options, plan)
