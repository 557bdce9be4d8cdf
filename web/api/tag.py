"""Tag a text without storing it."""

from typing import Any

from apiflask import APIBlueprint, Schema, fields, validators

from lexdb.errors import LimitError
from lexdb.formats.documents.language import Vocabulary, check_language
from lexdb.services.tagging.tagger import get_tagger
from lexdb.types import ENGLISH
from lexdb.web.api.schemas import MethodChoice, Tag
from lexdb.web.http.access import needs
from lexdb.web.http.context import workspace
from lexdb.web.http.limits import MAX_TAG_CHARACTERS

blueprint = APIBlueprint("tag_api", __name__, tag="Tagging")


class TagRequest(MethodChoice):
    text = fields.String(required=True, metadata={"description": f"Up to {MAX_TAG_CHARACTERS:,} characters"})
    target = fields.String(
        allow_none=True, metadata={"description": "Tag only this word, in any of its forms"}
    )
    lang = fields.String(allow_none=True, metadata={"description": "ISO 639-1 or 639-3; English if left out"})
    min_confidence = fields.Float(
        allow_none=True,
        validate=validators.Range(0, 1),
        metadata={"description": "Leave doubtful words untagged"},
    )


class TagReply(Schema):
    tags = fields.List(fields.Nested(Tag), required=True)


@blueprint.post("/tag")
@needs("reader")
@blueprint.input(TagRequest, arg_name="body")
@blueprint.output(TagReply)
@blueprint.doc(responses=[400, 413, 415])
def tag(body: dict[str, Any]) -> dict[str, Any]:
    """Tag a text, and store nothing"""
    if len(body["text"]) > MAX_TAG_CHARACTERS:
        raise LimitError(f"The text is over {MAX_TAG_CHARACTERS:,} characters. Upload it as a document.")
    tagger = get_tagger(
        workspace(), body.get("method"), lang=body.get("lang") or ENGLISH, options=body.get("options")
    )
    check_language(body["text"], Vocabulary(tagger.lexicon))
    tags = tagger.tag(
        body["text"], target=body.get("target") or None, min_confidence=body.get("min_confidence")
    )
    return {"tags": [tag.as_json() for tag in tags]}
