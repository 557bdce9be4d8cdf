"""Cancelling and retrying jobs, for pages and the API alike."""

from flask import abort

from lexdb.services.ingest import tag_jobs
from lexdb.services.jobs.status import Job, get_job
from lexdb.web.http.access import has_role
from lexdb.web.http.context import workspace

# These change the resources that everyone shares.
_ADMIN_KINDS = ("load", "remove")


def may_steer(job: Job) -> bool:
    return has_role("admin" if job.kind in _ADMIN_KINDS else "editor")


def cancel_job(job_id: int) -> Job:
    _check(job_id)
    return tag_jobs.cancel_job(workspace(), job_id)


def retry_job(job_id: int) -> Job:
    _check(job_id)
    return tag_jobs.retry_job(workspace(), job_id)


def _check(job_id: int) -> None:
    if not may_steer(get_job(workspace(), job_id)):
        abort(403, "Only an admin may cancel or retry a job that changes resources.")
