"""Sending files."""

from collections.abc import Iterable
from urllib.parse import quote

from flask import Response
from werkzeug.utils import secure_filename


def attachment(content: Iterable[str] | bytes, filename: str, media_type: str) -> Response:
    """Stream a download. The name goes in ASCII and in full, as RFC 6266 advises."""
    response = Response(content, mimetype=media_type)
    response.headers["Content-Disposition"] = (
        f"attachment; filename=\"{secure_filename(filename)}\"; filename*=UTF-8''{quote(filename, safe='')}"
    )
    return response
