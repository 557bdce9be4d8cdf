"""The parts of the OpenAPI description that follow from rules which all routes share."""

import re
from functools import partial
from typing import Any

from apiflask import APIFlask

from lexdb.web.http.access import needed_role

ERRORS = {
    "400": "An unusable value, or a host name that the server does not answer to",
    "401": "The server needs a token, and no valid one came",
    "403": "The account's role is too low, or another web site sent the write",
    "404": "Nothing has that name or id",
    "409": "The wrong moment, such as an export before the document is tagged",
    "413": "Past a limit",
    "415": "A body that is labelled neither JSON nor multipart",
    "422": "A missing, unknown, repeated or mistyped field; `detail` lists the faults",
    "503": "Set-up has not finished, or the database is down",
    "507": "The server's disk is full",
}
_ERROR_BODY = {"application/json": {"schema": {"$ref": "#/components/schemas/HTTPError"}}}
_ERROR_SCHEMA = {
    "type": "object",
    "required": ["message"],
    "properties": {
        "message": {"type": "string", "description": "The cause and the remedy"},
        "detail": {"type": "object"},
    },
}


def install(app: APIFlask) -> None:
    app.config.update(
        DESCRIPTION="Tag text with word senses, manage documents and jobs, and look up the lexicon.",
        AUTO_OPERATION_ID=True,
        AUTO_SERVERS=False,
        HTTP_ERROR_SCHEMA=_ERROR_SCHEMA,
    )
    app.spec_processor(partial(_complete, app))


def _complete(app: APIFlask, spec: Any) -> Any:
    spec["components"]["securitySchemes"] = {
        "token": {
            "type": "http",
            "scheme": "bearer",
            "description": "From the account page or `lexdb user token`. An open server needs none.",
        },
        "login": {
            "type": "apiKey",
            "in": "cookie",
            "name": app.config["SESSION_COOKIE_NAME"],
            "description": "Set in a browser by the login page.",
        },
    }
    spec["tags"] = list({tag["name"]: tag for tag in spec["tags"]}.values())  # blueprints may share one
    for rule in app.url_map.iter_rules():
        operations = spec["paths"].get(re.sub(r"<(?:[^:>]+:)?(\w+)>", r"{\1}", rule.rule), {})
        for method in rule.methods or ():
            if operation := operations.get(method.lower()):
                _describe(operation, needed_role(app.view_functions[rule.endpoint], method))
    return spec


def _describe(operation: dict[str, Any], role: str | None) -> None:
    statuses = {"400", "503"}
    operation["security"] = [{"token": []}, {"login": []}] if role else []
    if role:
        operation["x-role"] = role
        statuses |= {"401", "403"}
    if "requestBody" in operation:
        statuses |= {"413", "415", "507"}
    replies = operation["responses"]
    for status in statuses | (replies.keys() & {"404", "413", "415"}):
        replies[status] = {"description": ERRORS[status], "content": _ERROR_BODY}
    operation["responses"] = dict(sorted(replies.items()))
