"""A stored collection, to add to, search and read."""

import hashlib
import io
import os
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexdb.db.portable import snapshot
from lexdb.db.tables.documents import documents
from lexdb.errors import InputError
from lexdb.formats.documents.records import Upload
from lexdb.library import arguments
from lexdb.library.installation import workspace
from lexdb.library.results import Tags
from lexdb.services.documents.collections import get_collection
from lexdb.services.documents.export import tags_of
from lexdb.services.documents.runs import finish_runs
from lexdb.services.documents.stored import Document, list_documents
from lexdb.services.documents.tagged_passages import tagged_passages
from lexdb.services.ingest.submit import submit
from lexdb.services.install.progress_bars import terminal_progress
from lexdb.services.jobs import queue
from lexdb.services.jobs.presence import live_workers
from lexdb.services.jobs.status import Job, get_job, list_failures
from lexdb.services.paging import every_item
from lexdb.services.search import concordance
from lexdb.services.search.meanings import interpret
from lexdb.services.search.query import CONDITIONS, Query
from lexdb.types import Tag
from lexdb.workers.work import perform

if TYPE_CHECKING:
    import pandas as pd

_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Collection:
    """The one that the pages and commands know by this name. The first `add` makes it."""

    name: str

    def add(
        self,
        texts: Any,
        *,
        metadata: Mapping[str, Any] | None = None,
        text_column: str | None = None,
        name_column: str | None = None,
        method: str | None = None,
        options: Mapping[str, object] | None = None,
        lang: str | None = None,
        wait: bool = True,
    ) -> Job:
        """Store and tag a text, a `Path`, a list of either, a dict of texts by name, or a DataFrame.

        If a document fails, the others are kept and an error names it.
        """
        arguments.optional_strings(text_column=text_column, name_column=name_column, method=method, lang=lang)
        for name, value in {"metadata": metadata, "options": options}.items():
            if not isinstance(value, Mapping | None):
                raise arguments.wrong_type(name, value, "a dict")
        submission = submit(
            workspace(),
            _uploads(texts),
            collection=self.name,
            method=method,
            options=options,
            lang=lang,
            text_column=text_column,
            name_column=name_column,
            metadata=metadata,
        )
        job = _finished(submission.job) if wait else submission.job
        faults = [f"{each.name}: {each.reason}" for each in submission.rejected if each.is_fault]
        failures = every_item(partial(list_failures, workspace(), job.id))
        if faults := faults + [f"{each.name}: {each.reason}" for each in failures]:
            more = f" {len(faults) - 1:,} more failed; job {job.id} lists them." if faults[1:] else ""
            raise InputError(f"{faults[0]}{more} Any others were added.")
        return job

    def documents(self) -> list[Document]:
        """Oldest first."""
        return list(every_item(partial(list_documents, workspace(), collection=self.name)))[::-1]

    def tags(self) -> Tags:
        """The stored tags, corrections included, in the order of the documents."""
        return Tags(self.iter_tags())

    def iter_tags(self) -> Iterator[Tag]:
        """The same, without holding them all."""
        inside = documents.c.collection_id == get_collection(workspace(), self.name).id
        with snapshot(workspace().database) as connection:
            yield from tags_of(tagged_passages(connection, inside))

    def search(
        self, query: str | None = None, *, sort: str = "position", limit: int | None = None, **conditions: Any
    ) -> Tags:
        """Tags with their `left` and `right` context. It takes what `lexdb search` does."""
        arguments.optional_strings(query=query, sort=sort)
        asked = {name: _condition(name, value) for name, value in conditions.items() if value is not None}
        hyponyms = asked.pop("hyponyms", False)
        wanted = Query(collection=self.name, **asked)
        wanted = replace(interpret(workspace(), query, wanted) if query else wanted, hyponyms=hyponyms)
        most = None if limit is None else arguments.count("limit", limit)
        return Tags(islice(concordance.all_hits(workspace(), wanted, sort), most))

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each stored tag, with a column for each field of the documents' metadata."""
        return self.tags().to_pandas()


def collection(name: str) -> Collection:
    """A collection of stored documents, or a loaded corpus such as `semcor`."""
    arguments.strings(name=name)
    if not name.strip():
        raise InputError("A collection needs a name.")
    return Collection(name)


def _condition(name: str, value: Any) -> Any:
    if name not in CONDITIONS or name == "collection":
        raise TypeError(f"search() has no condition {name!r}. It has: {', '.join(CONDITIONS)}.")
    kind = CONDITIONS[name].kind
    if CONDITIONS[name].repeatable:
        if isinstance(value, Mapping):
            return [f"{field}={each}" for field, each in value.items()]
        values = [value] if isinstance(value, str) else list(arguments.in_order(name, value, "a dict"))
        for each in values:
            arguments.strings(**{name: each})
        return values
    if kind is float:
        return arguments.share(name, value)
    if kind is int:
        return arguments.count(name, value, 0)
    if not isinstance(value, kind):
        raise arguments.wrong_type(name, value, f"a {kind.__name__}")
    return value


def _uploads(given: Any) -> list[Upload]:
    if hasattr(given, "to_json") and hasattr(given, "columns"):
        return [_unnamed(given.to_json(orient="records", lines=True, date_format="iso"), "table", "jsonl")]
    if isinstance(given, Mapping):
        named = [(str(name), text) for name, text in given.items() if not arguments.is_missing(text)]
        for name, text in named:
            arguments.strings(**{f"The text of {name!r}": text})
        return [_text(name, text) for name, text in named]
    if not isinstance(given, str | os.PathLike | Iterable) or isinstance(given, bytes | io.IOBase):
        raise arguments.wrong_type("texts", given, "a str, a Path, a list, a dict or a DataFrame")
    listed = [given] if isinstance(given, str | os.PathLike) else list(given)
    _refuse_file_names(listed)
    return [_upload(each) for each in listed if not arguments.is_missing(each) and str(each).strip()]


def _refuse_file_names(listed: Sequence[Any]) -> None:
    """A str is never opened as a file, as it may come from anyone. Nor is a file's name stored as a text."""
    if listed and all(
        isinstance(each, str) and os.access(each.replace("\0", ""), os.F_OK) for each in listed
    ):
        raise InputError(f"{listed[0]!r} names a file, but a str is taken as text. Give Path({listed[0]!r}).")


def _upload(given: Any) -> Upload:
    if isinstance(given, str):
        return _unnamed(given, "text", "txt")
    if not isinstance(given, os.PathLike):
        raise arguments.wrong_type("Each text", given, "a str or a Path")
    path = Path(given).expanduser()
    if not path.exists():
        raise InputError(f"There is no file or folder {path}. Check the path.")
    return Upload(path.resolve().name if path.is_dir() else path.name, path)


def _unnamed(text: str, stem: str, suffix: str) -> Upload:
    """Named by its content, so that adding it again adds nothing, and no other seems a later version."""
    return _text(f"{stem}-{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:10]}.{suffix}", text)


def _text(name: str, text: str) -> Upload:
    return Upload(name, io.BytesIO(text.encode(errors="replace")))


def _finished(job: Job) -> Job:
    """Wait for the workers. While there is none, this process works in their place."""
    space, worker = workspace(), f"python-{uuid.uuid4().hex[:12]}"
    try:
        with terminal_progress() as progress:
            while job.active:
                if live_workers(space):
                    time.sleep(_POLL_SECONDS)
                elif claim := queue.claim(space, worker):
                    perform(space, claim)
                else:
                    queue.sweep(space, finish_runs)
                    time.sleep(_POLL_SECONDS)
                if (job := get_job(space, job.id)).active and (job.seconds or 0) > 2:
                    progress("Tagging", round(100 * job.progress), 100)
    except KeyboardInterrupt:
        queue.release(space, worker, None, finish_runs)
        raise
    return job
