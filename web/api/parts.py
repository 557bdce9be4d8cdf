"""Metadata: the values that pick parts of a collection, and editing them."""

from typing import Any

from apiflask import APIBlueprint, EmptySchema, Schema, fields, validators
from flask import Response

from lexdb.services.documents.metadata import DATE_ORDERS
from lexdb.services.search.metadata_lists import MOST_LISTED, answer_date_order, edit_metadata, get_parts
from lexdb.services.search.query import Query
from lexdb.services.search.reports import MEDIA_TYPES, download_of
from lexdb.web.api.routes import reading
from lexdb.web.api.schemas import Page, Paging, field_of, file_replies
from lexdb.web.http.context import workspace
from lexdb.web.http.downloads import attachment

blueprint = APIBlueprint("parts_api", __name__, tag="Search")


class WhoseParts(Schema):
    collection = field_of(str, "All of the users' own if left out")


class PartsRequest(WhoseParts, Paging):
    pass


class PartValue(Schema):
    value = fields.String(required=True)
    documents = fields.Integer(required=True)
    filter = field_of(str, "To give as `metadata`", required=True)


class MetadataField(Schema):
    field = fields.String(required=True)
    kind = fields.String(required=True, validate=validators.OneOf(["text", "number", "date"]))
    documents = field_of(int, "That have a value", required=True)
    distinct = field_of(
        int, f"Its values, which are listed unless they are over {MOST_LISTED}", required=True
    )
    question = field_of(str, "If its dates can be read in two ways", required=True, allow_none=True)
    values = fields.List(fields.Nested(PartValue), required=True)


class Parts(Page):
    rows = fields.List(fields.Nested(MetadataField), required=True)


class DateOrder(Schema):
    collection = fields.String(required=True)
    field = fields.String(required=True)
    order = fields.String(required=True, validate=validators.OneOf(DATE_ORDERS))


class MetadataChange(Schema):
    metadata = fields.Dict(required=True, metadata={"description": "The fields to set; null removes one"})


class DocumentMetadata(Schema):
    id = fields.Integer(required=True)
    metadata = fields.Dict(required=True)


@reading(blueprint, "/parts", PartsRequest, Parts)
def parts(query: dict[str, Any]) -> dict[str, Any]:
    """List the fields of the metadata, with their values and counts"""
    return get_parts(workspace(), Query(collection=query.pop("collection", None)), **query).as_json()


@blueprint.get("/parts/export")
@blueprint.input(WhoseParts, location="query", arg_name="query")
@blueprint.doc(responses=file_replies(MEDIA_TYPES["csv"]) | {404: {}})
def export(query: dict[str, Any]) -> Response:
    """Download the fields' values and counts as CSV"""
    file = download_of("parts", "csv", get_parts(workspace(), Query(**query)).written("csv"))
    return attachment(file.pieces, file.filename, file.media_type)


@blueprint.put("/parts/date-order")
@blueprint.input(DateOrder, arg_name="body")
@blueprint.output(EmptySchema, 204, description="Saved")
@blueprint.doc(responses=[400, 404])
def date_order(body: dict[str, Any]) -> str:
    """Say whether a field's dates have the day or the month first"""
    answer_date_order(workspace(), **body)
    return ""


@blueprint.patch("/documents/<int:document_id>/metadata")
@blueprint.input(MetadataChange, arg_name="body")
@blueprint.output(DocumentMetadata)
@blueprint.doc(responses=[400, 404, 409, 413])
def edit(document_id: int, body: dict[str, Any]) -> Any:
    """Set or remove fields of a document's metadata"""
    return edit_metadata(workspace(), document_id, body["metadata"])
