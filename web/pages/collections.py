"""Listing collections, and re-tagging or deleting one as a whole. Its own page is its list of documents."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.services.documents.collections import get_contents, list_collections, list_corpora
from lexdb.services.documents.stored import delete_collection
from lexdb.services.ingest.tag_jobs import retag_collection
from lexdb.web.http.choices import method_and_options
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes

blueprint = Blueprint("collections", __name__, url_prefix="/collections")


@blueprint.get("")
@takes(cursor=int)
def index() -> str:
    page = list_collections(workspace(), cursor=request.args.get("cursor", type=int))
    contents = [get_contents(workspace(), collection) for collection in page.items]
    corpora = list_corpora(workspace())
    return render_template("collections/index.html", collections=page, contents=contents, corpora=corpora)


@blueprint.post("/retag")
@takes(name=str)
def retag() -> ResponseReturnValue:
    method, options = method_and_options(request.form)
    job = retag_collection(workspace(), request.args.get("name", ""), method=method, options=options)
    return redirect(url_for("jobs.show", job_id=job.id), 303)


@blueprint.post("/delete")
@takes(name=str)
def delete() -> ResponseReturnValue:
    delete_collection(workspace(), request.args.get("name", ""))
    return redirect(url_for(".index"), 303)
