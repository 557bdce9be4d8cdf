"""Whether anyone but this machine's own users can reach the server."""

from collections.abc import Iterable
from ipaddress import ip_address

from flask import request

from lexdb.settings import Settings
from lexdb.web.http.guards import host_name, named_hosts

_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP")


def is_shared(settings: Settings, hosts: Iterable[str]) -> bool:
    """Whether it is set up for others: it listens on, or answers to, more than loopback."""
    names = map(host_name, named_hosts(settings, hosts))
    return bool(settings.url) or not all(name == "localhost" or _is_loopback(name) for name in names)


def is_local_request() -> bool:
    """Catches what the settings cannot show: a proxy here, or the address of another WSGI server."""
    # A bare nginx `proxy_pass` adds no header, but speaks HTTP/1.0, as no browser or HTTP library does.
    is_relayed = request.environ.get("SERVER_PROTOCOL") == "HTTP/1.0" or any(
        name in request.headers for name in _PROXY_HEADERS
    )
    return not is_relayed and _is_loopback(request.remote_addr or "")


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
        address = ip_address(text)
    except ValueError:
        return False
    return bool((getattr(address, "ipv4_mapped", None) or address).is_loopback)
