"""The profile of a document or collection."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from lexdb.errors import InputError, NotFoundError
from lexdb.services.documents.collections import get_collection
from lexdb.services.paging import PAGE_SIZE
from lexdb.services.search.profile import GROUPINGS, get_profile
from lexdb.web.http.context import workspace
from lexdb.web.http.errors import status_and_headers
from lexdb.web.http.parameters import takes
from lexdb.web.pages.searching import QUERY_KINDS, argument, page_context
from lexdb.web.pages.templating import HeaderLink

blueprint = Blueprint("profile", __name__, url_prefix="/profile")
header_link = HeaderLink("Profile", "profile.index", 22)

_ROWS_IN_A_CHART = 12


@blueprint.get("")
@takes(by=str, reference=str, rarer=str, cursor=int, **QUERY_KINDS)
def index() -> ResponseReturnValue:
    """A short chart for each grouping or, with `?by=`, the whole table of one."""
    query, context = page_context()
    by = argument("by") or ("sense" if query.word else None)
    named = argument("reference")
    reference = get_collection(workspace(), named).name if named else None
    rarer = bool(reference and argument("rarer"))
    context |= {"query": query, "by": by, "reference": reference, "rarer": rarer, "groupings": GROUPINGS}
    cursor, limit = request.args.get("cursor", type=int), PAGE_SIZE if by else _ROWS_IN_A_CHART
    profiles, failures = {}, []
    for each in [by] if by else GROUPINGS:
        try:
            profiles[each] = get_profile(
                workspace(), query, by=each, reference=reference, rarer=rarer, cursor=cursor, limit=limit
            )
        except (InputError, NotFoundError) as error:
            failures.append(error)
    page = render_template(
        "search/profile.html", profiles=profiles, error=next(iter(failures), None), **context
    )
    return page if profiles else (page, *status_and_headers(failures[0]))
