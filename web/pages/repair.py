"""The page that restores the letter case and accents of pasted text."""

from typing import Any

from flask import Blueprint, render_template, request

from lexdb.errors import InputError, LimitError
from lexdb.formats.documents.language import Vocabulary, likelier_language
from lexdb.lang.codes import language_tag
from lexdb.services.tagging.repair import Repairer, pieces
from lexdb.types import ENGLISH
from lexdb.web.http.access import needs
from lexdb.web.http.context import is_fragment_request, workspace
from lexdb.web.http.limits import MAX_PASTE_CHARACTERS
from lexdb.web.pages.forms import field, on_failure
from lexdb.web.pages.templating import HeaderLink

blueprint = Blueprint("repair", __name__)
header_link = HeaderLink("Repair", "repair.index", 47)


@blueprint.route("/repair", methods=["GET", "POST"])
@needs("reader")
@on_failure(lambda: _page())
def index() -> str:
    if request.method != "POST":
        return _page()
    # Browsers send every line end of a form as CRLF.
    text = field("text").replace("\r\n", "\n")
    if not text.strip():
        raise InputError("There is no text. Type or paste some.", "text")
    if len(text) > MAX_PASTE_CHARACTERS:
        raise LimitError(
            f"This box takes {MAX_PASTE_CHARACTERS:,} characters. Paste a longer text in parts.", "text"
        )
    repairer = Repairer(workspace(), field("lang") or ENGLISH)
    repairer.check_language(text)
    changes = list(repairer.changes(text))
    result = {
        "pieces": list(pieces(text, changes)),
        "changes": changes,
        "language_tag": language_tag(repairer.lexicon.language),
        "likelier": likelier_language(text.lower(), Vocabulary(repairer.lexicon)),
    }
    return render_template("repair/result.html", **result) if is_fragment_request() else _page(**result)


def _page(**result: Any) -> str:
    return render_template("repair/index.html", **result)
