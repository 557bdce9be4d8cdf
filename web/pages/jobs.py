"""Watching and steering jobs."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.services.documents.collections import find_collection
from lexdb.services.documents.metadata import date_questions
from lexdb.services.documents.stored import list_documents
from lexdb.services.jobs.presence import live_workers
from lexdb.services.jobs.status import get_job, list_failures, list_jobs
from lexdb.services.paging import PAGE_SIZE
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.http.steering import cancel_job, may_steer, retry_job
from lexdb.web.pages.forms import done, on_failure
from lexdb.web.pages.templating import HeaderLink

blueprint = Blueprint("jobs", __name__, url_prefix="/jobs")
header_link = HeaderLink("Jobs", "jobs.index", 50)


@blueprint.get("")
@takes(cursor=int)
def index() -> str:
    jobs = list_jobs(workspace(), cursor=request.args.get("cursor", type=int))
    return render_template("jobs/index.html", jobs=jobs, workers=live_workers(workspace()))


@blueprint.get("/<int:job_id>")
@takes(cursor=int, failures=int, rejected=int)
def show(job_id: int) -> str:
    job = get_job(workspace(), job_id)
    collection = find_collection(workspace(), job.parameters["collection"]) if job.kind == "tag" else None
    return render_template(
        "jobs/job.html",
        job=job,
        collection=collection,
        doubtful_dates=date_questions(workspace(), collection.id) if collection and not job.active else [],
        may_steer=may_steer(job),
        failures=list_failures(workspace(), job_id, cursor=request.args.get("failures", type=int)),
        first_rejected=max(request.args.get("rejected", 0, type=int), 0),
        page_size=PAGE_SIZE,
        documents=list_documents(workspace(), job_id=job_id, cursor=request.args.get("cursor", type=int)),
        workers=live_workers(workspace()),
    )


def _same_job() -> str:
    return show(**request.view_args or {})


@blueprint.post("/<int:job_id>/cancel")
@on_failure(_same_job)
def cancel(job_id: int) -> ResponseReturnValue:
    cancel_job(job_id)
    return done(f"Job {job_id} is cancelled.", url_for(".show", job_id=job_id))


@blueprint.post("/<int:job_id>/retry")
@on_failure(_same_job)
def retry(job_id: int) -> ResponseReturnValue:
    successor = get_job(workspace(), job_id).result.get("retried_as") or retry_job(job_id).id
    return done(f"Job {job_id} is retried as job {successor}.", url_for(".show", job_id=successor))
