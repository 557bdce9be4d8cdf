"""Refuse, for all routes at once, the values that a database or an encoder cannot take."""

import re
from typing import Any

from flask import Flask, request

from lexdb.db.portable import MAX_INTEGER
from lexdb.errors import InputError, NotFoundError

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def install(app: Flask) -> None:
    app.before_request(_check_request)


def _check_request() -> None:
    if not request.endpoint:
        return
    if "\0" in request.path:
        raise NotFoundError("Nothing is at this address.")
    for values in (request.args, request.form):
        _check(dict(values.lists()))
    try:
        _check(request.get_json(silent=True))
    except RecursionError as error:
        raise InputError("The JSON is nested too deeply.") from error


def _check(value: Any, field: str = "The request") -> None:
    if isinstance(value, dict):
        for name, inner in value.items():
            _check(name)
            _check(inner, name)
    elif isinstance(value, list):
        for inner in value:
            _check(inner, field)
    elif isinstance(value, str) and (found := _NOT_TEXT.search(value)):
        raise InputError(f"{field}: U+{ord(found[0]):04X} at offset {found.start()} is not text. Remove it.")
    elif isinstance(value, int) and abs(value) > MAX_INTEGER:
        raise InputError(f"{field}: A whole number may be at most {MAX_INTEGER:,}.")
