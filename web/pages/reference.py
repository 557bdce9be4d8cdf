"""The OpenAPI description as a page. Swagger UI and ReDoc need inline styles, which the policy forbids."""

import re
from collections import defaultdict
from typing import Any, cast

from apiflask import APIFlask
from flask import Blueprint, current_app, render_template

from lexdb.web.api.openapi import ERRORS
from lexdb.web.http.context import workspace

blueprint = Blueprint("reference", __name__)


@blueprint.get("/docs")
def index() -> str:
    app = cast(APIFlask, current_app)
    spec: Any = workspace().keep("openapi", app.secret_key, lambda: app.spec)
    areas = defaultdict(list)
    for path, operations in spec["paths"].items():
        for method, operation in operations.items():
            areas[operation["tags"][0]].append({"path": path, "method": method.upper(), **operation})
    return render_template(
        "reference/index.html",
        description=spec["info"]["description"],
        areas=dict(sorted(areas.items())),
        schemas=spec["components"]["schemas"],
        errors=ERRORS,
    )


@blueprint.app_template_filter()
def code_spans(text: str) -> list[tuple[str, str]]:
    """Pairs of plain text and the `code` that follows it."""
    return re.findall(r"([^`]*)(?:`([^`]*)`)?", text)
