"""The schemas that several areas of the API share."""

from collections.abc import Sequence
from typing import Any

from apiflask import Schema, fields, validators

from lexdb.services.documents.export import FORMATS
from lexdb.services.paging import MAX_PAGE_SIZE, PAGE_SIZE
from lexdb.types import TAG_FIELDS, TagField
from lexdb.wsd.registry import DEFAULT_METHOD, METHODS

METHOD_HELP = f"{', '.join(METHODS)}; for English, {DEFAULT_METHOD} if left out"


class MethodChoice(Schema):
    method = fields.String(allow_none=True, metadata={"description": METHOD_HELP})
    options = fields.Dict(
        keys=fields.String(), allow_none=True, metadata={"description": "The method's options, by name"}
    )


class FormatChoice(Schema):
    format = fields.String(load_default="jsonl", validate=validators.OneOf(FORMATS))
    checked = fields.Boolean(
        load_default=False, metadata={"description": "Only what a person confirmed or changed"}
    )


class Paging(Schema):
    cursor = fields.Integer(metadata={"description": "The `next` of the page before"})
    limit = fields.Integer(load_default=PAGE_SIZE, validate=validators.Range(1, MAX_PAGE_SIZE))


class Page(Schema):
    next = fields.Integer(required=True, allow_none=True, metadata={"description": "Null on the last page"})


class Rejected(Schema):
    name = fields.String(required=True)
    reason = fields.String(required=True)
    duplicate_of = fields.Integer(allow_none=True, metadata={"description": "The document with this content"})


class Job(Schema):
    id = fields.Integer(required=True)
    kind = fields.String(required=True)
    title = fields.String(required=True)
    state = fields.String(
        required=True, validate=validators.OneOf(["queued", "running", "done", "failed", "cancelled"])
    )
    total = fields.Integer(required=True, metadata={"description": "Documents, like `done` and `failed`"})
    done = fields.Integer(required=True)
    failed = fields.Integer(required=True)
    progress = fields.Float(required=True, metadata={"description": "From 0 to 1, by size"})
    words = fields.Integer(required=True, metadata={"description": "Tagged so far"})
    words_per_second = fields.Float(required=True, allow_none=True)
    seconds_left = fields.Float(required=True, allow_none=True)
    activity = fields.String(required=True, allow_none=True)
    parameters = fields.Dict(required=True)
    result = fields.Dict(required=True)
    created_at = fields.Float(required=True, metadata={"description": "Unix time, like all times here"})
    started_at = fields.Float(required=True, allow_none=True)
    finished_at = fields.Float(required=True, allow_none=True)


class Queued(Schema):
    job = fields.Nested(Job, required=True)


def field_of(kind: Any, description: str = "", **options: Any) -> fields.Field[Any]:
    """The schema's field for a kind of value, as `TagField` writes it."""
    if description:
        options["metadata"] = {"description": description}
    if isinstance(kind, list):
        return fields.List(field_of(kind[0]), **options)
    if isinstance(kind, tuple):
        return fields.Nested(_record(*kind), **options)
    return fields.Dict(**options) if kind is dict else Schema.TYPE_MAPPING[kind](**options)


def _record(name: str, declared: Sequence[TagField]) -> type[Any]:
    made = {
        each.name: field_of(
            each.kind,
            each.help,
            required=not each.omissible,
            allow_none=each.nullable,
            validate=validators.OneOf(each.choices) if each.choices else None,
        )
        for each in declared
    }
    return Schema.from_dict(made, name=name)


class Tag(_record("TagFields", TAG_FIELDS)):  # type: ignore[misc]
    pass


def file_replies(*media_types: str, conflict: str | None = None) -> dict[Any, Any]:
    """The OpenAPI replies of a route that sends a file. `conflict` says when it answers 409."""
    content = {name: {"schema": {"type": "string"}} for name in media_types}
    replies: dict[int, Any] = {200: {"description": "The file", "content": content}}
    if conflict:
        error = {"application/json": {"schema": {"$ref": "#/components/schemas/HTTPError"}}}
        replies[409] = {"description": conflict, "content": error}
    return replies


EXPORT_TYPES = list(dict.fromkeys(format.media_type for format in FORMATS.values()))
