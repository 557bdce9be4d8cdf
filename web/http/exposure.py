"""Whether anyone but the user who started it can reach the server."""

from collections.abc import Iterable
from functools import lru_cache
from ipaddress import ip_address

from flask import request

from lexdb.settings import Settings
from lexdb.web.http.guards import host_name, named_hosts
from lexdb.web.http.peers import is_own_program, plain_address

_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP")


def is_shared(settings: Settings, hosts: Iterable[str]) -> bool:
    """Whether it is set up for others: it listens on, or answers to, more than loopback."""
    names = map(host_name, named_hosts(settings, hosts))
    return bool(settings.url) or not all(name == "localhost" or _is_loopback(name) for name in names)


def is_own_request() -> bool:
    """Catches what the settings cannot show: another user here, a proxy, or another WSGI server's address."""
    environ, address = request.environ, request.remote_addr or ""
    # Many a proxy that adds no header speaks HTTP/1.0, as no browser or HTTP library does.
    is_relayed = environ.get("SERVER_PROTOCOL") == "HTTP/1.0" or any(
        name in request.headers for name in _PROXY_HEADERS
    )
    if is_relayed or not _is_loopback(address):
        return False
    if "REMOTE_PORT" not in environ:  # a call from within this process, as by Flask's test client
        return True
    connection = environ.get("waitress.client_disconnected") or object()
    return _is_own_connection(connection, address, int(environ["REMOTE_PORT"]), int(environ["SERVER_PORT"]))


@lru_cache(maxsize=256)
def _is_own_connection(_connection: object, address: str, port: int, server_port: int) -> bool:
    """Remembered for the connection itself, as another user may have its port next."""
    return is_own_program(address, port, server_port)


def client_address() -> str:
    """Only a proxy on this machine is believed, and only for the entry that it added itself."""
    peer = request.remote_addr or ""
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    try:
        return str(ip_address(forwarded.partition("%")[0])) if _is_loopback(peer) else peer
    except ValueError:
        return peer


def is_https() -> bool:
    """Whether the browser's end of the connection is encrypted, even if a proxy's end is not."""
    return (
        request.is_secure
        or request.headers.get("X-Forwarded-Proto") == "https"
        or request.headers.get("Origin", "").startswith("https:")
    )


def _is_loopback(text: str) -> bool:
    try:
        return plain_address(text).is_loopback
    except ValueError:
        return False
