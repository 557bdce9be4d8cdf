"""The concordance, and the views that count its hits."""

from collections.abc import Callable, Mapping
from typing import Any

from apiflask import APIBlueprint, Schema, fields, validators
from flask import Response

from lexdb.services.paging import MAX_PAGE_SIZE
from lexdb.services.search import concordance
from lexdb.services.search.query import CONDITIONS, Condition, Query
from lexdb.services.search.reports import MEDIA_TYPES, download_of
from lexdb.services.search.views import VIEWS
from lexdb.web.api import search_schemas as replies
from lexdb.web.api.routes import View, reading
from lexdb.web.api.schemas import Paging, field_of, file_replies
from lexdb.web.http.context import workspace
from lexdb.web.http.downloads import attachment

blueprint = APIBlueprint("search_api", __name__, tag="Search")


def _request(name: str, options: Mapping[str, Condition], **more: Any) -> Any:
    asked = {name: _condition(each) for name, each in (CONDITIONS | dict(options)).items()}
    return Schema.from_dict(asked | more, name=name)


def _condition(condition: Condition) -> fields.Field[Any]:
    checks: list[Any] = [validators.OneOf(condition.choices)] if condition.choices else []
    if condition.limits:
        checks.append(validators.Range(*condition.limits))
    kind = [condition.kind] if condition.repeatable else condition.kind
    return field_of(kind, condition.help, validate=checks)


def _paging(**changed: Any) -> dict[str, Any]:
    return {**Paging().fields, **changed}


def _download_route(
    path: str, name: str, options: Mapping[str, Condition], formats: tuple[str, ...]
) -> Callable[[View], View]:
    def register(view: View) -> View:
        format = fields.String(load_default="jsonl", validate=validators.OneOf(formats))
        answers: dict[Any, Any] = file_replies(*(MEDIA_TYPES[each] for each in formats)) | {404: {}, 413: {}}
        view = blueprint.doc(responses=answers)(view)
        view = blueprint.input(_request(name, options, format=format), location="query", arg_name="query")(
            view
        )
        return blueprint.get(f"{path}/export")(view)

    return register


def _take_query(arguments: dict[str, Any]) -> Query:
    """It leaves the options, but for any that is empty."""
    for name in [name for name, value in arguments.items() if value == ""]:
        del arguments[name]
    return Query(**{name: arguments.pop(name) for name in arguments.keys() & CONDITIONS.keys()})


_CURSOR = fields.String(metadata={"description": "The `next` of the page before"})


@reading(
    blueprint,
    "/search",
    _request("SearchRequest", concordance.LINE_OPTIONS, **_paging(cursor=_CURSOR)),
    replies.Concordance,
)
def search(query: dict[str, Any]) -> dict[str, Any]:
    """Find words by meaning, phrase or pattern, with their context"""
    found = concordance.search(workspace(), _take_query(query), **query)
    return vars(found) | {"hits": [hit.as_json() for hit in found.hits]}


@_download_route("/search", "DownloadRequest", concordance.LINE_OPTIONS, concordance.DOWNLOAD_FORMATS)
def export(query: dict[str, Any]) -> Response:
    """Download all the hits of a search"""
    file = concordance.download(workspace(), _take_query(query), **query)
    return attachment(file.pieces, file.filename, file.media_type)


def _add_view(name: str, path: str, reply: type[Schema], summary: str, **paging: Any) -> None:
    view = VIEWS[name]

    def page(query: dict[str, Any]) -> dict[str, Any]:
        return view.get(workspace(), _take_query(query), **query).as_json()

    def whole(query: dict[str, Any]) -> Response:
        format = query.pop("format")
        report = view.get(workspace(), _take_query(query), limit=None, **query)
        file = download_of(name, format, report.written(format))
        return attachment(file.pieces, file.filename, file.media_type)

    page.__name__, page.__doc__ = name, summary
    whole.__name__, whole.__doc__ = f"export_{name}", f"Download every row of `{path}`"
    reading(blueprint, path, _request(f"{name.title()}Request", view.options, **_paging(**paging)), reply)(
        page
    )
    _download_route(path, f"{name.title()}Download", view.options, view.formats)(whole)


_add_view("documents", "/search/documents", replies.Ranking, "Rank documents by their hits")
_add_view(
    "profile",
    "/profile",
    replies.Profile,
    "Count senses, supersenses, themes or fields, or find the key ones",
)
_add_view(
    "frequencies",
    "/frequencies",
    replies.Frequencies,
    "Count a search's hits for each value of a field",
    limit=fields.Integer(load_default=MAX_PAGE_SIZE, validate=validators.Range(1, MAX_PAGE_SIZE)),
)
_add_view("trends", "/trends", replies.Trends, "List the senses that rise or fall most along a field")
_add_view("collocates", "/collocates", replies.Collocates, "List what stands near a search's hits")
