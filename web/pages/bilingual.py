"""The bilingual concordance."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import InputError, LexdbError
from lexdb.lang.codes import language_name, language_tag
from lexdb.lang.offered import OFFERED
from lexdb.services.bilingual.concordance import Concordance, SideName, common_words, search_pairs
from lexdb.services.bilingual.own import own_corpora, remove_corpus
from lexdb.services.bilingual.tagging import active_job, start_tagging
from lexdb.services.bilingual.translations import tagged_corpora
from lexdb.services.jobs.presence import live_workers
from lexdb.services.jobs.status import Job, get_job
from lexdb.services.lexicon.queries import MAX_QUERY_LENGTH, find_identifier
from lexdb.services.resources.parallel import get_parallel_corpus, list_parallel_corpora
from lexdb.services.resources.parallel_reader import StoredParallelCorpus
from lexdb.services.resources.wordnets import WORDNET_30, get_lexicon_named
from lexdb.types import Sense, Synset
from lexdb.web.http.choices import method_and_options
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.http.uploads import align_form
from lexdb.web.pages.forms import at_field, done, field, on_failure, refused, way_back
from lexdb.web.pages.templating import HeaderLink

blueprint = Blueprint("bilingual", __name__, url_prefix="/translations")
header_link = HeaderLink("Translations", "bilingual.concordance", 35)

LINES_PER_PAGE = 20
_EXAMPLES = ("interest", "right", "take place")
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


@blueprint.route("/tag-and-return", methods=["GET", "POST"])
def tag_and_return() -> ResponseReturnValue:
    """From a page that shows the progress itself. Someone else may have asked first."""
    name, back = field("corpus"), way_back(url_for(".concordance"))
    try:
        if request.method == "POST" and any(
            corpus.name == name and not job for corpus, job in untagged_corpora()
        ):
            start_tagging(workspace(), name)
    except LexdbError as error:
        return refused(error, back)
    return redirect(back, 303)


@blueprint.post("")
@on_failure(lambda: _page(_corpus_at_hand()))
def upload() -> ResponseReturnValue:
    return redirect(url_for("jobs.show", job_id=align_form(field("lang")).id), 303)


@blueprint.post("/remove")
@takes(corpus=str)
def remove() -> ResponseReturnValue:
    name = request.args.get("corpus", "")
    remove_corpus(workspace(), name)
    return done(f"Removed “{name}”.", url_for(".concordance"))


@blueprint.app_template_global()
def untagged_corpora() -> list[tuple[StoredParallelCorpus, Job | None]]:
    """Each with the job that is tagging it, if any."""
    tagged = tagged_corpora(workspace())
    return [(each, _tagging(each)) for each in list_parallel_corpora(workspace()) if each not in tagged]


@blueprint.app_template_global()
def has_worker() -> bool:
    return bool(live_workers(workspace()))


@blueprint.app_template_global()
def translation_languages() -> list[tuple[str, str]]:
    return list(OFFERED.items())


def _tagging(corpus: StoredParallelCorpus) -> Job | None:
    job_id = active_job(workspace(), corpus.name)
    return get_job(workspace(), job_id) if job_id else None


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
    is_own = corpus.name in own_corpora(workspace())
    return render_template(
        "bilingual/concordance.html",
        corpora=list_parallel_corpora(workspace()),
        corpus=corpus,
        language=language_name(corpus.language),
        language_tag=language_tag(corpus.language),
        run=tagged.get(corpus),
        tagged=[each.name for each in tagged],
        job=_tagging(corpus),
        is_own=is_own,
        examples=common_words(workspace(), corpus, 5) if is_own and not found else _EXAMPLES,
        query=query,
        synset=synset,
        sense=sense,
        found=found,
        cursor=request.args.get("cursor", 0, type=int),
        page_size=LINES_PER_PAGE,
    )
