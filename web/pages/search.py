"""The concordance, and documents ranked by their hits."""

from dataclasses import replace

from flask import Blueprint, request

from lexdb.errors import InputError
from lexdb.services.resources.wordnets import list_lexicons
from lexdb.services.search.concordance import LINE_OPTIONS, RANKING_OPTIONS, SORTS, rank_documents, search
from lexdb.services.search.cql import with_punctuation
from lexdb.services.search.profile import get_profile
from lexdb.web.http.context import workspace
from lexdb.web.pages.searching import Context, State, cursor, search_view
from lexdb.web.pages.templating import HeaderLink

blueprint = Blueprint("search", __name__, url_prefix="/search")
header_link = HeaderLink("Search", "search.index", 20)

_SENSES_OF_A_WORD = 100
_SENSES_OF_A_CLASS = 24


@blueprint.get("")
@search_view("search/index.html", LINE_OPTIONS | RANKING_OPTIONS, cursor=str, by=str)
def index(state: State) -> Context | str:
    query, options = state.query, dict(state.options)
    if "by" in request.args:
        raise InputError("by says how to take q. Give both, or neither.")
    if not query.names_meaning:
        return {}
    if "seed" in options and "sample" not in options:  # the form's Sample was emptied
        return state.url(seed=None)
    if order := options.pop("order", None):
        if options:
            raise InputError("Documents are ranked, not sorted or sampled. Leave that out.")
        found = search(workspace(), query, limit=1)
        ranking = rank_documents(workspace(), query, order=order, cursor=cursor())
    else:
        found, ranking = search(workspace(), query, cursor=request.args.get("cursor"), **options), None
    wider = replace(query, sense_key=None)
    if not wider.names_meaning:
        wider = replace(wider, lemma=found.lemma)
    senses = get_profile(
        workspace(), wider, limit=_SENSES_OF_A_WORD if wider.word or wider.lemma else _SENSES_OF_A_CLASS
    )
    looser = replace(query, phrase=None, cql=cql) if (cql := with_punctuation(query.phrase or "")) else None
    loaded = {(each.inventory, each.version) for each in list_lexicons(workspace())}
    return {
        "found": found,
        "ranking": ranking,
        "wider": wider,
        "senses": senses,
        "sorts": SORTS,
        "loaded": loaded,
        "looser": looser and (looser, search(workspace(), looser, limit=1).total),
    }
