"""Receiving files."""

import io
import tempfile
from typing import IO, Any

from flask import Request, request

from lexdb.errors import LimitError
from lexdb.formats.documents.records import Upload, safe_name
from lexdb.formats.documents.unpack import is_clutter
from lexdb.services.ingest.given import parse_metadata
from lexdb.services.ingest.submit import Submission, submit
from lexdb.services.jobs.status import Job
from lexdb.web.http.choices import method_and_options
from lexdb.web.http.context import workspace
from lexdb.web.http.limits import MAX_FILES, TOO_LARGE


def sent_files() -> list[Upload]:
    files = request.files.getlist("file")
    if len(files) > MAX_FILES:
        raise LimitError(TOO_LARGE)
    # A browser sends one nameless part when no file is chosen, and a folder's files under their paths.
    return [
        Upload(file.filename, file.stream)
        for file in files
        if file.filename and not is_clutter(file.filename.split("/")[1:])
    ]


def submit_form() -> Submission:
    """Queue the files of this request, from the upload form or the API."""
    form, sheet = request.form, request.files.get("sheet")
    method, options = method_and_options(form)
    return submit(
        workspace(),
        sent_files(),
        collection=form.get("collection", "").strip(),
        method=method,
        options=options,
        lang=form.get("lang") or None,
        text_column=_filled("text_column"),
        name_column=_filled("name_column"),
        metadata=parse_metadata(form.get("metadata", "")),
        sheet=Upload(safe_name(sheet.filename), sheet.stream) if sheet and sheet.filename else None,
    )


def align_form(lang: str | None) -> Job:
    """Queue the translations of this request."""
    from lexdb.services.install.translations import start_alignment  # it would slow the server's start

    return start_alignment(workspace(), sent_files(), lang, request.form.get("name"))


def _filled(field: str) -> list[str]:
    return [value.strip() for value in request.form.getlist(field) if value.strip()]


class SpoolingRequest(Request):
    """Keeps all files of a request in one temporary file.

    Werkzeug holds each small file in memory and each large one open, and thousands would exhaust either.
    """

    _spool: IO[bytes] | None = None

    def _get_file_stream(self, *args: Any, **kwargs: Any) -> Any:
        self._spool = self._spool or tempfile.TemporaryFile()  # noqa: SIM115
        return _Part(self._spool)

    def close(self) -> None:
        super().close()
        if self._spool:
            self._spool.close()


class _Part(io.IOBase):
    """One file's stretch of the spool. The parser writes it whole before it starts the next."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self._start = self._position = self._end = spool.tell()

    def write(self, data: bytes) -> int:
        self._end += len(data)
        written = self._spool.write(data)
        self._spool.flush()  # so that a full disk shows now, and not as a file that cannot be read
        return written

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(self._start, (self._start, self._position, self._end)[whence] + offset)
        return self._position - self._start

    def read(self, size: int = -1) -> bytes:
        left = max(self._end - self._position, 0)
        self._spool.seek(self._position)
        data = self._spool.read(left if size < 0 else min(size, left))
        self._position += len(data)
        return data
