"""Review the words with no sense: list them, give a group a new sense, or ignore a word."""

from typing import Any

from apiflask import APIBlueprint, EmptySchema, Schema, fields, validators

from lexdb.db.packing import REASONS
from lexdb.services.documents.ignored_words import ignore_word, list_ignored, stop_ignoring
from lexdb.services.paging import page_of
from lexdb.services.review.gap_queue import GapWord, Scope, gap_queue
from lexdb.services.review.gap_senses import fill_gaps
from lexdb.types import POS_NAMES
from lexdb.web.api.added_senses import AddedSense
from lexdb.web.api.routes import reading
from lexdb.web.api.schemas import Page, Paging
from lexdb.web.http.access import author
from lexdb.web.http.context import workspace

blueprint = APIBlueprint("gaps_api", __name__, tag="Corrections")


class InCollection(Schema):
    collection = fields.String(required=True)


class UntaggedFilter(InCollection, Paging):
    document_id = fields.Integer()
    reason = fields.String(validate=validators.OneOf(REASONS))


class UntaggedLine(Schema):
    document = fields.String(required=True, attribute="document.name")
    document_id = fields.Integer(required=True, attribute="document.id")
    start = fields.Integer(required=True)
    end = fields.Integer(required=True)
    left = fields.String(required=True)
    text = fields.String(required=True)
    right = fields.String(required=True)


class UntaggedWord(Schema):
    lemma = fields.String(required=True, attribute="word.lemma")
    pos = fields.String(required=True, attribute="word.pos")
    reason = fields.String(required=True, attribute="word.reason")
    count = fields.Integer(required=True, metadata={"description": "Of the uses that no correction covers"})
    lines = fields.List(fields.Nested(UntaggedLine), required=True)


class UntaggedPage(Page):
    words = fields.List(fields.Nested(UntaggedWord), required=True, attribute="items")


class SenseForUses(InCollection):
    document_id = fields.Integer(metadata={"description": "Only the uses in this document"})
    lemma = fields.String(required=True, metadata={"description": "With `pos` and `reason`, as listed"})
    pos = fields.String(required=True, validate=validators.OneOf(POS_NAMES))
    reason = fields.String(required=True, validate=validators.OneOf(REASONS))
    form = fields.String(metadata={"description": "The new sense's word, if it is not the lemma"})
    gloss = fields.String(required=True)
    hypernym = fields.String(required=True, metadata={"description": "A synset's id or name, or a sense key"})


class SenseWithUses(Schema):
    sense = fields.Nested(AddedSense, required=True, attribute="added")
    uses = fields.Integer(required=True)
    job_id = fields.Integer(
        required=True,
        allow_none=True,
        metadata={"description": "The job that corrects them, if they are many"},
    )


class WordToIgnore(InCollection):
    lemma = fields.String(required=True)
    as_name = fields.Boolean(load_default=False, metadata={"description": "Only where it has a capital"})


class IgnoredWord(Schema):
    lemma = fields.String(required=True)
    as_name = fields.Boolean(required=True)
    author = fields.String(required=True, allow_none=True)
    created_at = fields.Float(required=True)


class IgnoredWordReply(IgnoredWord):
    pass


class IgnoredFilter(InCollection, Paging):
    pass


class IgnoredPage(Page):
    words = fields.List(fields.Nested(IgnoredWord), required=True)


@reading(blueprint, "/review/untagged", UntaggedFilter, UntaggedPage)
def index(query: dict[str, Any]) -> object:
    """List a collection's words with no sense by lemma: the commonest first, and names last"""
    scope, reason = _scope(query), query.pop("reason", None)
    return gap_queue(scope, [reason] if reason else REASONS, **query)


@blueprint.post("/review/untagged/senses")
@blueprint.input(SenseForUses, arg_name="body")
@blueprint.output(SenseWithUses, 201, description="Added")
@blueprint.doc(responses=[400, 404, 409, 413])
def add_sense(body: dict[str, Any]) -> dict[str, Any]:
    """Add a sense, and give it to a listed word's uses that have none"""
    scope, word = _scope(body), GapWord(*map(body.pop, GapWord._fields))
    filled = fill_gaps(scope, word, **body, author=author())
    return {"added": filled.added, "uses": filled.uses, "job_id": filled.job and filled.job.id}


@reading(blueprint, "/ignored-words", IgnoredFilter, IgnoredPage)
def ignored(query: dict[str, Any]) -> dict[str, Any]:
    """List the words that a collection ignores, newest first"""
    page = page_of(list_ignored(workspace(), query.pop("collection")), **query)
    return {"words": [word._asdict() for word in page.items], "next": page.next}


@blueprint.put("/ignored-words")
@blueprint.input(WordToIgnore, arg_name="body")
@blueprint.output(IgnoredWordReply, description="Ignored")
@blueprint.doc(responses=[400, 404, 409, 413])
def ignore(body: dict[str, Any]) -> dict[str, Any]:
    """Ignore a word in a collection: it leaves the queue, and later tagging gives it no sense"""
    return ignore_word(workspace(), **body, author=author())._asdict()


@blueprint.delete("/ignored-words")
@blueprint.input(WordToIgnore, location="query", arg_name="query")
@blueprint.output(EmptySchema, 204, description="No longer ignored")
@blueprint.doc(responses=[400, 404, 413])
def restore(query: dict[str, Any]) -> str:
    """Stop ignoring a word"""
    stop_ignoring(workspace(), **query)
    return ""


def _scope(given: dict[str, Any]) -> Scope:
    return Scope(workspace(), given.pop("collection"), given.pop("document_id", None))
