"""The concordance and profiles."""

from typing import Any

from apiflask import APIBlueprint, Schema, fields, validators
from flask import Response

from lexdb.services.documents.export import FORMATS
from lexdb.services.search import concordance
from lexdb.services.search.profile import GROUPINGS, get_profile
from lexdb.services.search.query import CONDITIONS, Condition, Query
from lexdb.web.api.routes import reading
from lexdb.web.api.schemas import Page, Paging, Tag, field_of, file_replies
from lexdb.web.http.context import workspace
from lexdb.web.http.downloads import attachment

blueprint = APIBlueprint("search_api", __name__, tag="Search")


def _text(description: str, **options: Any) -> fields.String:
    return fields.String(metadata={"description": description}, **options)


def _count(description: str) -> fields.Integer:
    return fields.Integer(required=True, metadata={"description": description})


def _condition(condition: Condition) -> fields.Field[Any]:
    checks: list[Any] = [validators.OneOf(condition.choices)] if condition.choices else []
    if condition.limits:
        checks.append(validators.Range(*condition.limits))
    kind = [condition.kind] if condition.repeatable else condition.kind
    return field_of(kind, condition.help, validate=checks)


class Conditions(Schema.from_dict({name: _condition(each) for name, each in CONDITIONS.items()})):  # type: ignore[misc]
    pass


class Sorted(Conditions):
    sort = fields.String(load_default="position", validate=validators.OneOf(concordance.SORTS))


class SearchRequest(Sorted, Paging):
    cursor = _text("The `next` of the page before")  # type: ignore[assignment]


class DownloadRequest(Sorted):
    format = fields.String(load_default="jsonl", validate=validators.OneOf(concordance.DOWNLOAD_FORMATS))


class RankingRequest(Conditions, Paging):
    order = fields.String(load_default="hits", validate=validators.OneOf(concordance.RANKINGS))


class ProfileRequest(Conditions, Paging):
    by = fields.String(load_default="sense", validate=validators.OneOf(GROUPINGS))
    reference = _text("A collection or corpus to compare with, which turns the profile into keyness")
    rarer = fields.Boolean(metadata={"description": "List what is rarer here than in the reference"})


class Hit(Tag):
    class Meta:
        exclude = ("alternatives",)

    left = fields.String(required=True)
    right = fields.String(required=True)
    collection = fields.String(required=True)
    document_id = fields.Integer(required=True)


class Concordance(Schema):
    total = _count("Hits on all pages")
    documents = _count("That have a hit")
    unrated = _count("Further tags that a filter on confidence left out, because they have none")
    hits = fields.List(fields.Nested(Hit), required=True)
    next = _text("Null on the last page", required=True, allow_none=True)


class RankedDocument(Schema):
    id = fields.Integer(required=True)
    name = fields.String(required=True)
    collection = fields.String(required=True)
    hits = fields.Integer(required=True)
    per_thousand = fields.Float(required=True, metadata={"description": "Hits in 1,000 of its tags"})


class Ranking(Page):
    total = _count("Documents on all pages")
    documents = fields.List(fields.Nested(RankedDocument), required=True, attribute="items")


class ProfileRow(Schema):
    key = _text("To search for, as `sense_key`, `supersense` or `roget`", required=True)
    title = fields.String(required=True)
    uses = fields.Integer(required=True)
    share = fields.Float(required=True, metadata={"description": "Of `tags`"})
    lemma = _text("Only for a sense, like `pos`, `synset` and `gloss`")
    pos = fields.String()
    synset = fields.String()
    gloss = fields.String()
    reference_uses = fields.Integer(metadata={"description": "Only with a reference, like the next two"})
    log_likelihood = fields.Float()
    log_ratio = fields.Float()


class Profile(Page):
    total = _count("Rows on all pages")
    tags = _count("That meet the conditions")
    by_word_class = fields.Boolean(
        required=True, metadata={"description": "Whether keyness compares each part of speech with itself"}
    )
    rows = fields.List(fields.Nested(ProfileRow), required=True)


@reading(blueprint, "/search", SearchRequest, Concordance)
def search(query: dict[str, Any]) -> dict[str, Any]:
    """Find tagged words by meaning, with their context"""
    found = concordance.search(workspace(), _take_query(query), **query)
    return vars(found) | {"hits": [hit.as_json() for hit in found.hits]}


@blueprint.get("/search/export")
@blueprint.input(DownloadRequest, location="query", arg_name="query")
@blueprint.doc(
    responses=file_replies(*(FORMATS[name].media_type for name in concordance.DOWNLOAD_FORMATS))
    | {status: {} for status in (404, 413)}
)
def export(query: dict[str, Any]) -> Response:
    """Download all the hits of a search"""
    file = concordance.download(workspace(), _take_query(query), **query)
    return attachment(file.pieces, file.filename, file.media_type)


@reading(blueprint, "/search/documents", RankingRequest, Ranking)
def documents(query: dict[str, Any]) -> concordance.Ranking:
    """Rank documents by their hits"""
    return concordance.rank_documents(workspace(), _take_query(query), **query)


@reading(blueprint, "/profile", ProfileRequest, Profile)
def profile(query: dict[str, Any]) -> dict[str, Any]:
    """Count senses, supersenses or Roget themes, or find those that are key

    With `word`, the rows are that word's senses.
    """
    found = get_profile(workspace(), _take_query(query), **query)
    return vars(found) | {"rows": [row.as_json() for row in found.items]}


def _take_query(arguments: dict[str, Any]) -> Query:
    names = arguments.keys() & CONDITIONS.keys()
    return Query(**{name: arguments.pop(name) for name in names})
