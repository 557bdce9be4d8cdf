"""List the languages, load one, and go on in it."""

from typing import Any

from apiflask import APIBlueprint, Schema, fields

from lexdb.services import paging
from lexdb.services.ingest.other_language import tag_in_language
from lexdb.services.install.languages import start_language
from lexdb.services.resources.languages import LanguageChoice, list_languages
from lexdb.web.api.routes import reading
from lexdb.web.api.schemas import Page, Paging, Queued
from lexdb.web.http.access import needs
from lexdb.web.http.context import workspace

blueprint = APIBlueprint("languages_api", __name__, tag="Languages")


class Language(Schema):
    lang = fields.String(required=True, metadata={"description": "Chooses it in a request"})
    language = fields.String(required=True, metadata={"description": "ISO 639-3"})
    name = fields.String(required=True)
    loaded = fields.Boolean(required=True)


class LanguagePage(Page):
    languages = fields.List(fields.Nested(Language), required=True, attribute="items")


class LanguageRequest(Schema):
    lang = fields.String(required=True, metadata={"description": "ISO 639-1 or 639-3, or the English name"})


@reading(blueprint, "/languages", Paging, LanguagePage)
def index(query: dict[str, Any]) -> paging.Page[LanguageChoice]:
    """List the loaded languages, and then those that can be loaded"""
    return paging.page_of(list_languages(workspace()), **query)


@blueprint.post("/languages")
@needs("admin")
@blueprint.input(LanguageRequest, arg_name="body")
@blueprint.output(Queued, 202, description="Queued")
@blueprint.doc(responses=[400, 413, 415])
def load(body: dict[str, Any]) -> dict[str, Any]:
    """Fetch and load a language, as a job"""
    return {"job": start_language(workspace(), body["lang"])}


@blueprint.post("/jobs/<int:job_id>/language")
@blueprint.input(LanguageRequest, arg_name="body")
@blueprint.output(Queued, 202, description="Queued")
@blueprint.doc(responses=[400, 409, 413, 415])
def go_on(job_id: int, body: dict[str, Any]) -> dict[str, Any]:
    """Tag the documents that a job refused as being in this language, as a new job"""
    return {"job": tag_in_language(workspace(), job_id, body["lang"])}
