"""What a view needs to know about the request that it serves."""

from typing import cast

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
