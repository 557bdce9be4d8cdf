"""Tag a text without storing it."""

from typing import Any

from apiflask import APIBlueprint, Schema, fields, validators
from marshmallow import ValidationError, validates_schema

from lexdb.errors import LimitError
from lexdb.formats.documents.language import Vocabulary, check_language
from lexdb.formats.documents.tokenised import Tokenised
from lexdb.services.tagging.tagger import Tagger, Wanted, get_tagger, wanted_words
from lexdb.types import ENGLISH
from lexdb.web.api.schemas import MethodChoice, Tag
from lexdb.web.http.access import needs
from lexdb.web.http.context import workspace
from lexdb.web.http.limits import MAX_TAG_CHARACTERS

blueprint = APIBlueprint("tag_api", __name__, tag="Tagging")


class TagRequest(MethodChoice):
    text = fields.String(metadata={"description": f"Up to {MAX_TAG_CHARACTERS:,} characters"})
    tokens = fields.List(
        fields.String(), metadata={"description": "In place of `text`, which is then these joined by spaces"}
    )
    target = fields.String(
        allow_none=True, metadata={"description": "Tag only this word, in any of its forms"}
    )
    span = fields.List(
        fields.Integer(strict=True),
        allow_none=True,
        validate=validators.Length(equal=2),
        metadata={"description": "Tag only the word of `text` at [START, END], in code points"},
    )
    pos = fields.Raw(
        allow_none=True,
        metadata={
            "type": ["string", "array"],
            "description": "The part of speech of the span or target, or a list with one or null for each "
            "token: n, v, a or r, a Universal tag or a Penn Treebank tag",
        },
    )
    lang = fields.String(allow_none=True, metadata={"description": "ISO 639-1 or 639-3; English if left out"})
    min_confidence = fields.Float(
        allow_none=True,
        validate=validators.Range(0, 1),
        metadata={"description": "Leave doubtful words untagged"},
    )

    @validates_schema(skip_on_field_errors=False, pass_original=True)
    def _check(self, body: dict[str, Any], sent: Any, **_: Any) -> None:
        if not isinstance(sent, dict):
            return
        if ("text" in sent) == ("tokens" in sent):
            raise ValidationError("Give either text or tokens.", "text")
        if "tokens" in sent and body.get("span"):
            raise ValidationError("A span is of a text. With tokens, give that token's pos.", "span")
        pos = body.get("pos")
        if "tokens" in sent and isinstance(pos, list):
            if not all(isinstance(each, str | None) for each in pos):
                raise ValidationError("Each must be a string or null.", "pos")
        elif pos is not None and not (isinstance(pos, str) and ("text" in sent or body.get("target"))):
            raise ValidationError("Give a string for a span or target, or a list for tokens.", "pos")


class TokenTag(Tag):
    tokens = fields.List(fields.Integer(), metadata={"description": "Its indexes, if the request had tokens"})


class TagReply(Schema):
    tags = fields.List(fields.Nested(TokenTag), required=True)


@blueprint.post("/tag")
@needs("reader")
@blueprint.input(TagRequest, arg_name="body")
@blueprint.output(TagReply)
@blueprint.doc(responses=[400, 413, 415])
def tag(body: dict[str, Any]) -> dict[str, Any]:
    """Tag a text, and store nothing

    A word that `target`, `span` or `pos` asks for gets its best sense whenever the wordnet has the word.
    """
    text, span, pos = (
        body["text"] if "text" in body else " ".join(body["tokens"]),
        body.get("span"),
        body.get("pos"),
    )
    check_size(len(text))
    classes, pos = (pos, None) if isinstance(pos, list) else (None, pos)
    wanted = wanted_words(body.get("target"), pos, body.get("min_confidence"), has_span=bool(span))
    tagger = get_tagger(
        workspace(), body.get("method"), lang=body.get("lang") or ENGLISH, options=body.get("options")
    )
    check_language(text, Vocabulary(tagger.lexicon))
    if "tokens" in body:
        return {"tags": _of_tokens(tagger, Tokenised.of_words(body["tokens"], classes), wanted)}
    if span:
        tags = tagger.tag_span(text, tuple(span), pos=wanted.pos, min_confidence=wanted.min_confidence)
    else:
        tags = list(tagger.tag(text, **wanted._asdict()))
    return {"tags": [tag.as_json() for tag in tags]}


def check_size(characters: int) -> None:
    if characters > MAX_TAG_CHARACTERS:
        raise LimitError(f"The text is over {MAX_TAG_CHARACTERS:,} characters. Upload it as a document.")


def _of_tokens(tagger: Tagger, tokenised: Tokenised, wanted: Wanted) -> list[dict[str, Any]]:
    tags = [tag for each in tokenised.passages() for tag in tagger.read_passages([each], wanted)[0].tags]
    return [tag.as_json() | {"tokens": own} for tag, own in zip(tags, tokenised.tokens_of(tags), strict=True)]
