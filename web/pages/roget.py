"""Roget's Thesaurus, from class down to head."""

from flask import Blueprint, abort, render_template

from lexdb.services.lexicon.roget_heads import WORD_CLASSES, roget_classes, roget_head
from lexdb.web.http.context import workspace

blueprint = Blueprint("roget", __name__, url_prefix="/roget")


@blueprint.get("")
def index() -> str:
    return render_template("lexicon/roget.html", classes=roget_classes(workspace()))


@blueprint.get("/classes/<number>")
def outline(number: str) -> str:
    classes = roget_classes(workspace())
    shown = next((category for category in classes if category.number == number), None) or abort(404)
    return render_template("lexicon/roget_class.html", classes=classes, shown=shown)


@blueprint.get("/heads/<text:number>")
def head(number: str) -> str:
    return render_template(
        "lexicon/roget_head.html", head=roget_head(workspace(), number), classes=WORD_CLASSES
    )
