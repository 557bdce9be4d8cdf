"""What is loaded."""

from typing import Any

from apiflask import APIBlueprint, Schema, fields

from lexdb.services import paging
from lexdb.services.resources import catalogue
from lexdb.web.api.routes import reading
from lexdb.web.api.schemas import Page, Paging
from lexdb.web.http.context import workspace

blueprint = APIBlueprint("resources_api", __name__, tag="Resources")


class Resource(Schema):
    kind = fields.String(required=True)
    name = fields.String(required=True)
    version = fields.String(required=True)
    title = fields.String(required=True)
    language = fields.String(required=True)
    licence = fields.String(required=True)
    credit = fields.String(required=True)
    checksum = fields.String(required=True)
    counts = fields.Dict(fields.String(), fields.Integer(), required=True)
    loaded_at = fields.Float(required=True)


class ResourcePage(Page):
    resources = fields.List(fields.Nested(Resource), required=True, attribute="items")


@reading(blueprint, "/resources", Paging, ResourcePage)
def index(query: dict[str, Any]) -> paging.Page[catalogue.Resource]:
    """List the loaded resources, with their licences and counts"""
    return paging.page_of(catalogue.list_resources(workspace()), **query)
