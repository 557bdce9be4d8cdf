"""Listing collections, and re-tagging or deleting one as a whole. Its own page is its list of documents."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.services.documents.collections import get_collection, get_contents, list_collections, list_corpora
from lexdb.services.documents.export import export_collection
from lexdb.services.documents.stored import delete_collection
from lexdb.services.ingest.tag_jobs import retag_collection
from lexdb.web.http.choices import method_and_options
from lexdb.web.http.context import workspace
from lexdb.web.http.downloads import attachment
from lexdb.web.http.parameters import takes
from lexdb.web.pages.forms import done, on_failure, page_of_view
from lexdb.web.pages.templating import counted

blueprint = Blueprint("collections", __name__, url_prefix="/collections")


@blueprint.get("")
@takes(cursor=int)
def index() -> str:
    page = list_collections(workspace(), cursor=request.args.get("cursor", type=int))
    contents = [get_contents(workspace(), collection) for collection in page.items]
    corpora = list_corpora(workspace())
    return render_template("collections/index.html", collections=page, contents=contents, corpora=corpora)


def _its_page() -> str:
    return page_of_view("documents.index", collection=request.args.get("name"))


@blueprint.get("/export")
@takes(name=str, format=str, checked=str)
def export() -> ResponseReturnValue:
    """The API's route has the name in its path, which cannot hold every name that was once allowed."""
    name, format = request.args.get("name", ""), request.args.get("format", "jsonl")
    file = export_collection(workspace(), name, format, checked=request.args.get("checked") in ("1", "true"))
    return attachment(file.pieces, file.filename, file.media_type)


@blueprint.post("/retag")
@on_failure(_its_page)
@takes(name=str)
def retag() -> ResponseReturnValue:
    method, options = method_and_options(request.form)
    job = retag_collection(workspace(), request.args.get("name", ""), method=method, options=options)
    return redirect(url_for("jobs.show", job_id=job.id), 303)


@blueprint.post("/delete")
@on_failure(index)
@takes(name=str)
def delete() -> ResponseReturnValue:
    collection = get_collection(workspace(), request.args.get("name", ""))
    delete_collection(workspace(), collection.name)
    return done(
        f"Deleted “{collection.name}” and its {counted(collection.documents, 'document')}.", url_for(".index")
    )
