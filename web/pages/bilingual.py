"""The bilingual concordance."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import InputError
from lexdb.lang.codes import language_name, language_tag
from lexdb.services.bilingual.concordance import Concordance, SideName, search_pairs
from lexdb.services.bilingual.tagging import active_job, start_tagging
from lexdb.services.bilingual.translations import tagged_corpora
from lexdb.services.lexicon.queries import MAX_QUERY_LENGTH, find_identifier
from lexdb.services.resources.parallel import get_parallel_corpus, list_parallel_corpora
from lexdb.services.resources.parallel_reader import StoredParallelCorpus
from lexdb.services.resources.wordnets import WORDNET_30, get_lexicon_named
from lexdb.types import Sense, Synset
from lexdb.web.http.choices import method_and_options
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.pages.forms import at_field, field, on_failure
from lexdb.web.pages.templating import HeaderLink

blueprint = Blueprint("bilingual", __name__, url_prefix="/translations")
header_link = HeaderLink("Translations", "bilingual.concordance", 35)

LINES_PER_PAGE = 20
_SIDES: dict[str, SideName] = {"english": "english", "foreign": "foreign"}


@blueprint.get("")
@takes(corpus=str, word=str, sense_key=str, synset=str, side=str, translation=str, cursor=int)
@on_failure(lambda: _page(_corpus_at_hand()))
def concordance() -> str:
    with at_field("corpus"):
        name = request.args.get("corpus")
        corpus = get_parallel_corpus(workspace(), name) if name else _corpus_at_hand()
    query, side = _query(), request.args.get("side", "")
    if side and side not in _SIDES:
        raise InputError("Choose English, the other language, or either.", "side")
    if not (corpus and query):
        return _page(corpus)
    found = search_pairs(
        workspace(),
        corpus.name,
        word=query.get("word"),
        sense_key=query.get("sense_key"),
        synset=query.get("synset"),
        side=_SIDES.get(side),
        translation=request.args.get("translation"),
        cursor=request.args.get("cursor", 0, type=int),
        limit=LINES_PER_PAGE,
    )
    return _page(corpus, found)


@blueprint.post("/tag")
@on_failure(lambda: _page(_corpus_at_hand()))
def tag() -> ResponseReturnValue:
    job = start_tagging(workspace(), field("corpus"), *method_and_options(request.form))
    return redirect(url_for("jobs.show", job_id=job.id), 303)


def _corpus_at_hand() -> StoredParallelCorpus | None:
    """The one that is asked for, or else a tagged one, or else any."""
    corpora = [*tagged_corpora(workspace()), *list_parallel_corpora(workspace())]
    return next(
        (each for each in corpora if each.name == request.values.get("corpus")), next(iter(corpora), None)
    )


def _query() -> dict[str, str]:
    given = {name: request.args.get(name, "").strip() for name in ("word", "sense_key", "synset")}
    return {name: value for name, value in given.items() if value}


def _meaning(query: dict[str, str]) -> tuple[Synset | None, Sense | None]:
    """What is searched for, if it is not a word."""
    lexicon = get_lexicon_named(workspace(), *WORDNET_30)
    named = (query.get("sense_key") or query.get("synset") or "")[:MAX_QUERY_LENGTH]
    if found := named and find_identifier(lexicon, named):
        return lexicon.synsets([found[0]])[found[0]], found[1]
    return None, None


def _page(corpus: StoredParallelCorpus | None, found: Concordance | None = None) -> str:
    if corpus is None:
        return render_template("bilingual/concordance.html", corpus=None)
    tagged, query = tagged_corpora(workspace()), _query()
    synset, sense = _meaning(query)
    return render_template(
        "bilingual/concordance.html",
        corpora=list_parallel_corpora(workspace()),
        corpus=corpus,
        language=language_name(corpus.language),
        language_tag=language_tag(corpus.language),
        run=tagged.get(corpus),
        tagged=[each.name for each in tagged],
        job_id=active_job(workspace(), corpus.name),
        query=query,
        synset=synset,
        sense=sense,
        found=found,
        cursor=request.args.get("cursor", 0, type=int),
        page_size=LINES_PER_PAGE,
    )
