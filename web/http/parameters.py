"""Refuse a parameter that a route does not know, or one that is given twice, so that none is ignored."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from apiflask import HTTPError, Schema, fields
from flask import Flask, current_app, g, request, url_for
from werkzeug.datastructures import CombinedMultiDict, MultiDict

from lexdb.web.http.access import View
from lexdb.web.http.context import is_api_request

Kinds = Mapping[str, type]

_TWICE = "Given more than once. Give one value."


def takes(**kinds: type) -> Callable[[View], View]:
    """Name a page's query parameters. Each is `str`, `int` or, if it may be repeated, `list`."""

    def mark(view: View) -> View:
        view.__dict__["query_kinds"] = kinds
        return view

    return mark


def install(app: Flask) -> None:
    app.before_request(_check_request)


def _check_request() -> None:
    if request.endpoint in (None, "static", "health.check") or request.method == "OPTIONS":
        return
    view = current_app.view_functions[request.endpoint or ""]
    found = _api_faults(view) if is_api_request() else {"query": _page_faults(view)}
    if detail := {place: faults for place, faults in found.items() if faults}:
        raise HTTPError(422, detail=detail)


def _page_faults(view: Any) -> dict[str, list[str]]:
    faults = dict(_faults(request.args, getattr(view, "query_kinds", {})))
    if faults and request.method == "GET":
        sound: dict[str, Any] = {name: values for name, values in request.args.lists() if name not in faults}
        g.mended_url = url_for(request.endpoint or "", **{**sound, **(request.view_args or {})})
    return faults


def _api_faults(view: Any) -> dict[str, dict[str, list[str]]]:
    """APIFlask keeps a route's schemas on its view. It refuses unknown fields only in JSON."""
    declared = getattr(view, "_spec", {})
    query = [schema for schema, place in declared.get("args") or () if place == "query"]
    body = [declared["body"]] if "body" in declared else []
    takes_files = declared.get("content_type") == "multipart/form-data"
    parts: MultiDict[str, Any] = CombinedMultiDict([request.form, request.files])
    found = {"query": dict(_faults(request.args, _kinds(query)))}
    if body and not takes_files and parts:
        raise HTTPError(415, "This route takes JSON, with the header Content-Type: application/json.")
    found["files"] = dict(_faults(parts, _kinds(body)))
    if isinstance(sent := request.get_json(silent=True), dict):
        found["json"] = {name: [_TWICE] for name in _repeated_keys()}
        if not body or takes_files:
            found["json"] |= {name: ["Unknown field. This route takes no JSON."] for name in sent}
    return found


def _kinds(schemas: Iterable[Schema]) -> Kinds:
    return {
        field.data_key or name: list if isinstance(field, fields.List) else str
        for schema in schemas
        for name, field in schema.load_fields.items()
    }


def _faults(given: MultiDict[str, Any], kinds: Kinds) -> Iterator[tuple[str, list[str]]]:
    for name, values in given.lists():
        if not name:  # Werkzeug gives None for a part of a body that has no name
            yield "", ["A parameter has no name."]
        elif name not in kinds:
            near = get_close_matches(name[:100], kinds, 1)
            yield name, ["Unknown parameter." + "".join(f" Did you mean {each}?" for each in near)]
        elif len(values) > 1 and kinds[name] is not list:
            yield name, [_TWICE]
        elif kinds[name] is int and values[0] and given.get(name, type=int) is None:
            yield name, ["Not a whole number."]


def _repeated_keys() -> list[str]:
    repeated: list[str] = []

    def note(pairs: list[tuple[str, Any]]) -> None:
        repeated.extend(name for name, count in Counter(name for name, _ in pairs).items() if count > 1)

    json.loads(request.get_data(), object_pairs_hook=note)
    return repeated
