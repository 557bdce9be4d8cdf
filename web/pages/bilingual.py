"""The bilingual concordance."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.lang.codes import language_name, language_tag
from lexdb.services.bilingual.concordance import SideName, search_pairs
from lexdb.services.bilingual.tagging import active_job, start_tagging
from lexdb.services.bilingual.translations import tagged_corpora
from lexdb.services.resources.parallel import get_parallel_corpus, list_parallel_corpora
from lexdb.web.http.choices import method_and_options
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.pages.templating import HeaderLink

blueprint = Blueprint("bilingual", __name__, url_prefix="/translations")
header_link = HeaderLink("Translations", "bilingual.concordance", 35)

LINES_PER_PAGE = 20
_SIDES: dict[str, SideName] = {"english": "english", "foreign": "foreign"}


@blueprint.get("")
@takes(corpus=str, word=str, sense_key=str, synset=str, side=str, translation=str, cursor=int)
def concordance() -> str:
    corpora, tagged = list_parallel_corpora(workspace()), tagged_corpora(workspace())
    if not corpora:
        return render_template("bilingual/concordance.html", corpus=None)
    corpus = get_parallel_corpus(
        workspace(), request.args.get("corpus") or next(iter([*tagged, *corpora])).name
    )
    query = {
        name: value
        for name in ("word", "sense_key", "synset")
        if (value := request.args.get(name, "").strip())
    }
    found, cursor = None, request.args.get("cursor", 0, type=int)
    if query:
        found = search_pairs(
            workspace(),
            corpus.name,
            word=query.get("word"),
            sense_key=query.get("sense_key"),
            synset=query.get("synset"),
            side=_SIDES.get(request.args.get("side", "")),
            translation=request.args.get("translation"),
            cursor=cursor,
            limit=LINES_PER_PAGE,
        )
    return render_template(
        "bilingual/concordance.html",
        corpora=corpora,
        corpus=corpus,
        language=language_name(corpus.language),
        language_tag=language_tag(corpus.language),
        run=tagged.get(corpus),
        job_id=active_job(workspace(), corpus.name),
        query=query,
        found=found,
        cursor=cursor,
        page_size=LINES_PER_PAGE,
    )


@blueprint.post("/tag")
def tag() -> ResponseReturnValue:
    job = start_tagging(workspace(), request.form.get("corpus", ""), *method_and_options(request.form))
    return redirect(url_for("jobs.show", job_id=job.id), 303)
