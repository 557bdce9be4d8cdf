"""Roget's Thesaurus."""

from typing import Any

from apiflask import APIBlueprint, Schema, fields, validators

from lexdb.services.lexicon.roget_heads import WORD_CLASSES, roget_classes, roget_head
from lexdb.web.api.lexicon_schemas import RogetHeadName, records
from lexdb.web.http.context import workspace

blueprint = APIBlueprint("roget_api", __name__, tag="Lexicon")


class RogetCategoryName(Schema):
    level = fields.String(
        required=True, metadata={"description": "Class, division, section, subsection or group"}
    )
    number = fields.String(required=True, allow_none=True)
    title = fields.String(required=True)


class RogetCategory(RogetCategoryName):
    heads = records(RogetHeadName)
    categories = fields.List(fields.Nested(lambda: RogetCategory()), required=True)


class RogetOutline(Schema):
    classes = records(RogetCategory)


class RogetSense(Schema):
    sense_key = fields.String(required=True, allow_none=True)
    synset = fields.String(required=True)
    gloss = fields.String(required=True)


class RogetWord(Schema):
    text = fields.String(required=True)
    lemma = fields.String(required=True)
    pos = fields.String(required=True, validate=validators.OneOf(WORD_CLASSES))
    paragraph = fields.Integer(required=True)
    group = fields.Integer(required=True)
    obsolete = fields.Boolean(required=True)
    note = fields.String(required=True, allow_none=True)
    see_head = fields.String(required=True, allow_none=True)
    in_wordnet = fields.Boolean(required=True)
    senses = records(RogetSense, "Those of its WordNet senses that are linked to this head")


class RogetHead(RogetHeadName):
    note = fields.String(required=True, allow_none=True)
    categories = records(RogetCategoryName, "From its class down")
    words = records(RogetWord)


@blueprint.get("/roget")
@blueprint.output(RogetOutline)
@blueprint.doc(responses=[404])
def outline() -> dict[str, Any]:
    """Give Roget's classes, with all categories and heads below them"""
    return {"classes": [category.as_json() for category in roget_classes(workspace())]}


@blueprint.get("/roget/<text:number>")
@blueprint.output(RogetHead)
@blueprint.doc(responses=[404, 413])
def head(number: str) -> dict[str, Any]:
    """Look up a Roget head by its number or title, each word with its WordNet senses"""
    return roget_head(workspace(), number).as_json()
