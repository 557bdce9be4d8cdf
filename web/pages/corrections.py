"""Correcting a word in the reader, many lines at once, and the review queue."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import InputError, LexdbError
from lexdb.services.documents.reader import read_page_at
from lexdb.services.documents.stored import get_document
from lexdb.services.resources.wordnets import run_selector
from lexdb.services.review.corrections import Correction, Place, correct, list_corrections, undo
from lexdb.services.review.queue import lines_at, review_queue
from lexdb.services.review.selection import select_word, senses_named, unlisted_on
from lexdb.types import ENGLISH
from lexdb.web.http.access import author, needs
from lexdb.web.http.context import is_fragment_request, workspace
from lexdb.web.http.parameters import takes
from lexdb.web.pages.forms import done, field, on_failure, refused, way_back
from lexdb.web.pages.marking import mark
from lexdb.web.pages.templating import counted, spaced

blueprint = Blueprint("corrections", __name__)

_LINES_REVIEWED = 25


@blueprint.post("/documents/<int:document_id>/corrections")
@takes(brief=str)
def change_word(document_id: int) -> ResponseReturnValue:
    [version] = _numbers(field("version"), 1)
    spans = [field("undo")] if field("undo") else request.form.getlist("part")
    parts = [(start, end) for start, end in (_numbers(span, 2) for span in spans)]
    if not parts:
        raise InputError("No word is ticked. Tick those that the sense belongs to.")
    at = parts[0][0]
    _apply([Place(document_id, at, parts[-1][1], version, None if field("undo") else parts)])
    if not is_fragment_request():
        return redirect(url_for("reader.show", document_id=document_id, at=at), 303)
    page = read_page_at(workspace(), document_id, at)
    selection = select_word(workspace(), page, at, clues="brief" not in request.args)
    pieces = mark(page.passage, page.tags + unlisted_on(workspace(), page), page.corrections)
    return render_template("corrections/changed.html", selection=selection, pieces=pieces)


@blueprint.get("/documents/<int:document_id>/corrections")
@takes(cursor=int)
def history(document_id: int) -> str:
    page, _ = list_corrections(workspace(), document_id, cursor=request.args.get("cursor", type=int))
    document = get_document(workspace(), document_id)
    return render_template("corrections/history.html", document=document, page=page)


@blueprint.get("/corrections/senses")
@takes(q=str, lang=str)
def senses() -> str:
    """The senses of any word, as buttons for the panel."""
    query = request.args.get("q", "")
    found = senses_named(workspace(), query, request.args.get("lang") or ENGLISH)
    return render_template("corrections/_found.html", query=query, senses=found)


@blueprint.post("/corrections/choose")
def choose() -> ResponseReturnValue:
    try:
        return _lines_page(_ticked_lines())
    except LexdbError as error:
        return refused(error, way_back(url_for("search.index")))


def _lines_page(places: list[Place]) -> str:
    """Shows the lines as they now are. Their versions are taken here, with what the editor sees."""
    lines = lines_at(workspace(), places)
    lang = run_selector(lines[0].document.versions or {})
    query = field("q").strip() or lines[0].tag.sense.lemma.replace("_", " ")
    found = senses_named(workspace(), query, lang)
    return render_template("corrections/lines.html", lines=lines, query=query, senses=found, lang=lang)


@blueprint.post("/corrections")
def change_lines() -> ResponseReturnValue:
    try:
        return _change_lines()
    except LexdbError as error:  # the lines themselves are gone, so their form cannot be shown again
        return refused(error, way_back(url_for("search.index")))


@on_failure(lambda: _lines_page(_places("shown") or _places("line")))
def _change_lines() -> ResponseReturnValue:
    made = _apply(_ticked_lines())
    lines, sense = counted(len(made), "line"), made[0].sense
    if field("undo"):
        message = f"Undid the correction of {lines}."
    elif sense:
        message = f"Corrected {lines} to {spaced(sense.lemma)}: {sense.gloss[:200]}."
    else:
        message = f"Saved that no sense fits {lines}."
    return done(message, way_back(url_for("documents.index")))


@blueprint.get("/review")
@needs("editor")
@takes(collection=str, document=int, cursor=int)
def review() -> ResponseReturnValue:
    document_id, cursor = request.args.get("document", type=int), request.args.get("cursor", type=int)
    document = None if document_id is None else get_document(workspace(), document_id)
    name = document.collection if document else request.args.get("collection")
    if not name:
        return redirect(url_for("collections.index"))
    page = review_queue(workspace(), name, document_id=document_id, cursor=cursor, limit=_LINES_REVIEWED)
    return render_template(
        "corrections/review.html", collection=name, document=document, page=page, skipped=cursor or 0
    )


def _apply(places: list[Place]) -> list[Correction]:
    if field("undo"):
        return undo(workspace(), places, author())
    return correct(workspace(), places, None if field("none") else field("sense"), author())


def _ticked_lines() -> list[Place]:
    shown = {replace(place, version=None): place for place in _places("shown")}
    return list(shown.values()) if field("all") else [shown.get(place, place) for place in _places("line")]


def _places(name: str) -> list[Place]:
    """Each is DOCUMENT:START:END, and :VERSION once it has been shown for correcting."""
    found = (_numbers(line, 3, 4) for line in request.form.getlist(name))
    return [Place(id_, start, end, min(version, default=None)) for id_, start, end, *version in found]


def _numbers(text: str, *counts: int) -> list[int]:
    pieces = text.split(":")
    if len(pieces) not in counts or not all(each.isdecimal() and len(each) < 10 for each in pieces):
        raise InputError("The form is incomplete. Load the page again.")
    return [int(each) for each in pieces]
