"""The concordance, and documents ranked by a meaning."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import InputError, NotFoundError
from lexdb.services.search.concordance import MAX_SORTED, SORTS, rank_documents, search
from lexdb.services.search.meanings import interpret
from lexdb.services.search.profile import Profile, get_profile
from lexdb.services.search.query import Query
from lexdb.web.http.context import workspace
from lexdb.web.http.errors import status_and_headers
from lexdb.web.http.parameters import takes
from lexdb.web.pages.searching import QUERY_KINDS, argument, page_context
from lexdb.web.pages.templating import HeaderLink

blueprint = Blueprint("search", __name__, url_prefix="/search")
header_link = HeaderLink("Search", "search.index", 20)

_SENSES_OF_A_WORD = 100
_SENSES_OF_A_CLASS = 24


@blueprint.get("")
@takes(q=str, by=str, sort=str, order=str, cursor=str, **QUERY_KINDS)
def index() -> ResponseReturnValue:
    """`?q=` takes what was typed, and leads to an address with the API's parameters."""
    query, context = page_context()
    context |= {
        "query": query,
        "sorts": SORTS,
        "sort": argument("sort") or "position",
        "max_sorted": MAX_SORTED,
    }
    try:
        if typed := argument("q"):
            meant = _meant(typed, query)
            return redirect(url_for(".index", **meant.as_arguments()))
        if query.names_meaning:
            context |= _results(query, context["sort"])
    except (InputError, NotFoundError) as error:
        return render_template("search/index.html", error=str(error), **context), *status_and_headers(error)
    return render_template("search/index.html", **context)


def _meant(typed: str, query: Query) -> Query:
    if argument("by") == "roget":
        return replace(query, roget=typed)
    return interpret(workspace(), typed, query)


def _results(query: Query, sort: str) -> dict[str, Any]:
    ranked = argument("order")
    if ranked:
        found = search(workspace(), query, limit=1)
        ranking = rank_documents(
            workspace(), query, order=ranked, cursor=request.args.get("cursor", type=int)
        )
    else:
        found, ranking = search(workspace(), query, sort=sort, cursor=argument("cursor")), None
    wider = replace(query, sense_key=None)
    if not wider.names_meaning:
        wider = replace(wider, lemma=found.lemma)
    return {"found": found, "ranking": ranking, "wider": wider, "senses": _senses(wider)}


def _senses(query: Query) -> Profile:
    limit = _SENSES_OF_A_WORD if query.word or query.lemma else _SENSES_OF_A_CLASS
    return get_profile(workspace(), query, limit=limit)
