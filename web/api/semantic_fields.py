"""Semantic fields of the users' own."""

from typing import Any

from apiflask import APIBlueprint, EmptySchema, Schema, fields

from lexdb.services.paging import page_of
from lexdb.services.search.fields import delete_field, list_fields, save_field
from lexdb.web.api.routes import reading
from lexdb.web.api.schemas import Page, Paging, field_of
from lexdb.web.http.context import workspace

blueprint = APIBlueprint("semantic_fields_api", __name__, tag="Search")


class FieldDefinition(Schema):
    synsets = field_of([str], "Ids, names such as animal.n.01, or sense keys", required=True)
    exceptions = field_of([str], "Left out, each with its hyponyms", load_default=list)
    hyponyms = field_of(bool, "Whether all that is below the synsets belongs too", load_default=True)
    lang = field_of(str, "A language code or NAME:VERSION; English if left out")


class SemanticField(Schema):
    name = fields.String(required=True)
    wordnet = fields.String(required=True)
    synsets = field_of([str], required=True)
    exceptions = field_of([str], required=True)
    hyponyms = fields.Boolean(required=True)
    usable = field_of(bool, "Whether its wordnet is loaded", required=True)


class SemanticFieldReply(SemanticField):
    pass


class SemanticFields(Page):
    rows = fields.List(fields.Nested(SemanticField), required=True, attribute="items")


@reading(blueprint, "/fields", Paging, SemanticFields)
def index(query: dict[str, Any]) -> Any:
    """List the semantic fields"""
    return page_of(list_fields(workspace()), **query)


@blueprint.put("/fields/<text:name>")
@blueprint.input(FieldDefinition, arg_name="body")
@blueprint.output(SemanticFieldReply)
@blueprint.doc(responses=[400, 404, 413])
def save(name: str, body: dict[str, Any]) -> Any:
    """Make a semantic field, or replace the one of that name"""
    return save_field(workspace(), name, **body)


@blueprint.delete("/fields/<text:name>")
@blueprint.output(EmptySchema, 204, description="Deleted")
@blueprint.doc(responses=[404])
def delete(name: str) -> str:
    """Delete a semantic field"""
    delete_field(workspace(), name)
    return ""
