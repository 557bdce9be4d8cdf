"""A search's frequencies, trends and collocates."""

from dataclasses import replace
from typing import Any

from flask import Blueprint

from lexdb.services.documents.metadata import Field
from lexdb.services.search.collocates import COLLOCATE_OPTIONS, MEASURES, get_collocates
from lexdb.services.search.frequencies import FREQUENCY_OPTIONS, TREND_OPTIONS, get_frequencies, get_trends
from lexdb.services.search.groupings import GROUPINGS
from lexdb.services.search.meanings import find_meanings
from lexdb.services.search.metadata_lists import list_metadata_fields
from lexdb.services.search.profile import Row, get_profile
from lexdb.services.search.query import Query
from lexdb.services.search.scope import find_lexicon
from lexdb.web.http.context import workspace
from lexdb.web.pages.searching import Context, State, cursor, search_view

blueprint = Blueprint("counting", __name__)

_ROWS = 250
_SENSES_OFFERED = 40


def _fields(state: State) -> Context:
    return {"fields": list_metadata_fields(workspace(), state.query)}


@blueprint.get("/frequencies")
@search_view("search/frequencies.html", FREQUENCY_OPTIONS, around=_fields)
def frequencies(state: State, fields: list[Field]) -> Context:
    if not state.query.names_meaning:
        return {}
    used = _with_defaults(state, fields)
    return {
        "used": used,
        "conditions_of": GROUPINGS,
        "report": get_frequencies(workspace(), state.query, cursor=cursor(), limit=_ROWS, **used),
    }


@blueprint.get("/trends")
@search_view("search/trends.html", TREND_OPTIONS, around=_fields)
def trends(state: State, fields: list[Field]) -> Context:
    used = _with_defaults(state, [field for field in fields if field.kind != "text"])
    if "by" not in used:
        return {}
    return {
        "used": used,
        "conditions_of": GROUPINGS,
        "report": get_trends(workspace(), state.query, cursor=cursor(), **used),
    }


@blueprint.get("/collocates")
@search_view(
    "search/collocates.html", COLLOCATE_OPTIONS, around=lambda state: {"senses": _senses(state.query)}
)
def collocates(state: State, senses: list[Row]) -> Context:
    if not state.query.names_meaning:
        return {}
    report = get_collocates(workspace(), state.query, cursor=cursor(), **state.options)
    return {"report": report, "measures": MEASURES}


def _with_defaults(state: State, fields: list[Field]) -> dict[str, Any]:
    """Time is the likeliest axis, and dates go by the year."""
    used = dict(state.options)
    if fields and "by" not in used:
        usable = [field for field in fields if not (field.kind == "date" and field.question)] or fields
        used["by"] = max(usable, key=lambda f: ("year" in f.name, f.kind == "date", f.kind == "number")).name
    if any(field.name == used.get("by") and field.kind == "date" for field in fields):
        used.setdefault("bin", "year")
    return used


def _senses(query: Query) -> list[Row]:
    """Those of the word searched for, to set side by side."""
    if query.phrase or query.cql or not (query.word or query.lemma or query.sense_key):
        return []
    word = replace(query.meaningless(), word=query.word, lemma=query.lemma)
    if not word.names_meaning:
        word = replace(
            word, lemma=find_meanings(workspace(), find_lexicon(workspace(), query), query)[0].lemma
        )
    return [row for row in get_profile(workspace(), word, limit=_SENSES_OFFERED).items if row.uses]
