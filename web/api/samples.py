"""Draw samples of tags, annotate them blind, and adjudicate."""

from dataclasses import fields as data_fields
from typing import Any

from apiflask import APIBlueprint, Schema, fields, validators
from flask import Response

from lexdb.db.portable import MAX_INTEGER
from lexdb.services.paging import page_of
from lexdb.services.samples import answering, results, stored
from lexdb.services.samples.drawing import MAX_SIZE, USUAL_SIZE, Design, draw_sample
from lexdb.services.samples.items import get_sheet
from lexdb.services.samples.strata import STRATA
from lexdb.services.search.query import CONDITIONS, Query
from lexdb.services.search.reports import MEDIA_TYPES
from lexdb.web.api import sample_schemas as replies
from lexdb.web.api.routes import reading
from lexdb.web.api.schemas import Paging, field_of, file_replies
from lexdb.web.http.access import current_user, needs
from lexdb.web.http.context import workspace
from lexdb.web.http.downloads import attachment

blueprint = APIBlueprint("samples_api", __name__, tag="Samples")

_DESIGN = [each.name for each in data_fields(Design)]
_SearchFields: Any = Schema.from_dict(
    {
        name: field_of([each.kind] if each.repeatable else each.kind, each.help)
        for name, each in CONDITIONS.items()
    }
)


class SampleRequest(_SearchFields):  # type: ignore[misc]
    size = field_of(int, f"Up to {MAX_SIZE:,}; all the tags, if there are fewer", load_default=USUAL_SIZE)
    seed = field_of(int, "A new one if left out", allow_none=True)
    strata = field_of(str, f"{', '.join(STRATA)}, or a field of the metadata", allow_none=True)
    equal = field_of(bool, "As many from each stratum, rather than in proportion")
    annotators = field_of([str], "The names of the accounts that annotate it blind")
    hide_suggestion = field_of(bool, "Hide the tagger's sense from them")
    name = field_of(str, allow_none=True)


class SampleFilter(Paging):
    collection = fields.String()


class AnswerRequest(Schema):
    sense_keys = field_of([str], "One or two; empty if no sense fits, or if unsure", required=True)
    unsure = fields.Boolean(load_default=False)
    note = fields.String(allow_none=True)


class CheckRequest(Schema):
    sense_key = field_of(str, "Null if no sense fits", required=True, allow_none=True)
    note = fields.String(allow_none=True)
    version = field_of(int, "The document's, as for a correction", validate=validators.Range(0, MAX_INTEGER))


class SampleFormat(Schema):
    format = fields.String(load_default="jsonl", validate=validators.OneOf(results.DOWNLOAD_FORMATS))


@blueprint.post("/samples")
@blueprint.input(SampleRequest, arg_name="body")
@blueprint.output(replies.DrawnSample, 201, description="Drawn")
@blueprint.doc(responses=[400, 404, 409, 413])
def draw(body: dict[str, Any]) -> dict[str, Any]:
    """Draw a random sample of the tags of a collection, or of a search"""
    design = Design(**{name: body.pop(name) for name in _DESIGN if name in body})
    query = Query(**{name: value for name, value in body.items() if value != ""})
    sample = draw_sample(workspace(), query, design, current_user())
    sheet = get_sheet(workspace(), sample.id, current_user())
    return sample.as_json() | {"items": list(map(sheet.record, sheet.items))}


@reading(blueprint, "/samples", SampleFilter, replies.SamplePage)
def index(query: dict[str, Any]) -> dict[str, Any]:
    """List samples, newest first"""
    page = stored.list_samples(workspace(), **query)
    return {"samples": [sample.as_json() for sample in page.items], "next": page.next}


@blueprint.get("/samples/<int:sample_id>")
@blueprint.output(replies.SampleResults)
def show(sample_id: int) -> dict[str, Any]:
    """Get a sample's progress, the tagger's accuracy and the annotators' agreement"""
    return _results(sample_id)


@blueprint.delete("/samples/<int:sample_id>")
@blueprint.output({}, 204, description="Deleted")
@blueprint.doc(responses=[404, 409])
def delete(sample_id: int) -> None:
    """Delete a sample and its answers; corrections stay"""
    stored.delete_sample(workspace(), sample_id, current_user())


@reading(blueprint, "/samples/<int:sample_id>/items", Paging, replies.SampleItemPage)
def items(sample_id: int, query: dict[str, Any]) -> dict[str, Any]:
    """List a sample's items; until it closes, they hold only your own answers"""
    sheet = get_sheet(workspace(), sample_id, current_user())
    page = page_of(sheet.items, **query)
    return {"items": list(map(sheet.record, page.items)), "next": page.next}


@blueprint.get("/samples/<int:sample_id>/export")
@blueprint.input(SampleFormat, location="query", arg_name="query")
@blueprint.doc(responses=file_replies(*(MEDIA_TYPES[each] for each in results.DOWNLOAD_FORMATS)))
def export(sample_id: int, query: dict[str, Any]) -> Response:
    """Download a sample's items with the answers that you may see"""
    file = results.download(get_sheet(workspace(), sample_id, current_user()), query["format"])
    return attachment(file.pieces, file.filename, file.media_type)


@blueprint.put("/samples/<int:sample_id>/answers/<int:number>")
@needs("reader")
@blueprint.input(AnswerRequest, arg_name="body")
@blueprint.output(replies.SampleItemReply)
@blueprint.doc(responses=[400, 404, 409, 413])
def answer(sample_id: int, number: int, body: dict[str, Any]) -> dict[str, Any]:
    """Answer an item, as one of the sample's annotators"""
    answering.save_answer(workspace(), sample_id, number, current_user(), **body)
    return _item(sample_id, number)


@blueprint.post("/samples/<int:sample_id>/close")
@blueprint.output(replies.SampleResults)
@blueprint.doc(responses=[404, 409])
def close(sample_id: int) -> dict[str, Any]:
    """End the annotation for good, as the sample's lead, and reveal the answers"""
    stored.close_sample(workspace(), sample_id, current_user())
    return _results(sample_id)


@blueprint.post("/samples/<int:sample_id>/accept")
@blueprint.output(replies.SampleResults)
@blueprint.doc(responses=[404, 409])
def accept(sample_id: int) -> dict[str, Any]:
    """Make corrections of the answers on which the annotators agree"""
    answering.accept_agreed(workspace(), sample_id, current_user())
    return _results(sample_id)


@blueprint.put("/samples/<int:sample_id>/items/<int:number>")
@blueprint.input(CheckRequest, arg_name="body")
@blueprint.output(replies.SampleItemReply)
@blueprint.doc(responses=[400, 404, 409, 413])
def check(sample_id: int, number: int, body: dict[str, Any]) -> dict[str, Any]:
    """Check or adjudicate an item, which makes a correction"""
    answering.check_item(workspace(), sample_id, number, current_user(), **body)
    return _item(sample_id, number)


def _results(sample_id: int) -> dict[str, Any]:
    return results.results_of(get_sheet(workspace(), sample_id, current_user())).as_json()


def _item(sample_id: int, number: int) -> dict[str, Any]:
    sheet = get_sheet(workspace(), sample_id, current_user())
    return sheet.record(sheet.item(number))
