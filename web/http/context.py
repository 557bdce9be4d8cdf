"""What a view needs to know about the request that it serves."""

from typing import cast
from urllib.parse import unquote, urlsplit

from flask import current_app, request

from lexdb.services.workspace import Workspace

API_PREFIX = "/api/v1"


def workspace() -> Workspace:
    return cast(Workspace, current_app.extensions["lexdb"])


def is_api_request() -> bool:
    return request.path.startswith("/api/") or request.path == "/healthz"


def is_fragment_request() -> bool:
    """Whether a page's script is asking, and will put the reply inside the page."""
    return "X-Fragment" in request.headers


def referring_page() -> str | None:
    """The page of this site that sent the request, if it is one that can be opened again."""
    try:
        source = urlsplit(request.referrer or "")
    except ValueError:
        return None
    path = unquote(source.path).removeprefix(request.script_root)
    is_page = source.netloc == request.host and current_app.url_map.bind("").test(path, "GET")
    return f"{source.path}?{source.query}".rstrip("?") if is_page and not path.startswith("//") else None
