"""Finding a word's senses in a collection."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.services.documents.collections import list_collections
from lexdb.services.evaluation.induction import KIND, METHODS, get_induction, start_induction
from lexdb.services.jobs.status import list_jobs
from lexdb.services.paging import every_item
from lexdb.services.resources.raw_text import COLLECTION_PREFIX, list_raw_corpora
from lexdb.web.http.choices import method_and_options
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.pages.forms import on_failure
from lexdb.web.pages.hub_tree import lay_out
from lexdb.web.pages.templating import HeaderLink

blueprint = Blueprint("induction", __name__, url_prefix="/induction")
header_link = HeaderLink("Induction", "induction.index", 45)

HUBS_IN_PICTURE = 6


@blueprint.get("")
@takes(word=str, corpus=str, cursor=int)
def index() -> str:
    collections = every_item(partial(list_collections, workspace()))
    corpora = [(COLLECTION_PREFIX + each.name, each.name) for each in collections]
    corpora += [(each.name, each.title) for each in list_raw_corpora(workspace())]
    jobs = list_jobs(workspace(), kind=KIND, cursor=request.args.get("cursor", type=int))
    return render_template("induction/index.html", corpora=corpora, inducers=METHODS, jobs=jobs)


@blueprint.post("")
@on_failure(index)
def start() -> ResponseReturnValue:
    method, options = method_and_options(request.form)
    corpus, word = request.form.get("corpus", ""), request.form.get("word", "")
    job = start_induction(workspace(), corpus, word, method or "hyperlex", options)
    return redirect(url_for(".show", job_id=job.id), 303)


@blueprint.get("/<int:job_id>")
def show(job_id: int) -> ResponseReturnValue:
    job = get_induction(workspace(), job_id)
    if job.state != "done":
        return redirect(url_for("jobs.show", job_id=job_id))
    hubs = [sense["tree"] for sense in job.result["senses"][:HUBS_IN_PICTURE] if sense["tree"]]
    picture = lay_out(job.parameters["word"], hubs) if hubs else None
    return render_template("induction/senses.html", job=job, picture=picture, hubs=len(hubs))
