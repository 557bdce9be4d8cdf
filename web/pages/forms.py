"""Reading a form, and showing it again with what was wrong."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import g, request
from flask.typing import ResponseReturnValue

from lexdb.errors import ConflictError, InputError
from lexdb.services.accounts.logins import ThrottledError
from lexdb.web.http.authentication import local_url
from lexdb.web.http.errors import status_and_headers

View = Callable[..., ResponseReturnValue]


def on_failure(page: Callable[[], str]) -> Callable[[View], View]:
    """If the view refuses what was typed, answer with `page`, which finds the reason in `g.form_error`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(**arguments: Any) -> ResponseReturnValue:
            try:
                return view(**arguments)
            except (ConflictError, InputError, ThrottledError) as error:
                g.form_error = str(error)
                return page(), *status_and_headers(error)

        return guarded

    return decorate


def field(name: str) -> str:
    return request.form.get(name, "")


def way_back(default: str) -> str:
    """The page of this site that the form came from, if it says."""
    return local_url(field("back") or default)


def new_password() -> str:
    if field("new_password") != field("repeated_password"):
        raise InputError("The two passwords differ. Type them again.")
    return field("new_password")
