"""Picking parts of a collection by its metadata."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import InputError
from lexdb.services.search.metadata_lists import answer_date_order, get_parts
from lexdb.services.search.parts import split_filter
from lexdb.services.search.profile import PROFILE_OPTIONS
from lexdb.web.http.context import workspace
from lexdb.web.pages.forms import done, field, way_back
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
