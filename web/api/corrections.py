"""Correct tags, undo that, and list what is to be reviewed."""

from typing import Any

from apiflask import APIBlueprint, Schema, fields, validators

from lexdb.db.portable import MAX_INTEGER
from lexdb.services.review.corrections import Place, correct, list_corrections, undo
from lexdb.services.review.queue import review_queue
from lexdb.web.api.routes import reading
from lexdb.web.api.schemas import Page, Paging, Tag
from lexdb.web.http.access import author
from lexdb.web.http.context import workspace

blueprint = APIBlueprint("corrections_api", __name__, tag="Corrections")

_NUMBER = validators.Range(0, MAX_INTEGER)
_VERSION = "The document's version as you saw it. If the span has been changed since, the answer is 409"


def _sense_key() -> fields.String:
    description = "A sense key, or a sense's id where the wordnet has no keys; null if no sense fits"
    return fields.String(required=True, allow_none=True, metadata={"description": description})


class SeenSpan(Schema):
    start = fields.Integer(required=True, validate=_NUMBER, metadata={"description": "In code points"})
    end = fields.Integer(required=True, validate=_NUMBER)
    version = fields.Integer(validate=_NUMBER, metadata={"description": _VERSION})


class CorrectionRequest(SeenSpan):
    sense_key = _sense_key()
    parts = fields.List(
        fields.List(fields.Integer(), validate=validators.Length(equal=2)),
        metadata={"description": "For a split multiword; if left out, a tag with this span keeps its own"},
    )


class DocumentSpan(SeenSpan):
    document_id = fields.Integer(required=True, validate=_NUMBER)


class BulkCorrectionRequest(Schema):
    spans = fields.List(fields.Nested(DocumentSpan), required=True)
    sense_key = _sense_key()


class Correction(Tag):
    lemma = fields.String(required=True, allow_none=True)
    pos = fields.String(required=True, allow_none=True)
    synset = fields.String(required=True, allow_none=True)
    gloss = fields.String(required=True, allow_none=True)
    document_id = fields.Integer(required=True)
    version = fields.Integer(required=True, metadata={"description": "The document's, after this change"})
    undoes = fields.Integer(
        required=True,
        allow_none=True,
        metadata={"description": "The version of the correction that it undid"},
    )
    author = fields.String(required=True, allow_none=True)
    created_at = fields.Float(required=True)


class CorrectionReply(Correction):
    pass


class Corrections(Schema):
    corrections = fields.List(fields.Nested(Correction), required=True)


class CorrectionPage(Corrections, Page):
    version = fields.Integer(required=True, metadata={"description": "0 until the first correction"})


class ReviewLine(Tag):
    document_id = fields.Integer(required=True)
    version = fields.Integer(required=True)
    left = fields.String(required=True)
    right = fields.String(required=True)


class ReviewFilter(Paging):
    collection = fields.String(required=True)
    document_id = fields.Integer()


class ReviewPage(Page):
    tags = fields.List(fields.Nested(ReviewLine), required=True)


@blueprint.put("/documents/<int:document_id>/corrections")
@blueprint.input(CorrectionRequest, arg_name="body")
@blueprint.output(CorrectionReply, description="The corrected tag")
@blueprint.doc(responses=[400, 404, 409, 413])
def put(document_id: int, body: dict[str, Any]) -> dict[str, Any]:
    """Give a span a sense, or say that none fits"""
    sense_key = body.pop("sense_key")
    return correct(workspace(), [Place(document_id, **body)], sense_key, author())[0].as_json()


@blueprint.delete("/documents/<int:document_id>/corrections")
@blueprint.input(SeenSpan, location="query", arg_name="query")
@blueprint.output(CorrectionReply, description="The undoing, with the sense that was taken back")
@blueprint.doc(responses=[400, 404, 409])
def delete(document_id: int, query: dict[str, Any]) -> dict[str, Any]:
    """Undo a span's last correction"""
    return undo(workspace(), [Place(document_id, **query)], author())[0].as_json()


@reading(blueprint, "/documents/<int:document_id>/corrections", Paging, CorrectionPage)
def index(document_id: int, query: dict[str, Any]) -> dict[str, Any]:
    """List a document's corrections and undoings, newest first"""
    page, version = list_corrections(workspace(), document_id, **query)
    return {"corrections": [each.as_json() for each in page.items], "next": page.next, "version": version}


@blueprint.put("/corrections")
@blueprint.input(BulkCorrectionRequest, arg_name="body")
@blueprint.output(Corrections, description="The corrected tags")
@blueprint.doc(responses=[400, 404, 409, 413])
def put_many(body: dict[str, Any]) -> dict[str, Any]:
    """Give many spans one sense: all of them, or none if any is refused"""
    made = correct(workspace(), [Place(**span) for span in body["spans"]], body["sense_key"], author())
    return {"corrections": [each.as_json() for each in made]}


@reading(blueprint, "/review", ReviewFilter, ReviewPage)
def review(query: dict[str, Any]) -> dict[str, Any]:
    """List a collection's uncorrected tags, least certain first"""
    page = review_queue(workspace(), **query)
    return {"tags": [line.as_json() for line in page.items], "next": page.next}
