"""Loading and removing resources. Both run as jobs."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.services.install.languages import start_language
from lexdb.services.jobs.status import Job
from lexdb.services.resources.catalogue import list_resources
from lexdb.web.http.access import needs
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.pages.forms import field, on_failure

blueprint = Blueprint("resources", __name__, url_prefix="/admin/resources")


@blueprint.get("")
@needs("admin")
def index() -> str:
    # Here and below: importing every loader would slow the server's start.
    from lexdb.services.install import offers

    return render_template("admin/resources.html", resources=list_resources(workspace()), offers=offers)


@blueprint.post("/download")
@needs("admin")
@on_failure(index)
def download() -> ResponseReturnValue:
    from lexdb.services.install.offers import start_download

    return _show(start_download(workspace(), field("resource")))


@blueprint.post("/language")
@needs("admin")
@on_failure(index)
def language() -> ResponseReturnValue:
    return _show(start_language(workspace(), field("lang")))


@blueprint.post("/upload")
@needs("admin")
@on_failure(index)
def upload() -> ResponseReturnValue:
    from lexdb.services.install.offers import Upload, start_upload

    files = {"path": request.files.get("file"), "links": request.files.get("links")}
    uploads = {name: Upload(file.filename or "", file.stream) for name, file in files.items() if file}
    lang, name = (field(option).strip() or None for option in ("lang", "name"))
    return _show(start_upload(workspace(), field("kind"), uploads, lang=lang, name=name))


@blueprint.post("/remove")
@needs("admin")
@on_failure(index)
@takes(resource=str)
def remove() -> ResponseReturnValue:
    from lexdb.services.install.jobs import start_removal

    return _show(start_removal(workspace(), request.args.get("resource", "")))


def _show(job: Job) -> ResponseReturnValue:
    return redirect(url_for("jobs.show", job_id=job.id), 303)
