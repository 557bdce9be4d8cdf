"""A form that is sent twice acts once, and both sendings lead to the same page."""

import hashlib
import re
import secrets
import threading
from collections import OrderedDict
from dataclasses import dataclass, field

from flask import Flask, Response, current_app, g, redirect, request, session
from flask.typing import ResponseReturnValue
from jinja2.ext import Extension

from lexdb.web.http.access import author, has_role

_FIELD = "once"
_REMEMBERED = 2000
_POSTING_FORM = re.compile(r"""<form\b(?=[^>]*\bmethod="post")(?:\{\{.*?\}\}|\{%.*?%\}|[^>])*>""", re.DOTALL)


@dataclass
class _Sending:
    turn: threading.Lock = field(default_factory=threading.Lock)
    location: str | None = None  # where it led, if it has succeeded
    messages: list[tuple[str, str]] = field(default_factory=list)


class _MarkedForms(Extension):
    """Gives every form that posts a field which tells this showing of it from any other."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        mark = f'<input type="hidden" name="{_FIELD}" value="{{{{ form_mark() }}}}">'
        return _POSTING_FORM.sub(lambda tag: tag[0] + mark, source)


def install(app: Flask) -> None:
    app.jinja_env.add_extension(_MarkedForms)
    app.jinja_env.globals["form_mark"] = lambda: secrets.token_hex(8) if has_role("reader") else ""
    app.extensions["sendings"] = OrderedDict(), threading.Lock()
    app.before_request(_repeat_answer)
    app.after_request(_remember_answer)
    app.teardown_request(_end_turn)


def _repeat_answer() -> ResponseReturnValue | None:
    # A visitor's form logs them in, which a repeated answer would not.
    if request.method != "POST" or not request.form.get(_FIELD) or not has_role("reader"):
        return None
    sending = _sending(_fingerprint())
    sending.turn.acquire()
    g.sending = sending
    if sending.location is None:
        return None
    # A browser drops the first answer of a double click, and its messages with it.
    session["_flashes"] = sending.messages
    return redirect(sending.location, 303)


def _remember_answer(response: Response) -> Response:
    if (sending := g.get("sending")) and response.status_code == 303:
        sending.location, sending.messages = response.location, list(session.get("_flashes", ()))
    return response


def _end_turn(_error: BaseException | None) -> None:
    if sending := g.pop("sending", None):
        sending.turn.release()


def _fingerprint() -> bytes:
    """A form that is changed and sent again is another action."""
    digest = hashlib.sha256(repr((author(), request.full_path, list(request.form.lists()))).encode())
    for _, file in request.files.items(multi=True):
        digest.update(repr((file.filename, file.stream.seek(0, 2))).encode())
        file.stream.seek(0)
    return digest.digest()


def _sending(fingerprint: bytes) -> _Sending:
    sendings, lock = current_app.extensions["sendings"]
    with lock:
        sending: _Sending = sendings.setdefault(fingerprint, _Sending())
        if len(sendings) > _REMEMBERED:
            sendings.popitem(last=False)
    return sending
