"""Picking parts of a collection by its metadata, and editing a document's."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import InputError
from lexdb.formats.field_values import as_text, field_key
from lexdb.services.documents.stored import get_document
from lexdb.services.search.metadata_lists import answer_date_order, edit_metadata, get_parts
from lexdb.services.search.parts import split_filter
from lexdb.services.search.profile import PROFILE_OPTIONS
from lexdb.web.http.access import needs
from lexdb.web.http.context import workspace
from lexdb.web.pages.forms import done, field, on_failure, way_back
from lexdb.web.pages.searching import Context, State, search_view

blueprint = Blueprint("parts", __name__)

_SIDES = ("metadata", "reference_metadata")
_RANGES = {f"{side}_{part}": list for side in _SIDES for part in ("field", "from", "to")}
_VIEWS = ("search.index", "profile.index", "counting.frequencies", "counting.trends", "counting.collocates")


@blueprint.get("/parts")
@search_view("search/parts.html", {_SIDES[1]: PROFILE_OPTIONS[_SIDES[1]]}, None, go=str, **_RANGES)
def index(state: State) -> Context | str:
    """Its form comes back with `go`, the view that is to show the part."""
    picked = {side: list(state.arguments.get(side, ())) for side in _SIDES}
    if go := request.args.get("go"):
        for side in _SIDES:
            ranges = zip(
                *(request.args.getlist(f"{side}_{part}") for part in ("field", "from", "to")), strict=False
            )
            picked[side] += [
                f"{name}={low.strip()}..{high.strip()}" for name, low, high in ranges if (low + high).strip()
            ]
        if go == "compare":
            against = picked[_SIDES[1]] or None
            whole = None if against else state.query.collection
            if not picked["metadata"] or not (against or whole):
                raise InputError("Pick a part to compare, and another to compare it with.")
            return state.view(
                "profile.index", metadata=picked["metadata"], reference_metadata=against, reference=whole
            )
        return state.view(go if go in _VIEWS else _VIEWS[0], metadata=picked["metadata"])
    parts = get_parts(workspace(), state.query)
    listed = {choice.filter for row in parts.items for choice in row.values}
    # What no box stands for: a range, or a value as it was typed.
    others = {
        side: [(*split_filter(each), each) for each in picked[side] if each not in listed] for side in _SIDES
    }
    return {"parts": parts, "picked": picked, "others": others}


@blueprint.post("/parts/dates")
def dates() -> ResponseReturnValue:
    answer_date_order(workspace(), field("collection"), field("field"), field("order"))
    message = f"The dates of {field('field')} are now read {field('order').replace('-', ' ')}."
    return done(message, way_back(url_for(".index", collection=field("collection"))))


@blueprint.get("/documents/<int:document_id>/metadata")
@needs("editor")
def edit(document_id: int) -> str:
    document = get_document(workspace(), document_id)
    rows = [(name, as_text(value)) for name, value in document.metadata.items()]
    return render_template("search/metadata.html", document=document, rows=rows)


@blueprint.post("/documents/<int:document_id>/metadata")
@on_failure(lambda: edit((request.view_args or {})["document_id"]))
def save(document_id: int) -> ResponseReturnValue:
    """Only what was changed in the form is changed, so a value keeps its type, and another's edit stays."""
    removed: dict[str, None] = {}
    changed: dict[str, str] = {}
    for key in (key.removeprefix("name-") for key in request.form if key.startswith("name-")):
        name, value, old_name, old_value = (
            field(f"{part}-{key}").strip() for part in ("name", "value", "old-name", "old-value")
        )
        if (name, value) == (old_name, old_value):
            continue
        if value and (not name or name in changed):
            raise InputError("Each value needs a field's name of its own.", f"name-{key}")
        if old_name:
            removed[old_name] = None
        if value:
            changed[name] = value
    kept = set(map(field_key, changed))
    document = edit_metadata(
        workspace(), document_id, {n: None for n in removed if field_key(n) not in kept} | changed
    )
    return done(f"Saved the metadata of {document.name}.", url_for(".edit", document_id=document_id))
