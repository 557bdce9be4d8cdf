"""How much one request may hold."""

import errno
from contextlib import suppress

from flask import Flask, request

from lexdb.db.failures import DiskFullError

MAX_REQUEST_BYTES = 1_000_000_000  # an upload, whose files are spooled to disk
MAX_FILES = 10_000
MAX_BODY_BYTES = 8_000_000  # any other request, which is held in memory
MAX_TAG_CHARACTERS = 500_000
MAX_PASTE_CHARACTERS = 10_000

TOO_LARGE = (
    f"The request is too large. An upload takes {MAX_FILES:,} files and {MAX_REQUEST_BYTES // 10**6:,} MB; "
    f"any other request {MAX_BODY_BYTES // 10**6} MB. Send it in parts, zip the files, or use `lexdb submit`."
)
_FIELDS_BESIDE_FILES = 50


def install(app: Flask) -> None:
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY_BYTES, MAX_FORM_PARTS=MAX_FILES + _FIELDS_BESIDE_FILES)
    app.before_request(_allow_large_upload)
    app.teardown_request(_drop_files)
    # The database's disk gets the same reply as any other.
    app.register_error_handler(DiskFullError, lambda _: app.handle_user_exception(OSError(errno.ENOSPC, "")))


def _drop_files(_error: BaseException | None) -> None:
    # On a full disk closing fails too, and Flask would do it where that replaces the reply.
    with suppress(OSError):
        request.close()


def _allow_large_upload() -> None:
    if request.mimetype == "multipart/form-data":
        request.max_content_length = MAX_REQUEST_BYTES
