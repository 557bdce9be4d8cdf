"""The methods: what each does, how they differ on a sentence, and how they score."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.services.evaluation.checked import checked_names
from lexdb.services.evaluation.compare import MAX_CHARACTERS, USUAL_METHODS, Comparison, compare
from lexdb.services.evaluation.gold import gold_names
from lexdb.services.evaluation.run import SAMPLE_FOLDS, SPLIT_PARTS, Plan
from lexdb.services.jobs.status import list_jobs
from lexdb.types import ENGLISH
from lexdb.web.http.context import workspace
from lexdb.web.http.evaluations import queue_evaluation
from lexdb.web.http.parameters import takes
from lexdb.web.pages.forms import at_field, on_failure
from lexdb.web.pages.templating import HeaderLink
from lexdb.wsd.registry import METHODS

blueprint = Blueprint("methods", __name__, url_prefix="/methods")
header_link = HeaderLink("Methods", "methods.index", 40)

EXAMPLE = "The bank raised its interest rates, and the plant had to close a production line."


@blueprint.get("")
def index() -> str:
    return render_template("methods/index.html")


@blueprint.get("/compare")
@takes(text=str, lang=str, method=list, at=int)
@on_failure(lambda: _comparison_page())
def comparison() -> str:
    """With no query it only shows the form, since a method's first use may build its model."""
    if not request.args:
        return _comparison_page()
    with at_field("text"):
        at, lang = request.args.get("at", type=int), request.args.get("lang") or ENGLISH
        return _comparison_page(compare(workspace(), *_text_and_methods(), at, lang))


def _text_and_methods() -> tuple[str, list[str]]:
    chosen = request.args.getlist("method") or [name for name in USUAL_METHODS if name in METHODS]
    return request.args.get("text", "").strip() or EXAMPLE, chosen


def _comparison_page(result: Comparison | None = None) -> str:
    text, chosen = _text_and_methods()
    return render_template(
        "methods/compare.html", text=text, chosen=chosen, comparison=result, limit=MAX_CHARACTERS
    )


@blueprint.get("/evaluate")
@takes(cursor=int, corpus=str)
def evaluations() -> str:
    return render_template(
        "methods/evaluate.html",
        corpora=gold_names(workspace()),
        checked=checked_names(workspace()),
        jobs=list_jobs(workspace(), kind="evaluate", cursor=request.args.get("cursor", type=int)),
        folds=SAMPLE_FOLDS,
        parts=SPLIT_PARTS,
    )


@blueprint.post("/evaluate")
@on_failure(evaluations)
def evaluate() -> ResponseReturnValue:
    form, files = request.form, request.files.getlist("file")
    plan = Plan(
        raw="raw" in form,
        backoff="backoff" in form,
        folds=SAMPLE_FOLDS if form.get("division") == "folds" else None,
        split=form.get("division") == "split",
    )
    # The list of corpora always sends a name, so chosen files come first.
    corpus = None if any(file.filename for file in files) else form.get("corpus")
    job = queue_evaluation(corpus, files, form.getlist("method"), form.get("options", "").split(), plan)
    return redirect(url_for("jobs.show", job_id=job.id), 303)
