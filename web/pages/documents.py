"""Listing, uploading, re-tagging and deleting documents."""

from collections.abc import Sequence
from itertools import groupby

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.formats.documents.preview import previews
from lexdb.formats.documents.records import suffix_of
from lexdb.services.documents.collections import get_collection, get_contents
from lexdb.services.documents.stored import Document, delete_document, get_document, list_documents
from lexdb.services.ingest.changed import list_outdated, outdating_jobs, replace_outdated
from lexdb.services.ingest.tag_jobs import retag_document
from lexdb.services.jobs.status import get_job
from lexdb.services.paging import PAGE_SIZE
from lexdb.web.http.choices import method_and_options
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.http.uploads import align_form, sent_files, submit_form
from lexdb.web.pages.forms import done, on_failure, way_back
from lexdb.web.pages.reader import same_page
from lexdb.web.pages.templating import HeaderLink

blueprint = Blueprint("documents", __name__, url_prefix="/documents")
header_link = HeaderLink("Documents", "documents.index", 10)

_TABLES_SHOWN = 20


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
@on_failure(index)
def upload() -> ResponseReturnValue:
    if [suffix_of(file.name) for file in sent_files()] == [".tmx"]:
        return redirect(url_for("jobs.show", job_id=align_form(request.form.get("lang")).id), 303)
    submission = submit_form()
    if submission.outdated or submission.notes:
        return redirect(url_for(".sent", job_id=submission.job.id), 303)
    if len(submission.documents) == 1 and not submission.rejected:
        return redirect(url_for("reader.show", document_id=submission.documents[0].id), 303)
    return redirect(url_for("jobs.show", job_id=submission.job.id), 303)


@blueprint.post("/preview")
def preview() -> str:
    found = [table for file in sent_files()[:_TABLES_SHOWN] for table in previews(file)]
    return render_template("documents/_preview.html", previews=found)


@blueprint.get("/sent/<int:job_id>")
def sent(job_id: int) -> str:
    job = get_job(workspace(), job_id)
    if job.kind != "tag":
        abort(404)
    outdated, total = list_outdated(workspace(), job_id, PAGE_SIZE)
    return render_template("documents/sent.html", job=job, outdated=outdated, total=total)


@blueprint.post("/sent/<int:job_id>")
def replace(job_id: int) -> ResponseReturnValue:
    summary = replace_outdated(workspace(), job_id).summary
    return done(
        summary, url_for(".index", collection=get_job(workspace(), job_id).parameters.get("collection"))
    )


@blueprint.app_template_global()
def outdating(documents: Sequence[Document]) -> dict[int, int]:
    return outdating_jobs(workspace(), [document.id for document in documents])


@blueprint.app_template_filter()
def page_ranges(numbers: Sequence[int]) -> str:
    """Such as "1–3, 7"."""
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ]
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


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
