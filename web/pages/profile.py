"""The profile of a document, a collection or a part."""

from flask import Blueprint

from lexdb.errors import InputError, NotFoundError, NotReadyError
from lexdb.services.documents.collections import get_collection
from lexdb.services.resources.framenet import loaded_framenet
from lexdb.services.search.comparing import describe
from lexdb.services.search.fields import list_fields
from lexdb.services.search.groupings import GROUPINGS
from lexdb.services.search.profile import PROFILE_OPTIONS, get_profile
from lexdb.web.http.context import workspace
from lexdb.web.pages.searching import Context, State, cursor, search_view
from lexdb.web.pages.templating import HeaderLink

blueprint = Blueprint("profile", __name__, url_prefix="/profile")
header_link = HeaderLink("Profile", "profile.index", 22)

_ROWS_IN_A_CHART = 12


@blueprint.get("")
@search_view("search/profile.html", PROFILE_OPTIONS)
def index(state: State) -> Context | str:
    """A short chart for each grouping or, with `?by=`, the whole table of one."""
    options = dict(state.options)
    if options.get("rarer") and not options.keys() & {"reference", "reference_metadata"}:
        return state.url(rarer=None)  # the form dropped the reference
    reference = get_collection(workspace(), options["reference"]).name if "reference" in options else None
    by = options.pop("by", "sense" if state.query.word else None)
    optional = {"frame": loaded_framenet(workspace()), "field": list_fields(workspace())}
    groupings = [each for each in GROUPINGS if optional.get(each, True)]
    profiles, failures = {}, []
    for each in [by] if by else groupings:
        paging = {"cursor": cursor()} if by else {"limit": _ROWS_IN_A_CHART}
        try:
            profiles[each] = get_profile(workspace(), state.query, by=each, **options, **paging)
        except (InputError, NotFoundError, NotReadyError) as error:
            failures.append(error)
    if not profiles:
        raise failures[0]
    return {
        "profiles": profiles,
        "by": by,
        "reference": reference,
        "failures": failures,
        "describe": describe,
    }
