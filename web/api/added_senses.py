"""Add senses to a wordnet, list them, edit them and remove them."""

from typing import Any

from apiflask import APIBlueprint, EmptySchema, Schema, fields

from lexdb.services.lexicon.added_senses import add_sense, edit_gloss, list_added_senses, remove_sense
from lexdb.services.paging import page_of
from lexdb.services.resources.extended_wordnet import AddedSense as Added
from lexdb.types import ENGLISH
from lexdb.web.api.routes import reading
from lexdb.web.api.schemas import Page, Paging
from lexdb.web.http.access import author
from lexdb.web.http.context import workspace

blueprint = APIBlueprint("added_senses_api", __name__, tag="Corrections")


class ExtendedWordnet(Schema):
    lang = fields.String(load_default=ENGLISH, metadata={"description": "A language code or NAME:VERSION"})


class NewSense(ExtendedWordnet):
    lemma = fields.String(required=True)
    gloss = fields.String(required=True)
    hypernym = fields.String(required=True, metadata={"description": "A synset's id or name, or a sense key"})


class NewGloss(ExtendedWordnet):
    gloss = fields.String(required=True)


class AddedSense(Schema):
    sense_key = fields.String(
        required=True, attribute="sense.id", metadata={"description": "Its id, where the wordnet has no keys"}
    )
    lemma = fields.String(required=True, attribute="sense.lemma")
    pos = fields.String(required=True, attribute="sense.pos")
    synset = fields.String(required=True, attribute="sense.synset")
    gloss = fields.String(required=True, attribute="sense.gloss")
    hypernym = fields.String(required=True)
    author = fields.String(required=True, allow_none=True)
    created_at = fields.Float(required=True)


class AddedSenseReply(AddedSense):
    pass


class AddedSenseFilter(ExtendedWordnet, Paging):
    pass


class AddedSensePage(Page):
    senses = fields.List(fields.Nested(AddedSense), required=True, attribute="items")


@blueprint.post("/added-senses")
@blueprint.input(NewSense, arg_name="body")
@blueprint.output(AddedSenseReply, 201, description="Added")
@blueprint.doc(responses=[400, 404, 409, 413])
def add(body: dict[str, Any]) -> Added:
    """Add a sense that the wordnet lacks"""
    return add_sense(workspace(), **body, author=author())


@reading(blueprint, "/added-senses", AddedSenseFilter, AddedSensePage)
def index(query: dict[str, Any]) -> object:
    """List the added senses, newest first"""
    return page_of(list_added_senses(workspace(), query.pop("lang")), **query)


@blueprint.patch("/added-senses/<text:key>")
@blueprint.input(NewGloss, arg_name="body")
@blueprint.output(AddedSenseReply, description="Changed")
@blueprint.doc(responses=[400, 404, 413])
def edit(key: str, body: dict[str, Any]) -> Added:
    """Change the gloss of an added sense"""
    return edit_gloss(workspace(), key, **body)


@blueprint.delete("/added-senses/<text:key>")
@blueprint.input(ExtendedWordnet, location="query", arg_name="query")
@blueprint.output(EmptySchema, 204, description="Removed")
@blueprint.doc(responses=[400, 404, 409, 413])
def remove(key: str, query: dict[str, Any]) -> str:
    """Remove an added sense that no correction uses"""
    remove_sense(workspace(), key, query["lang"])
    return ""
