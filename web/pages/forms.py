"""Reading a form, and showing it again with what was wrong."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any
from urllib.parse import unquote, urlsplit

from flask import Flask, Response, current_app, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import InputError, LexdbError
from lexdb.web.http.access import has_role, needed_role
from lexdb.web.http.authentication import local_url
from lexdb.web.http.context import is_fragment_request, referring_page
from lexdb.web.http.errors import status_and_headers
from lexdb.web.http.language_offer import offer_for
from lexdb.web.http.wording import in_page_terms
from lexdb.web.pages.refilling import refilled

View = Callable[..., ResponseReturnValue]


def install(app: Flask) -> None:
    app.after_request(_say_if_logged_out)


def on_failure(page: Callable[[], str]) -> Callable[[View], View]:
    """If the view refuses what was sent, answer with `page`: its form filled in, and the reason in it."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(**arguments: Any) -> ResponseReturnValue:
            try:
                return view(**arguments)
            except LexdbError as error:
                if is_fragment_request():
                    raise
                address = referring_page() if request.method == "POST" else None
                shown = refilled(page(), in_page_terms(error), error.field, address, offer_for(error))
                return shown, *status_and_headers(error)

        return guarded

    return decorate


@contextmanager
def at_field(name: str) -> Iterator[None]:
    """Blame a field for whatever the block refuses."""
    try:
        yield
    except LexdbError as error:
        error.field = error.field or name
        raise


def done(message: str, url: str) -> ResponseReturnValue:
    """End an action: go to a page, which says what was done."""
    flash(message)
    return redirect(url, 303)


def refused(error: LexdbError, url: str) -> ResponseReturnValue:
    """For an action that has no form to return to: go to a page, which says what was wrong."""
    flash(in_page_terms(error), "bad")
    return redirect(url, 303)


def page_of_view(endpoint: str, **values: Any) -> str:
    """Another area's page, as a GET would render it. For `on_failure`, where the form stands on that page."""
    address = urlsplit(url_for(endpoint, **values))
    path = unquote(address.path, "latin-1").removeprefix(request.script_root)
    asking = {
        "REQUEST_METHOD": "GET",
        "PATH_INFO": path,
        "QUERY_STRING": address.query,
        "CONTENT_LENGTH": "0",
    }
    with current_app.request_context(request.environ | asking):
        return str(current_app.view_functions[endpoint](**request.view_args or {}))


def _say_if_logged_out(response: Response) -> Response:
    role = needed_role(current_app.view_functions.get(request.endpoint or ""), request.method)
    if request.method == "POST" and response.status_code == 303 and role and not has_role(role):
        flash("You were logged out, so nothing was saved. Log in, and send it again.", "bad")
        response.location = url_for("login.log_in", next=referring_page())
    return response


def field(name: str) -> str:
    return request.form.get(name, "")


def way_back(default: str) -> str:
    """The page of this site that the form came from, if it says."""
    return local_url(field("back") or default)


def new_password() -> str:
    if field("new_password") != field("repeated_password"):
        raise InputError("The two passwords differ. Type them again.", "new_password")
    return field("new_password")
