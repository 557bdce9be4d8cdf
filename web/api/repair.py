"""Restore a text's letter case and accents."""

from typing import Any

from apiflask import APIBlueprint, Schema, fields

from lexdb.errors import LimitError
from lexdb.services.tagging.repair import Repairer, repaired
from lexdb.types import ENGLISH
from lexdb.web.http.access import needs
from lexdb.web.http.context import workspace
from lexdb.web.http.limits import MAX_TAG_CHARACTERS

blueprint = APIBlueprint("repair_api", __name__, tag="Tagging")


class RepairRequest(Schema):
    text = fields.String(required=True, metadata={"description": f"Up to {MAX_TAG_CHARACTERS:,} characters"})
    lang = fields.String(allow_none=True, metadata={"description": "ISO 639-1 or 639-3; English if left out"})


class RepairChange(Schema):
    start = fields.Integer(
        required=True, metadata={"description": "In code points of the text that was sent"}
    )
    end = fields.Integer(required=True)
    before = fields.String(required=True)
    after = fields.String(required=True)


class RepairReply(Schema):
    text = fields.String(required=True)
    changes = fields.List(fields.Nested(RepairChange), required=True)


@blueprint.post("/repair")
@needs("reader")
@blueprint.input(RepairRequest, arg_name="body")
@blueprint.output(RepairReply)
@blueprint.doc(responses=[400, 413, 415])
def repair(body: dict[str, Any]) -> dict[str, Any]:
    """Restore a text's letter case and accents, and store nothing"""
    text = body["text"]
    if len(text) > MAX_TAG_CHARACTERS:
        raise LimitError(
            f"The text is over {MAX_TAG_CHARACTERS:,} characters. Send it in parts, or use `lexdb repair`."
        )
    repairer = Repairer(workspace(), body.get("lang") or ENGLISH)
    repairer.check_language(text)
    changes = list(repairer.changes(text))
    return {"text": repaired(text, changes), "changes": [change._asdict() for change in changes]}
