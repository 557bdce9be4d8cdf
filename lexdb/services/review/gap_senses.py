"""Turning a group of words with no sense into an added sense, which its uses get as corrections."""

from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import func, select

from lexdb.db.bulk import batched
from lexdb.db.portable import snapshot
from lexdb.db.tables.corrections import corrections
from lexdb.db.tables.documents import documents, runs
from lexdb.errors import ConflictError, NotFoundError
from lexdb.services.jobs.status import Job
from lexdb.services.jobs.tasks import Json, task
from lexdb.services.lexicon.added_senses import add_sense
from lexdb.services.resources.extended_wordnet import AddedSense
from lexdb.services.resources.wordnets import run_selector
from lexdb.services.review.corrections import Place, correct
from lexdb.services.review.gap_queue import GapLine, GapWord, OpenGaps, Scope, lines_of
from lexdb.services.workspace import Workspace
from lexdb.types import Progress

USES_AT_ONCE = 200  # more are left to a job, which corrects so many in each transaction


@dataclass(frozen=True)
class Filled:
    added: AddedSense
    uses: int
    job: Job | None  # the one that corrects them, if they are many


def first_use(scope: Scope, word: GapWord) -> GapLine:
    with snapshot(scope.workspace.database) as connection:
        for line in lines_of(connection, OpenGaps(connection, scope).places(word, 1)):
            return line
    raise NotFoundError(f"No use of {word.lemma[:60]!r} is left without a sense. List the words again.")


def wordnet_of(use: GapLine) -> str:
    return run_selector(use.document.versions or {})


def fill_gaps(
    scope: Scope, word: GapWord, gloss: str, hypernym: str, form: str | None = None, author: str | None = None
) -> Filled:
    """`form` is the new sense's word: by default the lemma, or a name as it is written."""
    workspace, use = scope.workspace, first_use(scope, word)
    if form is None:
        form = use.text if word.reason == "name" else word.lemma
    lang = wordnet_of(use)
    added = add_sense(workspace, form, gloss, hypernym, lang=lang, author=author)
    places = _places(scope, word, lang)
    if 0 < len(places) <= USES_AT_ONCE:
        with suppress(ConflictError):  # someone has just corrected one, which the job will pass over
            correct(workspace, places, added.sense.id, author)
            return Filled(added, len(places), None)
    parameters = {
        "collection": scope.collection.name,
        "document_id": scope.document_id,
        "word": list(word),
        "lang": lang,
        "sense": added.sense.id,
        "author": author,
    }
    return Filled(
        added, len(places), filling.start(workspace, f"Give uses the sense {added.sense.id}", parameters)
    )


@task("correct")
def filling(workspace: Workspace, parameters: Json, progress: Progress) -> Json:
    scope = Scope(workspace, parameters["collection"], parameters["document_id"])
    places = _places(scope, GapWord(*parameters["word"]), parameters["lang"])
    for turn, batch in enumerate(batched(places, USES_AT_ONCE)):
        progress("Correcting", turn * USES_AT_ONCE, len(places))
        correct(workspace, batch, parameters["sense"], parameters["author"])
    return {"sense_key": parameters["sense"], "uses": len(places)}


def _places(scope: Scope, word: GapWord, lang: str) -> list[Place]:
    """Those in documents of one wordnet, with a version that spares any correction made from now on."""
    with snapshot(scope.workspace.database) as connection:
        version = connection.scalar(select(func.max(corrections.c.id))) or 0
        places = OpenGaps(connection, scope).places(word)
        query = select(documents.c.id, runs.c.versions).join(runs, runs.c.id == documents.c.run_id)
        fitting = {
            id_
            for ids in batched({place.document_id for place in places}, 5000)
            for id_, versions in connection.execute(query.where(documents.c.id.in_(ids)))
            if run_selector(versions) == lang
        }
    return [replace(place, version=version) for place in places if place.document_id in fitting]
