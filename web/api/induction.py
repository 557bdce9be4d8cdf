"""Find the senses that a word has in a collection or corpus."""

from typing import Any

from apiflask import APIBlueprint, Schema, fields, validators

from lexdb.errors import ConflictError
from lexdb.services.evaluation.induction import METHODS, get_induction, start_induction
from lexdb.web.api.schemas import Queued
from lexdb.web.http.context import workspace

blueprint = APIBlueprint("induction_api", __name__, tag="Induction")


class InductionRequest(Schema):
    corpus = fields.String(
        required=True,
        metadata={"description": "A loaded corpus or a collection; `collection:NAME` if both exist"},
    )
    word = fields.String(required=True, metadata={"description": "A lemma finds all its forms"})
    method = fields.String(load_default="hyperlex", validate=validators.OneOf(list(METHODS)))
    options = fields.Dict(keys=fields.String(), allow_none=True)


class InducedExample(Schema):
    left = fields.String(required=True)
    text = fields.String(required=True)
    right = fields.String(required=True)
    document = fields.String(required=True)
    document_id = fields.Integer(
        required=True, allow_none=True, metadata={"description": "Only in a collection"}
    )
    start = fields.Integer(required=True, allow_none=True)


class InducedSense(Schema):
    uses = fields.Integer(required=True)
    key_words = fields.List(fields.String(), required=True)
    examples = fields.List(fields.Nested(InducedExample), required=True)
    tree = fields.Dict(
        required=True,
        allow_none=True,
        metadata={
            "description": "HyperLex's hub: `word`, `distance` from the hub, and `children` of the same form"
        },
    )


class Induction(InductionRequest):
    uses = fields.Integer(required=True)
    unassigned = fields.Integer(required=True, metadata={"description": "Uses that fit no sense"})
    truncated = fields.Boolean(required=True, metadata={"description": "Later uses were left unread"})
    senses = fields.List(fields.Nested(InducedSense), required=True)


@blueprint.post("/inductions")
@blueprint.input(InductionRequest, arg_name="body")
@blueprint.output(Queued, 202, description="Queued")
@blueprint.doc(responses=[404, 413, 415])
def start(body: dict[str, Any]) -> dict[str, Any]:
    """Find a word's senses, as a job"""
    job = start_induction(workspace(), **body)
    return {"job": job}


@blueprint.get("/inductions/<int:job_id>")
@blueprint.output(Induction)
@blueprint.doc(responses=[404, 409])
def show(job_id: int) -> dict[str, Any]:
    """The senses that a job found"""
    job = get_induction(workspace(), job_id)
    if job.state != "done":
        raise ConflictError(f"Job {job_id} is {job.state}, and has no senses to show.")
    return {**job.parameters, **job.result}
