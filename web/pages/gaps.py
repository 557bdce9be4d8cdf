"""The review queue's words with no sense, the words that are ignored, and the offer of the supplement."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.db.packing import REASONS
from lexdb.errors import InputError, LexdbError
from lexdb.services.documents.ignored_words import ignore_word, list_ignored, stop_ignoring
from lexdb.services.documents.stored import Document, get_document
from lexdb.services.paging import page_of
from lexdb.services.resources.supplement import is_from_supplement, load_supplement, loaded_supplement
from lexdb.services.resources.wordnets import WORDNET_30
from lexdb.services.review.gap_queue import Backlog, GapWord, Scope, gap_queue, tagged_before
from lexdb.services.review.gap_senses import fill_gaps, first_use, wordnet_of
from lexdb.types import POS_NAMES, Reason, Sense
from lexdb.web.http.access import author, needs
from lexdb.web.http.context import referring_page, workspace
from lexdb.web.http.parameters import takes
from lexdb.web.pages.added_senses import chosen_hypernym
from lexdb.web.pages.forms import done, field, on_failure, refused, way_back
from lexdb.web.pages.templating import counted, spaced

blueprint = Blueprint("gaps", __name__, url_prefix="/review")

_GROUPS_SHOWN = 20
_LIST = {"collection": str, "document": int, "names": str, "cursor": int}


@blueprint.get("/untagged")
@needs("editor")
@takes(**_LIST)
def index(**context: object) -> str:
    reasons: list[Reason] = ["name"] if request.args.get("names") else ["unlisted", "unknown"]
    scope = _scope()
    page = gap_queue(scope, reasons, cursor=request.args.get("cursor", type=int), limit=_GROUPS_SHOWN)
    return _render("corrections/untagged.html", scope, page=page, size=_GROUPS_SHOWN, **context)


@blueprint.post("/untagged/senses")
@on_failure(index)
@takes(**_LIST, lemma=str, pos=str, reason=str)
def add_sense() -> ResponseReturnValue:
    scope, word = _scope(), _word()
    hypernym, kinds = chosen_hypernym(wordnet_of(first_use(scope, word)))
    if hypernym is None:
        return index(asked=word, kinds=sorted(kinds, key=lambda sense: sense.pos != word.pos))
    filled = fill_gaps(scope, word, field("gloss"), hypernym, field("lemma"), author())
    uses = counted(filled.uses, "use")
    outcome = f"Job {filled.job.id} is giving it to {uses}." if filled.job else f"It went to {uses}."
    return done(f"Added the sense {filled.added.sense.id}. {outcome}", _list_url())


@blueprint.get("/ignored")
@needs("editor")
@takes(collection=str, document=int, cursor=int)
def ignored() -> str:
    scope = _scope()
    words = list_ignored(workspace(), scope.collection.name)
    page = page_of(words, cursor=request.args.get("cursor", type=int))
    return _render("corrections/ignored.html", scope, page=page)


@blueprint.post("/ignored")
@takes(**_LIST, lemma=str, as_name=str)
def ignore() -> ResponseReturnValue:
    name, lemma = _scope().collection.name, request.args.get("lemma") or field("lemma")
    as_name = bool(request.args.get("as_name"))
    try:
        word = ignore_word(workspace(), name, lemma, as_name=as_name, author=author())
    except LexdbError as error:
        return refused(error, way_back(_list_url()))
    message = (
        f"{name} now ignores the {'name' if as_name else 'word'} “{spaced(word.lemma)}”, which will get no "
        "tag at later tagging. Undo this under Ignored."
    )
    return done(message, way_back(_list_url()))


@blueprint.post("/ignored/undo")
@on_failure(ignored)
@takes(collection=str, document=int, lemma=str, as_name=str)
def restore() -> ResponseReturnValue:
    scope, lemma = _scope(), request.args.get("lemma", "")
    stop_ignoring(workspace(), scope.collection.name, lemma, as_name=bool(request.args.get("as_name")))
    return done(
        f"“{spaced(lemma)}” is no longer ignored. Re-tag to give it back any tags that it has lost.",
        url_for(".ignored", collection=request.args.get("collection"), document=scope.document_id),
    )


@blueprint.post("/supplement")
@needs("admin")
def load() -> ResponseReturnValue:
    """It is only a row to write, so it needs no job."""
    if not loaded_supplement(workspace()):
        load_supplement(workspace())
    message = "The supplement is loaded. Texts that are tagged from now on can get its senses."
    return done(message, referring_page() or url_for("home.index"))


@blueprint.app_template_global()
def could_load_supplement(wordnet: str | None) -> bool:
    return wordnet == ":".join(WORDNET_30) and not loaded_supplement(workspace())


@blueprint.app_template_global()
def tagged_without_supplement(collection: str, document: Document | None) -> Backlog | None:
    supplement = loaded_supplement(workspace())
    if supplement is None:
        return None
    return tagged_before(
        Scope(workspace(), collection, document.id if document else None), supplement.loaded_at
    )


@blueprint.app_template_test("of_removed_supplement")
def is_of_removed_supplement(sense: Sense) -> bool:
    return is_from_supplement(sense) and not loaded_supplement(workspace())


def _scope() -> Scope:
    if (document_id := request.args.get("document", type=int)) is not None:
        return Scope(workspace(), get_document(workspace(), document_id).collection, document_id)
    if not (name := request.args.get("collection")):
        raise InputError("Choose a collection to review.")
    return Scope(workspace(), name)


def _word() -> GapWord:
    lemma, pos, reason = (request.args.get(name, "") for name in GapWord._fields)
    if pos not in POS_NAMES or reason not in REASONS:
        raise InputError("The form is incomplete. Load the page again.")
    return GapWord._make((lemma, pos, reason))


def _list_url() -> str:
    return url_for(".index", **{name: request.args.get(name) for name in _LIST})  # type: ignore[arg-type]


def _render(template: str, scope: Scope, **context: object) -> str:
    document = None if scope.document_id is None else get_document(workspace(), scope.document_id)
    return render_template(template, collection=scope.collection.name, document=document, **context)
