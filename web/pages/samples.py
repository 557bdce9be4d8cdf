"""Listing and drawing samples, and a sample's results."""

from contextlib import suppress
from functools import partial

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.db.portable import MAX_INTEGER
from lexdb.errors import LexdbError
from lexdb.services.accounts.users import list_accounts
from lexdb.services.documents.collections import get_collection, list_collections
from lexdb.services.paging import every_item, page_of
from lexdb.services.samples.answering import accept_agreed
from lexdb.services.samples.drawing import USUAL_SIZE, Design, describe_search, draw_sample
from lexdb.services.samples.items import get_sheet
from lexdb.services.samples.results import results_of
from lexdb.services.samples.stored import close_sample, delete_sample, is_annotating, list_samples
from lexdb.services.samples.strata import STRATA, strata_title
from lexdb.services.search.query import CONDITIONS, Condition, Query
from lexdb.web.http.access import current_user, has_role
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.pages.forms import done, field, on_failure, refused
from lexdb.web.pages.templating import HeaderLink, counted

blueprint = Blueprint("samples", __name__, url_prefix="/samples")

_SEARCH = {name: list if each.repeatable else str for name, each in CONDITIONS.items()}
_NUMBER = Condition(int, "", limits=(0, MAX_INTEGER))


def _has_work() -> bool:
    with suppress(LexdbError):  # the page that says the database is down has a header too
        return bool((account := current_user()) and is_annotating(workspace(), account))
    return False


header_link = HeaderLink("Annotate", "samples.index", 15, _has_work)


@blueprint.get("")
@takes(cursor=int, **_SEARCH)
def index() -> str:
    """The query string is the search to draw from."""
    query = _search()
    collection = get_collection(workspace(), query.collection).name if query.collection else None
    return render_template(
        "samples/index.html",
        query=query,
        collection=collection,
        search=describe_search(query),
        page=list_samples(workspace(), collection=collection, cursor=request.args.get("cursor", type=int)),
        own=[each.name for each in every_item(partial(list_collections, workspace()))],
        accounts=list(every_item(partial(list_accounts, workspace())))[::-1] if has_role("editor") else [],
        strata=STRATA,
        usual_size=USUAL_SIZE,
        me=current_user(),
    )


@blueprint.post("")
@on_failure(index)
@takes(**_SEARCH)
def draw() -> ResponseReturnValue:
    size, seed = (_NUMBER.read(name, [field(name)]) for name in ("size", "seed"))
    typed = field("field").strip()
    design = Design(
        size=USUAL_SIZE if size is None else size,
        seed=seed,
        strata=f"metadata.{typed}" if typed else field("strata") or None,
        equal=bool(field("equal")),
        annotators=request.form.getlist("annotators"),
        hide_suggestion=bool(field("hide_suggestion")),
        name=field("name"),
    )
    query = _search().narrowed("collection", field("collection")) if field("collection") else _search()
    sample = draw_sample(workspace(), query, design, current_user())
    fewer = ", which is all there are" if sample.size < design.size else ""
    return done(f"Drew {counted(sample.size, 'tag')}{fewer}.", _its_page(sample.id))


@blueprint.get("/<int:sample_id>")
@takes(cursor=int, show=str)
def show(sample_id: int) -> str:
    sheet = get_sheet(workspace(), sample_id, current_user())
    only_disputed = bool(sheet.disputed) and request.args.get("show") != "all"
    page = page_of(
        sheet.disputed if only_disputed else sheet.items, cursor=request.args.get("cursor", type=int)
    )
    return render_template(
        "samples/sample.html",
        results=results_of(sheet),
        page=page,
        only_disputed=only_disputed,
        strata_title=strata_title,
        me=current_user(),
    )


@blueprint.post("/<int:sample_id>/close")
def close(sample_id: int) -> ResponseReturnValue:
    try:
        sample = close_sample(workspace(), sample_id, current_user())
    except LexdbError as error:
        return refused(error, _its_page(sample_id))
    return done(f"Closed {sample.name}. Everyone can now see the answers.", _its_page(sample_id))


@blueprint.post("/<int:sample_id>/accept")
def accept(sample_id: int) -> ResponseReturnValue:
    try:
        made, left = accept_agreed(workspace(), sample_id, current_user())
    except LexdbError as error:
        return refused(error, _its_page(sample_id))
    rest = (
        f" {left:,} could not be saved, as a word or sense has changed since. Check those one by one."
        * bool(left)
    )
    return done(f"Saved {counted(made, 'agreed answer')} as corrections.{rest}", _its_page(sample_id))


@blueprint.post("/<int:sample_id>/delete")
def delete(sample_id: int) -> ResponseReturnValue:
    try:
        sample = delete_sample(workspace(), sample_id, current_user())
    except LexdbError as error:
        return refused(error, url_for(".index"))
    return done(f"Deleted {sample.name}. Its corrections stay.", url_for(".index"))


def _its_page(sample_id: int) -> str:
    return url_for(".show", sample_id=sample_id)


def _search() -> Query:
    return Query(**{name: each.read(name, request.args.getlist(name)) for name, each in CONDITIONS.items()})
