"""Watch and steer jobs."""

from typing import Any

from apiflask import APIBlueprint, Schema, fields

from lexdb.services import paging
from lexdb.services.jobs import status
from lexdb.services.jobs.presence import live_workers
from lexdb.web.api.routes import reading
from lexdb.web.api.schemas import Job, Page, Paging, Queued
from lexdb.web.http import steering
from lexdb.web.http.context import workspace

blueprint = APIBlueprint("jobs_api", __name__, tag="Jobs")


class JobReply(Job):
    pass


class JobPage(Page):
    jobs = fields.List(fields.Nested(Job), required=True, attribute="items")


class Failure(Schema):
    name = fields.String(required=True)
    reason = fields.String(required=True)
    document_id = fields.Integer(required=True, allow_none=True)


class FailurePage(Page):
    failures = fields.List(fields.Nested(Failure), required=True, attribute="items")


class Worker(Schema):
    name = fields.String(required=True)
    job_id = fields.Integer(required=True, allow_none=True, metadata={"description": "Null while it is idle"})
    started_at = fields.Float(required=True)
    seen_at = fields.Float(required=True)


class WorkerPage(Page):
    workers = fields.List(fields.Nested(Worker), required=True, attribute="items")


@reading(blueprint, "/jobs", Paging, JobPage)
def index(query: dict[str, Any]) -> paging.Page[status.Job]:
    """List jobs, newest first"""
    return status.list_jobs(workspace(), **query)


@blueprint.get("/jobs/<int:job_id>")
@blueprint.output(JobReply)
def show(job_id: int) -> status.Job:
    """Report a job's progress"""
    return status.get_job(workspace(), job_id)


@reading(blueprint, "/jobs/<int:job_id>/failures", Paging, FailurePage)
def failures(job_id: int, query: dict[str, Any]) -> paging.Page[status.Failure]:
    """List the documents that failed in a job, with the reasons"""
    return status.list_failures(workspace(), status.get_job(workspace(), job_id).id, **query)


@blueprint.post("/jobs/<int:job_id>/cancel")
@blueprint.output(JobReply)
@blueprint.doc(responses=[409])
def cancel(job_id: int) -> status.Job:
    """Stop a job; the documents that it has finished keep their tags"""
    return steering.cancel_job(job_id)


@blueprint.post("/jobs/<int:job_id>/retry")
@blueprint.output(Queued, 202, description="Queued")
@blueprint.doc(responses=[409])
def retry(job_id: int) -> dict[str, Any]:
    """Queue what a job left undone, as a new job"""
    return {"job": steering.retry_job(job_id)}


@reading(blueprint, "/workers", Paging, WorkerPage)
def workers(query: dict[str, Any]) -> paging.Page[Any]:
    """List the live workers"""
    return paging.page_of(live_workers(workspace()), **query)
