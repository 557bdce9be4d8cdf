"""Listing, uploading, re-tagging and deleting documents."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.services.documents.collections import get_collection, get_contents
from lexdb.services.documents.stored import delete_document, get_document, list_documents
from lexdb.services.ingest.tag_jobs import retag_document
from lexdb.web.http.choices import method_and_options
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.http.uploads import submit_form
from lexdb.web.pages.forms import done, on_failure, way_back
from lexdb.web.pages.reader import same_page
from lexdb.web.pages.templating import HeaderLink

blueprint = Blueprint("documents", __name__, url_prefix="/documents")
header_link = HeaderLink("Documents", "documents.index", 10)


@blueprint.get("")
@takes(collection=str, cursor=int)
def index() -> str:
    name = request.args.get("collection") or None
    page = list_documents(workspace(), collection=name, cursor=request.args.get("cursor", type=int))
    if name is None:
        return render_template("documents/index.html", collection=None, documents=page)
    about = get_collection(workspace(), name)
    return render_template(
        "collections/collection.html",
        collection=about.name,
        about=about,
        contents=get_contents(workspace(), about),
        documents=page,
    )


@blueprint.post("")
def upload() -> ResponseReturnValue:
    submission = submit_form()
    if len(submission.documents) == 1 and not submission.rejected:
        return redirect(url_for("reader.show", document_id=submission.documents[0].id), 303)
    return redirect(url_for("jobs.show", job_id=submission.job.id), 303)


@blueprint.post("/<int:document_id>/retag")
@on_failure(same_page)
def retag(document_id: int) -> ResponseReturnValue:
    method, options = method_and_options(request.form)
    retag_document(workspace(), document_id, method=method, options=options)
    return redirect(way_back(url_for("reader.show", document_id=document_id)), 303)


@blueprint.post("/<int:document_id>/delete")
def delete(document_id: int) -> ResponseReturnValue:
    document = get_document(workspace(), document_id)
    delete_document(workspace(), document_id)
    return done(f"Deleted “{document.name}”.", url_for(".index", collection=document.collection))
