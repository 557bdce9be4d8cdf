"""Defining semantic fields of the users' own."""

import re

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import ConflictError
from lexdb.services.resources.wordnets import list_lexicons
from lexdb.services.search.fields import delete_field, find_field, list_fields, member_names, save_field
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.pages.forms import done, field, on_failure

blueprint = Blueprint("semantic_fields", __name__, url_prefix="/fields")


@blueprint.get("")
@takes(edit=str)
def index() -> str:
    fields = [(each, member_names(workspace(), each)) for each in list_fields(workspace())]
    edited = next((pair for pair in fields if pair[0].name == request.args.get("edit")), None)
    wordnets = [(f"{each.inventory}:{each.version}", each.title) for each in list_lexicons(workspace())]
    return render_template("search/fields.html", fields=fields, edited=edited, wordnets=wordnets)


@blueprint.post("")
@on_failure(index)
@takes(edit=str)
def save() -> ResponseReturnValue:
    taken = find_field(workspace(), field("name"))
    if taken and taken.name != request.args.get("edit"):
        raise ConflictError(
            f"There is a field named {taken.name!r}. Edit it, or choose another name.", "name"
        )
    synsets, exceptions = (_listed(field(name)) for name in ("synsets", "exceptions"))
    saved = save_field(
        workspace(), field("name"), synsets, exceptions, hyponyms=bool(field("hyponyms")), lang=field("lang")
    )
    return done(f"Saved the field {saved.name}.", url_for(".index"))


@blueprint.post("/delete")
@on_failure(index)
@takes(name=str)
def delete() -> ResponseReturnValue:
    delete_field(workspace(), name := request.args.get("name", ""))
    return done(f"Deleted the field {name}.", url_for(".index"))


def _listed(typed: str) -> list[str]:
    """Spaces part identifiers, but not the words of "ice cream"."""
    pieces = [piece.strip() for piece in re.split(r"[,;\n]", typed)]
    return [
        each for piece in pieces if piece for each in (piece.split() if re.search(r"\d", piece) else [piece])
    ]
