"""The reader: one passage of a document, with its words marked and explained."""

import json
from collections import Counter
from urllib.parse import parse_qs, urlsplit

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import InputError
from lexdb.lang.codes import is_right_to_left, language_tag
from lexdb.lang.en.heteronyms import sounds_of
from lexdb.services.documents import metadata
from lexdb.services.documents.collections import check_writable
from lexdb.services.documents.gaps import page_gaps
from lexdb.services.documents.reader import read_page, read_page_at
from lexdb.services.documents.stored import Document, get_document
from lexdb.services.jobs.presence import live_workers
from lexdb.services.jobs.status import get_job
from lexdb.services.review.selection import select_word, unlisted_on
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.pages.forms import done, on_failure, page_of_view, way_back
from lexdb.web.pages.marking import mark

blueprint = Blueprint("reader", __name__, url_prefix="/documents/<int:document_id>")
blueprint.add_app_template_global(sounds_of)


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
    pieces = mark(page.passage, page.tags + unlisted_on(workspace(), page), page.corrections)
    lacks_senses = any(gap.reason != "name" for gap in page_gaps(workspace(), page))
    return _render(page.document, page=page, pieces=pieces, selection=selection, lacks_senses=lacks_senses)


@blueprint.get("/explanation")
@takes(at=int, brief=str)
def explain(document_id: int) -> str:
    """`?brief` leaves out the clues, and so does not wait for the method."""
    at = request.args.get("at", 0, type=int)
    page = read_page_at(workspace(), document_id, at)
    selection = select_word(workspace(), page, at, clues="brief" not in request.args)
    return render_template("reader/selection.html", selection=selection)


def same_page() -> str:
    """The reader, at the page that sent a form."""
    page = parse_qs(urlsplit(way_back("")).query).get("page", [None])[0]
    return page_of_view("reader.show", **request.view_args or {}, page=page)


@blueprint.post("/metadata")
@on_failure(same_page)
def change_metadata(document_id: int) -> ResponseReturnValue:
    check_writable(get_document(workspace(), document_id))
    changes = _metadata_changes()
    with workspace().database.write() as connection:
        metadata.change_metadata(connection, {document_id: changes})
    return done("The metadata is saved.", way_back(url_for(".show", document_id=document_id)))


def _metadata_changes() -> dict[str, str | None]:
    """Rows that the editor left alone keep their kind of value, and others' changes to them."""
    columns = (request.form.getlist(name) for name in ("old_name", "old_value", "name", "value"))
    rows = [row for row in zip(*columns, strict=False) if any(map(str.strip, row))]
    filled = [(name, value) for _, _, name, value in rows if (name + value).strip()]
    if twice := next(
        (name for name, count in Counter(name for name, _ in filled).items() if count > 1), None
    ):
        raise InputError(f"The metadata has the field {twice[:60]!r} twice. Keep one.")
    metadata.checked_metadata(dict(filled))
    changed = [row for row in rows if row[:2] != row[2:]]
    given = metadata.checked_metadata(
        {name: value.replace("\r\n", "\n").strip() for _, _, name, value in changed if name.strip()}
    )
    return {old: None for old, *_ in changed if old} | given


@blueprint.app_template_global()
def metadata_rows(document: Document) -> list[tuple[str, str]]:
    return [
        (name, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
        for name, value in document.metadata.items()
    ]


@blueprint.app_template_global()
def language_attributes(code: str) -> dict[str, str]:
    """For an element that holds text in a language."""
    return {"lang": language_tag(code), "dir": "rtl" if is_right_to_left(code) else "ltr"}


def _render(document: Document, **context: object) -> str:
    if document.job_id and document.state in ("queued", "running"):
        context |= {"job": get_job(workspace(), document.job_id), "workers": live_workers(workspace())}
    return render_template("reader/document.html", document=document, **context)
