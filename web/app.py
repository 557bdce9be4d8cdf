"""The application factory."""

import importlib
import pkgutil
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from types import ModuleType

from apiflask import APIFlask

from lexdb.services.workspace import Workspace
from lexdb.web import api, pages
from lexdb.web.api import openapi
from lexdb.web.http import authentication, errors, guards, limits, once, parameters, readiness, values
from lexdb.web.http.context import API_PREFIX
from lexdb.web.http.converters import IdConverter, TextConverter
from lexdb.web.http.uploads import SpoolingRequest
from lexdb.web.pages import forms, templating
from lexdb.workers.wake import wake_after_commits


def create_app(workspace: Workspace, hosts: Sequence[str] = ()) -> APIFlask:
    """Build the UI and API. `hosts` are names to answer to, besides loopback and those in the settings."""
    app = APIFlask(
        __name__,
        title="lexdb",
        version=version("lexdb"),
        spec_path=f"{API_PREFIX}/openapi.json",
        docs_path=None,  # APIFlask's own page needs a CDN; pages/reference.py takes its place
    )
    app.extensions["lexdb"] = workspace
    wake_after_commits(workspace)
    app.request_class = SpoolingRequest
    app.url_map.converters.update(int=IdConverter, text=TextConverter)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    # Each adds checks that run before every view, in this order.
    guards.install(app, workspace.settings, hosts)
    limits.install(app)
    authentication.install(app, workspace.settings, hosts)
    errors.install(app)
    readiness.install(app)
    values.install(app)
    parameters.install(app)
    once.install(app)
    forms.install(app)
    openapi.install(app)

    for module in _areas(api):
        app.register_blueprint(module.blueprint, url_prefix=module.blueprint.url_prefix or API_PREFIX)
    page_areas = list(_areas(pages))
    for module in page_areas:
        app.register_blueprint(module.blueprint)
    templating.install(app, [module.header_link for module in page_areas if hasattr(module, "header_link")])
    return app


def _areas(package: ModuleType) -> Iterator[ModuleType]:
    for found in pkgutil.iter_modules(package.__path__):
        module = importlib.import_module(f"{package.__name__}.{found.name}")
        if hasattr(module, "blueprint"):
            yield module
