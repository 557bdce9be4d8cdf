"""The health check, and what other routes answer until the resources that they need are loaded."""

from functools import partial

from apiflask import APIBlueprint, Schema, fields
from flask import Flask, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import NotReadyError
from lexdb.services.install.setup import failed_loads, is_ready, setup_status
from lexdb.services.resources.catalogue import LANGUAGE_PART
from lexdb.services.workspace import Workspace
from lexdb.web.http.access import needs
from lexdb.web.http.context import is_api_request, is_fragment_request, workspace

_health = APIBlueprint("health", __name__)
_LOADING = "lexdb is still loading its resources. Try again when /healthz answers 200."
_ALWAYS_OPEN = {None, "static", "openapi.spec", "health.check", "home.index", "login.log_in", "login.log_out"}


class Health(Schema):
    state = fields.Constant("ready")


def install(app: Flask) -> None:
    app.register_blueprint(_health)
    app.before_request(_wait_for_setup)
    app.extensions["lexdb"].supply = partial(_refuse_to_load, app, app.extensions["lexdb"])


@_health.get("/healthz")
@needs(None)
@_health.output(Health, description="Ready to tag")
@_health.doc(responses={503: "Not ready; the message says why"})
def check() -> dict[str, str]:
    """Say whether the server is ready to tag"""
    if not is_ready(workspace()):
        raise _not_ready()
    if current_app.config.get("STARTING"):  # scripts that wait for this go on to use every resource
        raise NotReadyError(_LOADING)
    return {}


def has_been_ready() -> bool:
    """Remembered once true, to spare every request the queries; a later outage then reports its own cause."""
    config = current_app.config
    config["READY"] = config.get("READY") or is_ready(workspace())
    return bool(config["READY"])


def _wait_for_setup() -> ResponseReturnValue | None:
    if request.endpoint in _ALWAYS_OPEN or has_been_ready():
        return None
    if request.method != "GET" or is_api_request() or is_fragment_request():
        raise _not_ready()
    return redirect(url_for("home.index"))


def _not_ready() -> NotReadyError:
    status = setup_status(workspace())
    if status.state == "failed":
        return NotReadyError(f"Set-up failed. {status.error}")
    if status.state == "waiting":
        return NotReadyError("lexdb is not set up, or its database is down. Check it, and run `lexdb setup`.")
    return NotReadyError(_LOADING)


def _refuse_to_load(app: Flask, space: Workspace, name: str) -> None:
    """A load takes too long for a request to wait."""
    if name.startswith(LANGUAGE_PART):  # the refusal that follows carries the offer to load it
        return
    if failure := failed_loads(space).get(name):
        raise NotReadyError(f"This needs a resource that could not be loaded. {failure[1]}")
    if app.config.get("STARTING"):
        raise NotReadyError(f"This needs the resource {name}, which is still loading. Try again in a minute.")
    raise NotReadyError(f"This needs the resource {name}, which is not loaded. Run `lexdb setup`.")
