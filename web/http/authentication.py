"""The one place that finds out who is asking, and lets them in or refuses them."""

from collections.abc import Iterable
from urllib.parse import quote

import regex
from apiflask import HTTPError
from flask import Flask, Response, abort, current_app, g, redirect, request, session, url_for
from flask.sessions import SecureCookieSessionInterface
from flask.typing import ResponseReturnValue

from lexdb.services.accounts import logins
from lexdb.services.accounts.api_tokens import account_of_token
from lexdb.services.accounts.credentials import digest, secret_key
from lexdb.services.accounts.roles import Account
from lexdb.services.accounts.users import has_accounts
from lexdb.settings import Settings
from lexdb.web.http.access import has_role, needed_role, needs
from lexdb.web.http.context import is_api_request, is_fragment_request, workspace
from lexdb.web.http.exposure import client_address, is_https, is_own_request, is_shared

_MAX_VISITOR_BYTES = 64_000
# Browsers read a backslash as a slash, and skip tabs and line ends, so //host has many spellings.
_LOCAL_PATH = regex.compile(r"/(?!/)[^\\\p{C}\s]*")


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        # Remembered, because some proxies let it show only on a POST.
        return is_https() or bool(session.get("https"))


def install(app: Flask, settings: Settings, hosts: Iterable[str]) -> None:
    app.secret_key = key = secret_key(settings)
    app.session_interface = _Cookies()
    app.config.update(
        NEEDS_LOGIN=is_shared(settings, hosts),
        PERMANENT_SESSION_LIFETIME=logins.LOGIN_SECONDS,
        # Servers on different ports of one host share their cookies.
        SESSION_COOKIE_NAME=f"lexdb-{digest(key)[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
    )
    needs(None)(app.view_functions["static"])
    app.before_request(_admit)
    app.after_request(_forbid_caching)


def log_in(name: str, password: str) -> None:
    secret = logins.log_in(workspace(), name, password, client_address())
    log_out()
    session.permanent = True
    session.update(login=secret, https=is_https())


def log_out() -> None:
    if secret := session.get("login"):
        logins.log_out(workspace(), secret)
    session.clear()


def local_url(target: str | None) -> str:
    """`target` if it is a path on this server, and otherwise the home page."""
    return target if target and _LOCAL_PATH.fullmatch(target) else url_for("home.index")


def _admit() -> ResponseReturnValue | None:
    role = needed_role(current_app.view_functions.get(request.endpoint or ""), request.method)
    if role is None:
        request.max_content_length = _MAX_VISITOR_BYTES
    if request.endpoint in ("static", "health.check"):  # these answer while the database is down
        return None
    if has_accounts(workspace()):
        g.account = _sender()
    else:
        g.is_open = not current_app.config["NEEDS_LOGIN"] and is_own_request()
    if role is None or has_role(role):
        return None
    if account := g.get("account"):
        abort(403, f"This needs the {role} role, and yours is {account.role}. Ask an admin.")
    return _ask_for_login()


def _sender() -> Account | None:
    if (header := request.authorization) and header.type == "bearer":
        return account_of_token(workspace(), header.token or "")
    secret = session.get("login")
    return logins.account_of_login(workspace(), secret) if secret else None


def _ask_for_login() -> ResponseReturnValue:
    if is_fragment_request():
        message = "You are not logged in. Reload the page to log in."
    elif not is_api_request():
        # A form cannot be sent again by a redirect, so only a page is returned to.
        path = quote(request.script_root + request.path) + "?" + quote(request.query_string, safe="%&=+")
        target = path.removesuffix("?") if request.method == "GET" else None
        return redirect(url_for("login.log_in", next=target if target != "/" else None), 303)
    elif not has_accounts(workspace()):
        message = "This server needs a token, and has no account yet. Add one with `lexdb user add NAME`."
    elif request.authorization:
        message = "The token is wrong or was revoked. Send a valid one as Authorization: Bearer TOKEN."
    else:
        message = "Send a token as Authorization: Bearer TOKEN. Make one on your account page."
    raise HTTPError(401, message, headers={"WWW-Authenticate": "Bearer"})


def _forbid_caching(response: Response) -> Response:
    # Or the next person at the computer could go back to a page after the logout.
    if request.endpoint != "static" and not g.get("is_open"):
        response.headers["Cache-Control"] = "no-store"
    return response
