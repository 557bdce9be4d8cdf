"""FrameNet."""

from typing import Any

from apiflask import APIBlueprint, Schema, fields

from lexdb.services import paging
from lexdb.services.lexicon.frames import FrameName, list_frames, look_up_frame
from lexdb.web.api.lexicon_schemas import link_score, records
from lexdb.web.api.routes import reading
from lexdb.web.api.schemas import Page, Paging
from lexdb.web.http.context import workspace

blueprint = APIBlueprint("framenet_api", __name__, tag="Lexicon")


class FrameQuery(Paging):
    q = fields.String(
        load_default="", metadata={"description": "One of a frame's words, or part of its name"}
    )


class FrameIdentity(Schema):
    name = fields.String(required=True)
    number = fields.Integer(required=True, metadata={"description": "FrameNet's own id"})


class FrameBrief(FrameIdentity):
    units = fields.Integer(required=True)


class FramePage(Page):
    frames = fields.List(fields.Nested(FrameBrief), required=True, attribute="items")


class FrameElement(Schema):
    name = fields.String(required=True)
    core_type = fields.String(required=True)
    definition = fields.String(required=True)


class RelatedFrame(Schema):
    name = fields.String(required=True)
    relation = fields.String(required=True, metadata={"description": "FrameNet's name, such as Inheritance"})
    is_parent = fields.Boolean(required=True, metadata={"description": "Whether it is the superframe"})
    label = fields.String(required=True)


class UnitSense(Schema):
    sense_key = fields.String(required=True, allow_none=True)
    synset = fields.String(required=True)
    gloss = fields.String(required=True)
    score = link_score()


class ExampleLabel(Schema):
    start = fields.Integer(required=True)
    end = fields.Integer(required=True)
    element = fields.String(required=True, allow_none=True, metadata={"description": "Null for the unit"})


class UnitExample(Schema):
    text = fields.String(required=True)
    labels = records(ExampleLabel)


class LexicalUnit(FrameIdentity):
    lemma = fields.String(required=True)
    pos = fields.String(
        required=True, metadata={"description": "n, v, a, r, or FrameNet's own, such as prep"}
    )
    definition = fields.String(required=True)
    in_wordnet = fields.Boolean(required=True)
    senses = records(UnitSense, "The senses of WordNet 3.0 that are linked to it, best first")
    examples = records(UnitExample, "A few")


class Frame(FrameIdentity):
    definition = fields.String(required=True)
    elements = records(FrameElement, "The core ones first")
    relations = records(RelatedFrame)
    units = records(LexicalUnit)


@reading(blueprint, "/framenet", FrameQuery, FramePage)
def index(query: dict[str, Any]) -> paging.Page[FrameName]:
    """List FrameNet's frames by name"""
    return paging.page_of(list_frames(workspace(), query.pop("q")), **query)


@blueprint.get("/framenet/<text:frame>")
@blueprint.output(Frame)
@blueprint.doc(responses=[404, 413])
def frame(frame: str) -> dict[str, Any]:
    """Look up a FrameNet frame by its name or number, each unit with its WordNet senses and examples"""
    return look_up_frame(workspace(), frame).as_json()
