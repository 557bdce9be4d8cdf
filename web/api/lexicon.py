"""Look up, search, walk and compare words, senses and synsets."""

from typing import Any

from apiflask import APIBlueprint, Schema, fields

from lexdb.services.lexicon.compare import compare as compare_senses
from lexdb.services.lexicon.headwords import complete as complete_text
from lexdb.services.lexicon.lookup import look_up_sense, look_up_synset, look_up_word
from lexdb.services.lexicon.search import search as search_lexicon
from lexdb.services.lexicon.similarity import MEASURES
from lexdb.services.lexicon.walking import hyponyms as list_hyponyms
from lexdb.web.api.lexicon_schemas import Concept, Language, Sense, Synset, SynsetBrief, Word, records
from lexdb.web.api.routes import reading
from lexdb.web.api.schemas import Page, Paging
from lexdb.web.http.context import workspace

blueprint = APIBlueprint("lexicon_api", __name__, tag="Lexicon")


class Typed(Language):
    q = fields.String(required=True)


class LexiconQuery(Typed, Paging):
    pass


class Completion(Schema):
    text = fields.String(required=True)
    note = fields.String(required=True, metadata={"description": "Parts of speech, or an identifier's gloss"})


class Completions(Schema):
    completions = records(Completion)


class LexiconResults(Page):
    lemmas = fields.List(fields.String(), required=True, metadata={"description": "If the query is a word"})
    synset = fields.String(required=True, allow_none=True, metadata={"description": "If it is an identifier"})
    sense_key = fields.String(required=True, allow_none=True)
    suggestions = fields.List(fields.String(), required=True, metadata={"description": "If it is neither"})
    definitions = records(Concept, "Synsets whose definitions have its words, best first")


class TreeQuery(Language, Paging):
    pass


class Branch(SynsetBrief):
    descendants = fields.Integer(required=True, metadata={"description": "Synsets below it, at any depth"})


class Hyponyms(Page):
    hyponyms = records(Branch)


class TwoSenses(Language):
    first = fields.String(required=True, metadata={"description": "An identifier or a word, like `second`"})
    second = fields.String(required=True)


Similarities = Schema.from_dict(
    {
        name: fields.Float(required=True, allow_none=True, metadata={"description": ": ".join(about)})
        for name, about in MEASURES.items()
    },
    name="Similarities",
)


class Comparison(Schema):
    first = fields.Nested(Concept, required=True)
    second = fields.Nested(Concept, required=True)
    distance = fields.Integer(required=True, allow_none=True)
    path = records(SynsetBrief, "A shortest one through a common hypernym; empty if they have none")
    lowest_common_hypernyms = records(SynsetBrief)
    similarities = fields.Nested(Similarities, required=True)


@reading(blueprint, "/words/<text:word>", Language, Word)
def word(word: str, query: dict[str, str]) -> dict[str, Any]:
    """Look up a word or phrase, in any inflected form; an unknown one has no senses"""
    return look_up_word(workspace(), word, query["lang"]).as_json()


@reading(blueprint, "/senses/<text:key>", Language, Sense)
def sense(key: str, query: dict[str, str]) -> dict[str, Any]:
    """Look up a sense key; write its `%` as `%25`"""
    return look_up_sense(workspace(), key, query["lang"]).as_json()


@reading(blueprint, "/synsets/<text:synset_id>", Language, Synset)
def synset(synset_id: str, query: dict[str, str]) -> dict[str, Any]:
    """Look up a synset by its id, NLTK name or interlingual id"""
    return look_up_synset(workspace(), synset_id, query["lang"]).as_json()


@reading(blueprint, "/lexicon/search", LexiconQuery, LexiconResults)
def search(query: dict[str, Any]) -> dict[str, Any]:
    """Search for a word, an identifier or words of a definition, with suggestions for a misspelling"""
    return search_lexicon(workspace(), query.pop("q"), **query).as_json()


@reading(blueprint, "/lexicon/complete", Typed, Completions)
def complete(query: dict[str, str]) -> dict[str, Any]:
    """Complete the beginning of a word, sense key or NLTK name"""
    return {"completions": complete_text(workspace(), query["q"], query["lang"])}


@reading(blueprint, "/lexicon/hyponyms/<text:synset_id>", TreeQuery, Hyponyms)
def hyponyms(synset_id: str, query: dict[str, Any]) -> dict[str, Any]:
    """List the kinds and instances just below a synset, those with the most below them first"""
    page = list_hyponyms(workspace(), synset_id, **query)
    return {"hyponyms": [branch.as_json() for branch in page.items], "next": page.next}


@reading(blueprint, "/lexicon/compare", TwoSenses, Comparison)
def compare(query: dict[str, str]) -> dict[str, Any]:
    """Compare two senses; a word stands for its sense that is nearest to the other side"""
    return compare_senses(workspace(), **query).as_json()
