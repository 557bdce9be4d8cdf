"""Picking a language by name, loading one from any page, and going on in it."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import LexdbError
from lexdb.formats.documents.language import language_in
from lexdb.lang.offered import usual_name
from lexdb.services.ingest.other_language import other_languages, tag_in_language
from lexdb.services.install.languages import start_language
from lexdb.services.jobs.status import get_job
from lexdb.services.resources.languages import LanguageChoice, list_languages
from lexdb.web.http.access import needs
from lexdb.web.http.context import workspace
from lexdb.web.http.language_offer import loading_context, offer
from lexdb.web.http.parameters import takes
from lexdb.web.pages.forms import field, refused

blueprint = Blueprint("languages", __name__)
blueprint.add_app_template_global(offer, "language_offer")
blueprint.add_app_template_filter(usual_name, "language_name")
blueprint.add_app_template_filter(language_in)


@blueprint.app_template_global()
def language_choices() -> list[LanguageChoice]:
    return list_languages(workspace())


@blueprint.app_template_global()
def refused_languages(job_id: int) -> list[tuple[str, int]]:
    return other_languages(workspace(), job_id).most_common()


@blueprint.post("/admin/languages")
@needs("admin")
def load() -> str:
    return loading(start_language(workspace(), field("lang")).id)


@blueprint.get("/languages/loading/<int:job_id>")
def loading(job_id: int) -> str:
    return render_template("languages/loading.html", **loading_context(get_job(workspace(), job_id)))


@blueprint.post("/jobs/<int:job_id>/language")
@takes(document=int)
def go_on(job_id: int) -> ResponseReturnValue:
    """Leads to `document` if that is among those that are now being tagged."""
    document_id = request.args.get("document", type=int)
    reader = document_id and url_for("reader.show", document_id=document_id)
    try:
        job = tag_in_language(workspace(), job_id, field("lang"))
    except LexdbError as error:
        return refused(error, reader or url_for("jobs.show", job_id=job_id))
    return redirect(
        reader if reader and not job.result["rejected"] else url_for("jobs.show", job_id=job.id), 303
    )
