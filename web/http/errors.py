"""Turn every failure into a message: JSON for the API and for scripts, a page for people."""

import errno
from collections.abc import Iterator, Mapping
from http import HTTPStatus
from typing import Any

from apiflask import APIFlask, HTTPError
from flask import Response, abort, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from lexdb.errors import ConflictError, LanguageError, LexdbError, LimitError, NotFoundError, NotReadyError
from lexdb.services.accounts.logins import ThrottledError
from lexdb.web.http.context import is_api_request, is_fragment_request, referring_page
from lexdb.web.http.language_offer import language_detail, offer_for
from lexdb.web.http.limits import TOO_LARGE
from lexdb.web.http.wording import in_page_terms

_STATUSES = {LimitError: 413, NotFoundError: 404, ConflictError: 409, ThrottledError: 429, NotReadyError: 503}
_MESSAGES = {
    404: "Nothing is at this address.",
    413: TOO_LARGE,
    500: "lexdb failed unexpectedly. The server's log has the cause.",
}


def install(app: APIFlask) -> None:
    app.register_error_handler(LexdbError, _expected_failure)
    app.register_error_handler(HTTPError, _invalid_request)
    app.register_error_handler(HTTPException, _http_failure)
    app.register_error_handler(OSError, _full_disk)
    app.before_request(_refuse_unreadable_body)


def _refuse_unreadable_body() -> None:
    # `curl -d` labels JSON as a form, and the parser would then act as if no body had come.
    is_readable = request.is_json or request.mimetype == "multipart/form-data"
    if is_api_request() and request.endpoint and request.content_length and not is_readable:
        abort(
            415, "Send JSON with the header Content-Type: application/json, or files as multipart/form-data."
        )


def status_and_headers(error: LexdbError) -> tuple[int, dict[str, str]]:
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
    return status, {"Retry-After": str(error.seconds)} if isinstance(error, ThrottledError) else {}


def _expected_failure(error: LexdbError) -> Response:
    status, headers = status_and_headers(error)
    detail = None
    if isinstance(error, LanguageError):
        detail = language_detail(error) if is_api_request() else {"offer": offer_for(error)}
    response = _reply(status, str(error), detail)
    response.headers.update(headers)
    return response


def _full_disk(error: OSError) -> Response:
    if error.errno not in (errno.ENOSPC, errno.EDQUOT):
        raise error
    return _reply(507, "The server's disk is full. Free some space, and send it again.")


def _invalid_request(error: HTTPError) -> Response:
    response = _reply(error.status_code, " ".join(_faults(error.detail)) or str(error.message), error.detail)
    response.headers.update(error.headers)
    return response


def _http_failure(error: HTTPException) -> Response:
    status = error.code or 500
    parser_faults = " ".join(_faults(getattr(error, "data", {}).get("messages"), "body"))  # set by webargs
    response = _reply(status, parser_faults or _MESSAGES.get(status) or str(error.description))
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _faults(detail: object, field: str = "") -> Iterator[str]:
    """Flatten marshmallow's nested messages, each after the name of its field."""
    if isinstance(detail, Mapping):
        for name, inner in detail.items():
            yield from _faults(inner, name if isinstance(name, str) and name != "_schema" else field)
    elif isinstance(detail, list):
        yield from (f"{field}: {message}" for message in detail)


def _reply(status: int, message: str, detail: Any = None) -> Response:
    if not is_api_request():
        message = in_page_terms(message)
    if is_api_request() or is_fragment_request():
        return make_response(jsonify(message=message, detail=detail or {}), status)
    title = HTTPStatus(400 if status == 422 else status).phrase.capitalize()
    context = {"status": status, "title": title, "message": message, "offer": (detail or {}).get("offer")}
    page = render_template("error.html", back=referring_page(), **context)
    return make_response(page, status)
