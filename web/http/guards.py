"""Keep other web sites from reading or changing a lexdb that the user's browser can reach."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from flask import Flask, Response, abort, jsonify, request

from lexdb.settings import Settings
from lexdb.web.http.access import READING_METHODS

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def install(app: Flask, settings: Settings, hosts: Iterable[str]) -> None:
    trusted = {host_name(host) for host in (*_LOOPBACK, *named_hosts(settings, hosts))} - {""}

    # Flask's TRUSTED_HOSTS cannot hold an IPv6 address.
    @app.before_request
    def refuse_foreign_host() -> tuple[Response, int] | None:
        if host_name(request.host) in trusted:
            return None
        message = (
            "This server does not answer to that host name. If it should, add it to LEXDB_TRUSTED_HOSTS."
        )
        return jsonify(message=message, detail={}), 400

    app.before_request(_refuse_cross_site_write)
    app.after_request(_add_headers)


def named_hosts(settings: Settings, hosts: Iterable[str]) -> list[str]:
    in_url = [settings.url.partition("://")[2]] if settings.url else []
    return [*hosts, *settings.trusted_hosts, *in_url]


def host_name(host: str) -> str:
    """The name or address alone, in lower case; empty if it is malformed."""
    is_bare_ipv6 = host.count(":") > 1 and "[" not in host
    try:
        return urlsplit(f"//[{host}]" if is_bare_ipv6 else f"//{host}").hostname or ""
    except ValueError:
        return ""


def _refuse_cross_site_write() -> None:
    if request.method not in READING_METHODS and _is_cross_site():
        abort(403, "Another site may not write here. Use lexdb's own pages, or call the API from a script.")


def _is_cross_site() -> bool:
    # Browsers set these headers and pages cannot forge them. Scripts send neither, and so need no CSRF token.
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("Origin")
    return origin is not None and origin.partition("://")[2].lower() != request.host.lower()


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
