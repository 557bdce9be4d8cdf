"""The reader: one passage of a document, with its words marked and explained."""

from flask import Blueprint, render_template, request

from lexdb.lang.codes import is_right_to_left, language_tag
from lexdb.services.documents.reader import read_page, read_page_at
from lexdb.services.documents.stored import Document, get_document
from lexdb.services.jobs.presence import live_workers
from lexdb.services.jobs.status import get_job
from lexdb.services.review.selection import select_word
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.pages.marking import mark

blueprint = Blueprint("reader", __name__, url_prefix="/documents/<int:document_id>")


@blueprint.get("")
@takes(page=int, at=int)
def show(document_id: int) -> str:
    """`?page=N` shows a page, and `?at=OFFSET` the page of a word, with that word selected."""
    document = get_document(workspace(), document_id)
    if document.run_id is None or not document.passages:
        return _render(document)
    at = request.args.get("at", type=int)
    if at is None:
        page = read_page(workspace(), document_id, request.args.get("page", 1, type=int) - 1)
    else:
        page = read_page_at(workspace(), document_id, at)
    selection = None if at is None else select_word(workspace(), page, at)
    pieces = mark(page.passage, page.tags, page.corrections)
    return _render(page.document, page=page, pieces=pieces, selection=selection)


@blueprint.get("/explanation")
@takes(at=int, brief=str)
def explain(document_id: int) -> str:
    """`?brief` leaves out the clues, and so does not wait for the method."""
    at = request.args.get("at", 0, type=int)
    page = read_page_at(workspace(), document_id, at)
    selection = select_word(workspace(), page, at, clues="brief" not in request.args)
    return render_template("reader/selection.html", selection=selection)


@blueprint.app_template_global()
def language_attributes(code: str) -> dict[str, str]:
    """For an element that holds text in a language."""
    return {"lang": language_tag(code), "dir": "rtl" if is_right_to_left(code) else "ltr"}


def _render(document: Document, **context: object) -> str:
    if document.job_id and document.state in ("queued", "running"):
        context |= {"job": get_job(workspace(), document.job_id), "workers": live_workers(workspace())}
    return render_template("reader/document.html", document=document, **context)
