"""Adding a sense to a wordnet, and the list of those added."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import InputError
from lexdb.services.lexicon.added_senses import add_sense, edit_gloss, list_added_senses, remove_sense
from lexdb.services.paging import page_of
from lexdb.services.resources.extended_wordnet import ADDED_PREFIX
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.review.selection import senses_named
from lexdb.types import ENGLISH, Sense, Synset
from lexdb.web.http.access import author
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.pages.forms import done, field, on_failure, way_back

blueprint = Blueprint("added_senses", __name__, url_prefix="/added-senses")


@blueprint.get("")
@takes(lang=str, cursor=int, lemma=str, back=str)
def index(**context: object) -> str:
    lexicon = get_lexicon(workspace(), _lang())
    page = page_of(list_added_senses(workspace(), _lang()), cursor=request.args.get("cursor", type=int))
    hypernyms = lexicon.synsets({each.hypernym for each in page.items})
    return render_template(
        "corrections/added.html", wordnet=lexicon, page=page, hypernyms=hypernyms, **context
    )


@blueprint.post("")
@on_failure(index)
@takes(lang=str)
def add() -> ResponseReturnValue:
    chosen, kinds = chosen_hypernym(_lang())
    if chosen is None:
        return index(kinds=kinds)
    added = add_sense(workspace(), field("lemma"), field("gloss"), chosen, lang=_lang(), author=author())
    return done(
        f"Added the sense {added.sense.id}.",
        way_back(url_for("lexicon.sense", key=added.sense.id, lang=_lang())),
    )


@blueprint.post("/edit")
@on_failure(index)
@takes(lang=str, sense=str)
def edit() -> ResponseReturnValue:
    added = edit_gloss(workspace(), request.args.get("sense", ""), field("gloss"), _lang())
    return done(f"Changed the gloss of {added.sense.id}.", url_for(".index", lang=_lang()))


@blueprint.post("/remove")
@on_failure(index)
@takes(lang=str, sense=str)
def remove() -> ResponseReturnValue:
    removed = remove_sense(workspace(), request.args.get("sense", ""), _lang())
    return done(f"Removed the sense {removed.sense.id}.", url_for(".index", lang=_lang()))


@blueprint.app_template_test("added")
def is_added(synset: Synset) -> bool:
    return synset.id.startswith(ADDED_PREFIX)


def chosen_hypernym(lang: str) -> tuple[str | None, list[Sense]]:
    """The hypernym is typed as a word. If that has several senses, the form comes back to ask which."""
    kinds = {sense.synset: sense for sense in senses_named(workspace(), field("hypernym"), lang)}
    if not kinds:
        message = f"The wordnet has no word or synset {field('hypernym')!r}. Try a more general one."
        raise InputError(message, "hypernym")
    chosen = next(iter(kinds)) if len(kinds) == 1 else field("synset")
    return chosen if chosen in kinds else None, list(kinds.values())


def _lang() -> str:
    return request.args.get("lang") or ENGLISH
