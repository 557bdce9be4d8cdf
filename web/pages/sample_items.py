"""Going through a sample, an item to a page: answering it blind, or checking and adjudicating it."""

from collections.abc import Callable, Sequence

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import InputError, LexdbError
from lexdb.services.samples.answering import (
    annotator_at_work,
    ask,
    check_item,
    require_unblinded,
    save_answer,
)
from lexdb.services.samples.items import Item, Sheet, get_sheet
from lexdb.services.search.query import Condition
from lexdb.web.http.access import current_user, needs
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.pages.forms import done, field, on_failure, refused

blueprint = Blueprint("sample_items", __name__, url_prefix="/samples/<int:sample_id>")

_ANSWER, _CHECK = "sample_items.annotate", "sample_items.check"


@blueprint.get("/answers/<int:number>")
@takes(q=str)
def annotate(sample_id: int, number: int) -> ResponseReturnValue:
    """Number 0 leads to the first item that is still to do, as it does for `check`."""
    return _show(sample_id, number, _ANSWER)


@blueprint.post("/answers/<int:number>")
@needs("reader")
def answer(sample_id: int, number: int) -> ResponseReturnValue:
    def save() -> None:
        keys, unsure = _choice()
        save_answer(workspace(), sample_id, number, current_user(), keys, unsure=unsure, note=field("note"))

    return _save(sample_id, number, _ANSWER, save)


@blueprint.get("/items/<int:number>")
@needs("editor")
@takes(q=str)
def check(sample_id: int, number: int) -> ResponseReturnValue:
    return _show(sample_id, number, _CHECK)


@blueprint.post("/items/<int:number>")
def settle(sample_id: int, number: int) -> ResponseReturnValue:
    def save() -> None:
        keys, unsure = _choice()
        if unsure or len(keys) > 1:
            raise InputError("A tag has one sense, or none. Choose again.")
        seen = Condition(int, "").read("version", [field("version")])
        key = min(keys, default=None)
        check_item(workspace(), sample_id, number, current_user(), key, note=field("note"), version=seen)

    return _save(sample_id, number, _CHECK, save)


def _choice() -> tuple[list[str], bool]:
    """The senses, and whether the answer is unsure. A button that was pressed says which."""
    pressed = field("choice")
    if pressed in ("none", "unsure"):
        return [], pressed == "unsure"
    keys = (
        request.form.getlist("kept") if pressed == "keep" else [*request.form.getlist("also"), field("sense")]
    )
    if not any(keys):
        raise InputError("No sense is chosen. Choose one, or say that none fits.")
    return [key for key in keys if key], False


def _sheet(sample_id: int, endpoint: str) -> Sheet:
    sheet = get_sheet(workspace(), sample_id, current_user())
    if endpoint == _ANSWER:
        annotator_at_work(sheet.sample, current_user())
    else:
        require_unblinded(sheet.sample)
    return sheet


def _show(sample_id: int, number: int, endpoint: str) -> ResponseReturnValue:
    @on_failure(lambda: _page(sheet, item, endpoint))
    def page() -> ResponseReturnValue:
        return _page(sheet, item, endpoint, request.args.get("q", "").strip())

    try:
        sheet = _sheet(sample_id, endpoint)
        if not number:
            return _onward(sheet, None, endpoint)
        item = sheet.item(number)
    except LexdbError as error:
        return refused(error, url_for("samples.show", sample_id=sample_id))
    return page()


def _save(sample_id: int, number: int, endpoint: str, save: Callable[[], None]) -> ResponseReturnValue:
    def again() -> str:
        sheet = _sheet(sample_id, endpoint)
        return _page(sheet, sheet.item(number), endpoint)

    @on_failure(again)
    def saved() -> ResponseReturnValue:
        save()
        sheet = get_sheet(workspace(), sample_id, current_user())
        return _onward(sheet, sheet.item(number), endpoint)

    try:
        return saved()
    except LexdbError as error:  # the sample has closed, or the item is gone
        return refused(error, url_for("samples.show", sample_id=sample_id))


def _round(sheet: Sheet, item: Item | None) -> Sequence[Item]:
    """An adjudicator goes through the disagreements alone."""
    is_adjudicating = item.is_disputed if item else any(not each.gold for each in sheet.disputed)
    return (is_adjudicating and sheet.disputed) or sheet.items


def _is_done(sheet: Sheet, item: Item) -> bool:
    return bool(item.answers if sheet.sample.is_blind else item.gold)


def _onward(sheet: Sheet, last: Item | None, endpoint: str) -> ResponseReturnValue:
    left = [item.number for item in _round(sheet, last) if not _is_done(sheet, item)]
    if later := [number for number in left if not last or number > last.number]:
        return redirect(url_for(endpoint, sample_id=sheet.sample.id, number=later[0]), 303)
    message = f"That was the last item. You skipped {len(left):,}." if left else "That was the last item."
    return done(
        message if last else "No item is left to do.", url_for("samples.show", sample_id=sheet.sample.id)
    )


def _page(sheet: Sheet, item: Item, endpoint: str, word: str = "") -> str:
    items = _round(sheet, item)
    place = [each.number for each in items].index(item.number)
    return render_template(
        "samples/item.html",
        sample=sheet.sample,
        question=ask(workspace(), sheet, item, word),
        word=word,
        endpoint=endpoint,
        place=place,
        items=items,
        finished=sum(_is_done(sheet, each) for each in items),
    )
