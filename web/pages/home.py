"""The home page: tag pasted text, or watch the first start load its resources."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import InputError, LimitError
from lexdb.formats.documents.language import Vocabulary, check_language, likelier_language
from lexdb.services.install.setup import setup_status
from lexdb.services.resources.catalogue import list_resources
from lexdb.services.tagging.sounds import selected_sounds
from lexdb.services.tagging.tagger import Tagger, get_tagger
from lexdb.text.passages import split_passages
from lexdb.types import ENGLISH, Passage, Tag
from lexdb.web.http.access import needs
from lexdb.web.http.choices import method_and_options
from lexdb.web.http.context import is_fragment_request, workspace
from lexdb.web.http.limits import MAX_PASTE_CHARACTERS
from lexdb.web.http.readiness import has_been_ready
from lexdb.web.pages.forms import on_failure
from lexdb.web.pages.marking import mark

blueprint = Blueprint("home", __name__)

EXAMPLE = "The bank raised its interest rates, so we sold the house and rented a cabin by the lake."


@blueprint.get("/")
def index() -> str:
    if not has_been_ready():
        return render_template("home/setup.html", status=setup_status(workspace()))
    return _home()


@blueprint.route("/try", methods=["GET", "POST"])
@needs("reader")
@on_failure(lambda: _home())
def tag() -> ResponseReturnValue:
    if request.method == "GET":
        return redirect(url_for(".index"))
    tagger = _chosen_tagger()
    text = _pasted_text(tagger)
    pieces = [piece for passage in split_passages(text) for piece in mark(passage, _marked(tagger, passage))]
    result = {"text": text, "tagger": tagger, "pieces": pieces, "is_example": text == EXAMPLE}
    result["likelier"] = likelier_language(text, Vocabulary(tagger.lexicon))
    return render_template("home/tagged.html", **result) if is_fragment_request() else _home(**result)


@blueprint.post("/try/explanation")
@needs("reader")
def explain() -> str:
    at = request.form.get("at", -1, type=int)
    tagger = _chosen_tagger()
    for passage in split_passages(_pasted_text(tagger)):
        if passage.start <= at < passage.end:
            explanation = tagger.explain(passage, at)
            sounds = selected_sounds(workspace(), passage, tagger.lexicon.language, explanation)
            return render_template("reader/explanation.html", explanation=explanation, sounds=sounds)
    raise InputError("That position is outside the text. Select a word again.")


def _chosen_tagger() -> Tagger:
    method, options = method_and_options(request.form)
    return get_tagger(workspace(), method, lang=request.form.get("lang") or ENGLISH, options=options)


def _marked(tagger: Tagger, passage: Passage) -> list[Tag]:
    [(tags, untagged)] = tagger.read_passages([passage])
    return tags + [gap for gap in untagged if gap.reason == "unlisted"]


def _home(**result: Any) -> str:
    return render_template("home/index.html", resources=list_resources(workspace()), **result)


def _pasted_text(tagger: Tagger) -> str:
    # Browsers send every line end of a form as CRLF.
    text = request.form.get("text", "").replace("\r\n", "\n")
    if len(text) > MAX_PASTE_CHARACTERS:
        raise LimitError(
            f"This box takes {MAX_PASTE_CHARACTERS:,} characters. Upload a longer text as a file."
        )
    check_language(text, Vocabulary(tagger.lexicon))
    return text if text.strip() or tagger.lexicon.language != ENGLISH else EXAMPLE
