"""List, compare and evaluate the methods."""

from typing import Any

from apiflask import APIBlueprint, Schema, fields, validators

from lexdb.services import paging
from lexdb.services.evaluation.compare import MAX_CHARACTERS, compare
from lexdb.services.evaluation.run import MAX_FOLDS, SPLIT_PARTS, Plan
from lexdb.types import ENGLISH
from lexdb.web.api.routes import reading
from lexdb.web.api.schemas import Page, Paging, Queued, Tag
from lexdb.web.http.access import needs
from lexdb.web.http.context import workspace
from lexdb.web.http.evaluations import queue_evaluation
from lexdb.wsd.registry import METHODS

blueprint = APIBlueprint("methods_api", __name__, tag="Methods")


class MethodOption(Schema):
    name = fields.String(required=True)
    default = fields.Raw(required=True)
    allowed = fields.String(required=True)
    help = fields.String(required=True)


class Method(Schema):
    name = fields.String(required=True)
    family = fields.String(required=True)
    summary = fields.String(required=True)
    default = fields.Boolean(required=True)
    needs = fields.List(fields.String(), required=True)
    options = fields.List(fields.Nested(MethodOption), required=True)


class MethodPage(Page):
    methods = fields.List(fields.Nested(Method), required=True, attribute="items")


class CompareRequest(Schema):
    text = fields.String(required=True, metadata={"description": f"Up to {MAX_CHARACTERS} characters"})
    methods = fields.List(fields.String(), load_default=list, metadata={"description": "A few if left out"})
    lang = fields.String(load_default=ENGLISH, metadata={"description": "ISO 639-1 or 639-3"})
    at = fields.Integer(
        allow_none=True, metadata={"description": "An offset in the word to explain; else the most disputed"}
    )


class MethodClue(Schema):
    text = fields.String(required=True)
    weight = fields.Float(required=True, allow_none=True)


class Opinion(Schema):
    method = fields.String(required=True)
    tags = fields.List(fields.Nested(Tag), required=True)
    clues = fields.List(
        fields.Nested(MethodClue), required=True, metadata={"description": "For the tag that starts at `at`"}
    )
    failure = fields.String(required=True, allow_none=True)


class CompareReply(Schema):
    at = fields.Integer(required=True, allow_none=True)
    opinions = fields.List(fields.Nested(Opinion), required=True)


class EvaluationRequest(Schema):
    corpus = fields.String(
        metadata={
            "description": "A loaded tagged corpus, or a collection for its checked tags; or else send `file`"
        }
    )
    file = fields.List(fields.File())  # type: ignore[no-untyped-call]
    method = fields.List(fields.String(), required=True)
    option = fields.List(fields.String(), metadata={"description": "As METHOD.NAME=VALUE"})
    raw = fields.Boolean(load_default=False, metadata={"description": "Start from plain text"})
    backoff = fields.Boolean(load_default=True)
    folds = fields.Integer(load_default=None, validate=validators.Range(2, MAX_FOLDS))
    split = fields.Boolean(
        load_default=False, metadata={"description": f"Test on one document in {SPLIT_PARTS}"}
    )
    seed = fields.Integer(load_default=0)


@reading(blueprint, "/methods", Paging, MethodPage)
def index(query: dict[str, Any]) -> paging.Page[dict[str, object]]:
    """List the methods and their options"""
    return paging.page_of([info.as_json() for info in METHODS.values()], **query)


@blueprint.post("/compare")
@needs("reader")
@blueprint.input(CompareRequest, arg_name="body")
@blueprint.output(CompareReply)
@blueprint.doc(responses=[400, 413, 415])
def comparison(body: dict[str, Any]) -> dict[str, Any]:
    """Tag a sentence with several methods, with their reasons for one word"""
    result = compare(workspace(), body["text"], body["methods"], body.get("at"), body["lang"])
    opinions = [{**vars(each), "tags": [tag.as_json() for tag in each.tags]} for each in result.opinions]
    return {"at": result.at, "opinions": opinions}


@blueprint.post("/evaluations")
@blueprint.input(EvaluationRequest, location="files", arg_name="form")
@blueprint.output(Queued, 202, description="Queued")
@blueprint.doc(responses=[400, 413, 415])
def evaluate(form: dict[str, Any]) -> dict[str, Any]:
    """Score methods on a gold corpus; the job's result has a report for each"""
    plan = Plan(form["raw"], form["backoff"], form["folds"], form["split"], form["seed"])
    files, options = form.get("file", []), form.get("option", [])
    return {"job": queue_evaluation(form.get("corpus"), files, form["method"], options, plan)}
