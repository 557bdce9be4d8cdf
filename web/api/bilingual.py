"""Parallel corpora: the concordance, tagging, and translations by sense."""

from typing import Any

from apiflask import APIBlueprint, EmptySchema, Schema, fields, validators

from lexdb.errors import InputError, LanguageError, LimitError
from lexdb.formats.documents.language import Vocabulary, check_language
from lexdb.lang.offered import usual_name
from lexdb.services.bilingual.concordance import search_pairs
from lexdb.services.bilingual.own import remove_corpus
from lexdb.services.bilingual.tagging import start_tagging
from lexdb.services.bilingual.translations import suggest_translations, tagged_corpora
from lexdb.services.paging import page_of
from lexdb.services.resources.parallel import list_parallel_corpora
from lexdb.services.tagging.tagger import get_tagger
from lexdb.web.api.routes import reading
from lexdb.web.api.schemas import MethodChoice, Page, Paging, Queued, Tag
from lexdb.web.http.access import needs
from lexdb.web.http.context import workspace
from lexdb.web.http.limits import MAX_TAG_CHARACTERS
from lexdb.web.http.uploads import align_form

blueprint = APIBlueprint("bilingual_api", __name__, tag="Parallel corpora")


class ParallelCorpus(Schema):
    name = fields.String(required=True)
    title = fields.String(required=True)
    language = fields.String(required=True, metadata={"description": "Of the side that is not English"})
    pairs = fields.Integer(required=True)
    method = fields.String(
        required=True, allow_none=True, metadata={"description": "Null until it is tagged"}
    )


class ParallelCorpusPage(Page):
    corpora = fields.List(fields.Nested(ParallelCorpus), required=True)


class AlignmentRequest(Schema):
    file = fields.List(
        fields.File(),  # type: ignore[no-untyped-call]
        required=True,
        metadata={"description": "Two files whose lines match, or one table or TMX file"},
    )
    lang = fields.String(
        metadata={"description": "A pair such as en-fr, or the one that is not English; found if left out"}
    )
    name = fields.String(metadata={"description": "Of the corpus; the file's if left out"})


class CountedTranslation(Schema):
    word = fields.String(required=True)
    count = fields.Integer(required=True)


class Translations(Schema):
    corpus = fields.String(required=True)
    language = fields.String(required=True)
    language_name = fields.String(required=True)
    method = fields.String(required=True, metadata={"description": "Which tagged the corpus"})
    uses = fields.Integer(required=True, metadata={"description": "With or without an aligned word"})
    words = fields.List(fields.Nested(CountedTranslation), required=True)


class SenseTranslations(Translations):
    sense_key = fields.String(required=True)
    synset = fields.String(required=True)
    gloss = fields.String(required=True)


class ConcordanceQuery(Paging):
    word = fields.String(
        metadata={"description": "A word or phrase in either language; a lemma finds its forms"}
    )
    sense_key = fields.String()
    synset = fields.String()
    side = fields.String(validate=validators.OneOf(["english", "foreign"]))
    translation = fields.String(metadata={"description": "Only the matches that are translated so"})


class AlignedLine(Schema):
    pair = fields.Integer(required=True)
    english = fields.List(fields.String(), required=True)
    foreign = fields.List(fields.String(), required=True)
    links = fields.List(
        fields.List(fields.Integer()), required=True, metadata={"description": "English first"}
    )
    english_marks = fields.List(fields.Integer(), required=True)
    foreign_marks = fields.List(fields.Integer(), required=True)
    translation = fields.String(required=True, allow_none=True)


class BilingualConcordance(Page):
    side = fields.String(required=True)
    total = fields.Integer(required=True)
    translations = fields.List(fields.Nested(CountedTranslation), required=True)
    senses = fields.List(fields.Nested(SenseTranslations), required=True)
    lines = fields.List(fields.Nested(AlignedLine), required=True)


class SuggestionRequest(MethodChoice):
    text = fields.String(
        required=True, metadata={"description": "The word's sentence or paragraph, in English"}
    )
    target = fields.String(required=True, validate=validators.Length(min=1))


class SuggestedTranslation(Translations):
    word = fields.String(required=True)
    basis = fields.String(required=True, validate=validators.OneOf(["sense", "synonyms"]))


class TranslatedTag(Tag):
    suggestions = fields.List(fields.Nested(SuggestedTranslation), required=True)


class SuggestionReply(Schema):
    tags = fields.List(fields.Nested(TranslatedTag), required=True)


@reading(blueprint, "/parallel", Paging, ParallelCorpusPage)
def corpora(query: dict[str, Any]) -> dict[str, Any]:
    """List the parallel corpora that have an English side"""
    methods = {corpus: run.method for corpus, run in tagged_corpora(workspace()).items()}
    page = page_of(list_parallel_corpora(workspace()), **query)
    listed = [{**vars(corpus), "pairs": corpus.size, "method": methods.get(corpus)} for corpus in page.items]
    return {"corpora": listed, "next": page.next}


@blueprint.post("/parallel")
@blueprint.input(AlignmentRequest, location="files", arg_name="form")
@blueprint.output(Queued, 202, description="Queued")
@blueprint.doc(responses=[400, 409, 413])
def upload(form: dict[str, Any]) -> dict[str, Any]:
    """Align a text with its translation and load them, as a job

    Its result's `tagging` is the id of the job that then tags the English side.
    """
    return {"job": align_form(form.get("lang"))}


@blueprint.delete("/parallel/<text:name>")
@blueprint.output(EmptySchema, 204, description="Removed")
@blueprint.doc(responses=[404, 409])
def remove(name: str) -> str:
    """Remove a corpus that lexdb aligned, with its tags"""
    remove_corpus(workspace(), name)
    return ""


@blueprint.get("/parallel/<text:name>/concordance")
@blueprint.input(ConcordanceQuery, location="query", arg_name="query")
@blueprint.output(BilingualConcordance)
@blueprint.doc(responses=[404, 409, 413])
def concordance(name: str, query: dict[str, Any]) -> dict[str, Any]:
    """Find the sentence pairs that have a word, a sense or a synset"""
    return search_pairs(workspace(), name, **query).as_json()


@blueprint.post("/parallel/<text:name>/tag")
@blueprint.input(MethodChoice, arg_name="body")
@blueprint.output(Queued, 202, description="Queued")
@blueprint.doc(responses=[404, 409, 413, 415])
def tag(name: str, body: dict[str, Any]) -> dict[str, Any]:
    """Tag the English side of a corpus, as a job"""
    job = start_tagging(workspace(), name, body.get("method"), body.get("options"))
    return {"job": job}


@blueprint.post("/translate")
@blueprint.input(SuggestionRequest, arg_name="body")
@blueprint.output(SuggestionReply)
@blueprint.doc(responses=[404, 413, 415])
@needs("reader")
def translate(body: dict[str, Any]) -> dict[str, Any]:
    """Suggest translations for each use of a word in a text, by the sense that it has there"""
    if len(body["text"]) > MAX_TAG_CHARACTERS:
        raise LimitError(
            f"The text is over {MAX_TAG_CHARACTERS:,} characters. Send the word's paragraph alone."
        )
    tagger = get_tagger(workspace(), body.get("method"), options=body.get("options"))
    try:
        check_language(body["text"], Vocabulary(tagger.lexicon))
    except LanguageError as error:
        raise InputError(f"The text is not in English: it reads as {usual_name(error.language)}.") from error
    tags = list(tagger.tag(body["text"], target=body["target"]))
    suggestions = {
        sense: [each.as_json() for each in suggest_translations(workspace(), sense)]
        for sense in {tag.sense for tag in tags}
    }
    return {"tags": [{**tag.as_json(), "suggestions": suggestions[tag.sense]} for tag in tags]}
