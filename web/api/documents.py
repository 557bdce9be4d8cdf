"""Upload documents, and fetch their text and tags."""

from typing import Any

from apiflask import APIBlueprint, EmptySchema, Schema, fields, validators
from flask import Response

from lexdb.services import paging
from lexdb.services.documents import stored
from lexdb.services.documents.export import export_document
from lexdb.services.documents.reader import document_text
from lexdb.services.ingest.changed import Replaced, replace_outdated
from lexdb.services.ingest.originals import original_file
from lexdb.services.ingest.submit import Submission
from lexdb.services.ingest.tag_jobs import retag_document
from lexdb.web.api.routes import reading
from lexdb.web.api.schemas import (
    EXPORT_TYPES,
    METHOD_HELP,
    FormatChoice,
    MethodChoice,
    Page,
    Paging,
    Queued,
    Rejected,
    file_replies,
)
from lexdb.web.http.context import workspace
from lexdb.web.http.downloads import attachment
from lexdb.web.http.uploads import submit_form

blueprint = APIBlueprint("documents_api", __name__, tag="Documents")


class Document(Schema):
    id = fields.Integer(required=True)
    name = fields.String(required=True)
    collection = fields.String(required=True)
    language = fields.String(required=True)
    read_only = fields.Boolean(required=True, metadata={"description": "Part of a loaded corpus"})
    state = fields.String(
        required=True, validate=validators.OneOf(["queued", "running", "tagged", "failed", "cancelled"])
    )
    failure = fields.String(required=True, allow_none=True)
    size = fields.Integer(required=True, metadata={"description": "Of the original, in bytes"})
    metadata = fields.Dict(required=True)
    created_at = fields.Float(required=True)
    job_id = fields.Integer(required=True, allow_none=True)
    characters = fields.Integer(required=True, allow_none=True)
    passages = fields.Integer(required=True, allow_none=True)
    method = fields.String(required=True, allow_none=True)
    options = fields.Dict(required=True, allow_none=True)
    versions = fields.Dict(required=True, allow_none=True)
    tags = fields.Integer(required=True, allow_none=True)
    recognised_pages = fields.List(
        fields.Integer(),
        required=True,
        allow_none=True,
        metadata={"description": "Scanned pages of a PDF, from 1"},
    )


class DocumentReply(Document):
    pass


class DocumentPage(Page):
    documents = fields.List(fields.Nested(Document), required=True, attribute="items")


class DocumentFilter(Paging):
    collection = fields.String()
    job_id = fields.Integer()


class UploadRequest(Schema):
    file = fields.List(fields.File(), required=True)  # type: ignore[no-untyped-call]
    collection = fields.String()
    lang = fields.String(metadata={"description": "ISO 639-1 or 639-3; the collection's if left out"})
    method = fields.String(metadata={"description": METHOD_HELP})
    option = fields.List(fields.String(), metadata={"description": "An option of the method, as NAME=VALUE"})
    text_column = fields.List(
        fields.String(),
        metadata={"description": "For tables in which it is not obvious: NAME, or FILE=NAME for one"},
    )
    name_column = fields.List(
        fields.String(), metadata={"description": "The column that names a table's documents"}
    )
    metadata = fields.String(metadata={"description": "A JSON object, for every document"})
    sheet = fields.File(metadata={"description": "A table with a row of metadata for each file name"})  # type: ignore[no-untyped-call]


class Accepted(Schema):
    id = fields.Integer(required=True)
    name = fields.String(required=True)
    renamed_from = fields.String(
        required=True, allow_none=True, metadata={"description": "Its own name, if that was taken"}
    )


class UploadReply(Queued):
    documents = fields.List(fields.Nested(Accepted), required=True)
    rejected = fields.List(fields.Nested(Rejected), required=True)
    outdated = fields.Integer(
        required=True,
        metadata={"description": "Earlier documents from files of the same names that have changed"},
    )
    notes = fields.List(fields.String(), required=True)


class ReplaceReply(Schema):
    replaced = fields.Integer(required=True)
    kept = fields.Integer(required=True, metadata={"description": "As their new versions are not tagged"})
    corrections_carried = fields.Integer(required=True)
    corrections_dropped = fields.Integer(required=True, metadata={"description": "As their text has changed"})


@blueprint.post("/documents")
@blueprint.input(UploadRequest, location="files", arg_name="form")
@blueprint.output(UploadReply, 202, description="Stored and queued")
@blueprint.doc(responses=[400, 413])
def upload(form: dict[str, Any]) -> Submission:
    """Upload files and zip archives, to be tagged as one job"""
    return submit_form()


@blueprint.post("/jobs/<int:job_id>/replace")
@blueprint.output(ReplaceReply)
@blueprint.doc(responses=[409])
def replace(job_id: int) -> Replaced:
    """Replace the earlier versions of an upload's changed files, carrying their corrections over"""
    return replace_outdated(workspace(), job_id)


@reading(blueprint, "/documents", DocumentFilter, DocumentPage)
def index(query: dict[str, Any]) -> paging.Page[stored.Document]:
    """List documents, newest first"""
    return stored.list_documents(workspace(), **query)


@blueprint.get("/documents/<int:document_id>")
@blueprint.output(DocumentReply)
def show(document_id: int) -> stored.Document:
    """Describe a document"""
    return stored.get_document(workspace(), document_id)


@blueprint.delete("/documents/<int:document_id>")
@blueprint.output(EmptySchema, 204, description="Deleted")
@blueprint.doc(responses=[409])
def delete(document_id: int) -> str:
    """Delete a document and its tags"""
    stored.delete_document(workspace(), document_id)
    return ""


@blueprint.get("/documents/<int:document_id>/text")
@blueprint.doc(responses=file_replies("text/plain", conflict="It has no text yet"))
def text(document_id: int) -> Response:
    """Fetch the stored text, which the tags' offsets index"""
    return Response(document_text(workspace(), document_id), mimetype="text/plain")


@blueprint.get("/documents/<int:document_id>/original")
@blueprint.doc(responses=file_replies("application/octet-stream"))
def original(document_id: int) -> Response:
    """Fetch the file as it was uploaded"""
    name, content = original_file(workspace(), document_id)
    return attachment(content, name, "application/octet-stream")


@blueprint.get("/documents/<int:document_id>/export")
@blueprint.input(FormatChoice, location="query", arg_name="query")
@blueprint.doc(responses=file_replies(*EXPORT_TYPES, conflict="It has no tags yet"))
def export(document_id: int, query: dict[str, Any]) -> Response:
    """Export a document's tags"""
    file = export_document(workspace(), document_id, **query)
    return attachment(file.pieces, file.filename, file.media_type)


@blueprint.post("/documents/<int:document_id>/retag")
@blueprint.input(MethodChoice, arg_name="body")
@blueprint.output(Queued, 202, description="Queued")
@blueprint.doc(responses=[400, 409])
def retag(document_id: int, body: dict[str, Any]) -> dict[str, Any]:
    """Tag a document again; its present tags stay until the new ones are complete"""
    job = retag_document(workspace(), document_id, method=body.get("method"), options=body.get("options"))
    return {"job": job}
