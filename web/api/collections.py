"""Named collections of documents."""

from typing import Any

from apiflask import APIBlueprint, Schema, fields
from flask import Response

from lexdb.services import paging
from lexdb.services.documents import collections
from lexdb.services.documents.export import export_collection
from lexdb.services.documents.stored import delete_collection
from lexdb.services.ingest.tag_jobs import retag_collection
from lexdb.web.api.routes import reading
from lexdb.web.api.schemas import EXPORT_TYPES, FormatChoice, MethodChoice, Page, Paging, Queued, file_replies
from lexdb.web.http.context import workspace
from lexdb.web.http.downloads import attachment

blueprint = APIBlueprint("collections_api", __name__, tag="Collections")


class Collection(Schema):
    name = fields.String(required=True)
    language = fields.String(required=True)
    read_only = fields.Boolean(required=True, metadata={"description": "A loaded corpus"})
    documents = fields.Integer(required=True)
    created_at = fields.Float(required=True)


class CollectionReply(Collection):
    states = fields.Dict(
        fields.String(), fields.Integer(), required=True, metadata={"description": "Documents by state"}
    )
    methods = fields.Dict(
        fields.String(), fields.Integer(), required=True, metadata={"description": "Documents by method"}
    )
    tags = fields.Integer(required=True)


class CollectionPage(Page):
    collections = fields.List(fields.Nested(Collection), required=True, attribute="items")


@reading(blueprint, "/collections", Paging, CollectionPage)
def index(query: dict[str, Any]) -> paging.Page[collections.Collection]:
    """List collections, newest first"""
    return collections.list_collections(workspace(), **query)


@blueprint.get("/collections/<text:name>")
@blueprint.output(CollectionReply)
@blueprint.doc(responses=[400])
def show(name: str) -> dict[str, Any]:
    """Describe a collection"""
    collection = collections.get_collection(workspace(), name)
    return vars(collection) | vars(collections.get_contents(workspace(), collection))


@blueprint.delete("/collections/<text:name>")
@blueprint.output({}, 204, description="Deleted")
@blueprint.doc(responses=[400, 409])
def delete(name: str) -> str:
    """Delete a collection, with its documents and their tags"""
    delete_collection(workspace(), name)
    return ""


@blueprint.post("/collections/<text:name>/retag")
@blueprint.input(MethodChoice, arg_name="body")
@blueprint.output(Queued, 202, description="Queued")
@blueprint.doc(responses=[400, 409])
def retag(name: str, body: dict[str, Any]) -> dict[str, Any]:
    """Tag every document again; each keeps its tags until its new ones are complete"""
    job = retag_collection(workspace(), name, method=body.get("method"), options=body.get("options"))
    return {"job": job}


@blueprint.get("/collections/<text:name>/export")
@blueprint.input(FormatChoice, location="query", arg_name="query")
@blueprint.doc(responses=file_replies(*EXPORT_TYPES))
def export(name: str, query: dict[str, Any]) -> Response:
    """Export a collection's tags

    The header X-Untagged-Documents counts the documents left out because they have no tags yet.
    """
    file = export_collection(workspace(), name, **query)
    response = attachment(file.pieces, file.filename, file.media_type)
    response.headers["X-Untagged-Documents"] = str(file.untagged)
    return response
