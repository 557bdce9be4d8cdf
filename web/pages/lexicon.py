"""Searching and walking the lexicon. `?lang=` chooses the wordnet, and follows every link."""

from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import NotFoundError
from lexdb.services.lexicon import search as searching
from lexdb.services.lexicon.compare import compare as compare_senses
from lexdb.services.lexicon.lookup import look_up_sense, look_up_synset, look_up_word
from lexdb.services.lexicon.roget_heads import head_scores
from lexdb.services.lexicon.similarity import MEASURES
from lexdb.services.lexicon.walking import hyponyms, paths_to, surroundings
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.types import ENGLISH
from lexdb.web.http.context import is_fragment_request, workspace
from lexdb.web.http.parameters import takes
from lexdb.web.pages.neighbourhood import lay_out
from lexdb.web.pages.templating import HeaderLink

blueprint = Blueprint("lexicon", __name__)
header_link = HeaderLink("Lexicon", "lexicon.search", 30)

_RESULTS_SHOWN = 25
_FIRST_LINKS = slice(8)
_MORE_LINKS = 100
_LINKS_DRAWN = slice(12)


@blueprint.url_defaults
def keep_wordnet(_endpoint: str, values: dict[str, Any]) -> None:
    if "lang" not in values and request and request.blueprint == blueprint.name:
        values["lang"] = request.args.get("lang") or None


@blueprint.get("/lexicon")
@takes(lang=str, q=str, cursor=int, **{"in": str})
def search() -> ResponseReturnValue:
    """Goes straight to what `q` names. With `in=definitions`, or if it names nothing, lists matches."""
    query = request.args.get("q", "").strip()
    if not query:
        return _search_page()
    if request.args.get("in") != "definitions":
        found = searching.match(workspace(), query, _lang())
        if found.lemmas:
            return redirect(url_for(".word", word=query))
        if found.sense:
            return redirect(url_for(".sense", key=found.sense.id))
        if found.synset:
            return redirect(url_for(".synset", synset_id=found.synset))
    return _results(query)


@blueprint.get("/words/<text:word>")
@takes(lang=str, head=str, cursor=int)
def word(word: str) -> ResponseReturnValue:
    """`?head=NUMBER` marks the senses that are linked to a Roget head."""
    view = look_up_word(workspace(), word, _lang())
    if not view.entries:
        return _results(word), 404
    head = request.args.get("head", "")
    linked = head_scores(workspace(), head) if head in view.roget else {}
    return render_template("lexicon/word.html", view=view, head=head, linked=linked)


@blueprint.get("/senses/<text:key>")
@takes(lang=str)
def sense(key: str) -> str:
    view = look_up_sense(workspace(), key, _lang(), links=_FIRST_LINKS)
    return render_template("lexicon/synset.html", view=view)


@blueprint.get("/synsets/<text:synset_id>")
@takes(lang=str)
def synset(synset_id: str) -> str:
    view = look_up_synset(workspace(), synset_id, _lang(), links=_FIRST_LINKS)
    return render_template("lexicon/synset.html", view=view)


@blueprint.get("/links/<relation>/<text:identifier>")
@takes(lang=str, cursor=int)
def links(relation: str, identifier: str) -> str:
    """More links of one relation: a page, or for the script only its rows."""
    start = max(_cursor() or 0, 0)
    centre, groups = surroundings(workspace(), identifier, _lang(), links=slice(start, start + _MORE_LINKS))
    group = next((group for group in groups if group.name == relation), None) or abort(404)
    template = "lexicon/_links.html" if is_fragment_request() else "lexicon/links.html"
    return render_template(template, synset=centre, identifier=identifier, group=group, start=start)


@blueprint.get("/hierarchy/<text:synset_id>")
@takes(lang=str, cursor=int)
def hierarchy(synset_id: str) -> str:
    paths = paths_to(workspace(), synset_id, _lang())
    page = hyponyms(workspace(), synset_id, _lang(), cursor=_cursor())
    return render_template("lexicon/hierarchy.html", synset=paths[0][-1], paths=paths, page=page)


@blueprint.get("/branches/<text:synset_id>")
@takes(lang=str, cursor=int)
def branches(synset_id: str) -> str:
    """A level of the tree, for the script that opens it."""
    page = hyponyms(workspace(), synset_id, _lang(), cursor=_cursor())
    return render_template("lexicon/_branches.html", synset_id=synset_id, page=page)


@blueprint.get("/neighbourhood/<text:synset_id>")
@takes(lang=str)
def neighbourhood(synset_id: str) -> str:
    centre, groups = surroundings(workspace(), synset_id, _lang(), links=_LINKS_DRAWN)
    return render_template("lexicon/neighbourhood.html", synset=centre, picture=lay_out(centre, groups))


@blueprint.get("/compare")
@takes(lang=str, first=str, second=str)
def compare() -> ResponseReturnValue:
    sides = {name: request.args.get(name, "").strip() for name in ("first", "second")}
    if not all(sides.values()):
        return render_template("lexicon/compare.html", sides=sides)
    try:
        comparison = compare_senses(workspace(), sides["first"], sides["second"], _lang())
    except NotFoundError as error:
        return render_template("lexicon/compare.html", sides=sides, problem=str(error)), 404
    return render_template("lexicon/compare.html", sides=sides, comparison=comparison, measures=MEASURES)


def _results(query: str) -> str:
    result = searching.search(workspace(), query, _lang(), cursor=_cursor(), limit=_RESULTS_SHOWN)
    return _search_page(query=query, result=result)


def _search_page(**context: object) -> str:
    chosen = get_lexicon(workspace(), _lang())
    return render_template("lexicon/search.html", chosen=chosen, **context)


def _lang() -> str:
    return request.args.get("lang") or ENGLISH


def _cursor() -> int | None:
    return request.args.get("cursor", type=int)
