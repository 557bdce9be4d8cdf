"""The one search box: a word in any form, an identifier, a misspelling or words of a definition."""

from dataclasses import dataclass
from typing import Any

from lexdb.services.lexicon.definitions import search_definitions
from lexdb.services.lexicon.headwords import suggestions
from lexdb.services.lexicon.queries import find_entries, find_identifier
from lexdb.services.lexicon.records import synset_json
from lexdb.services.paging import PAGE_SIZE, Page
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Sense, Synset


@dataclass(frozen=True, slots=True)
class Match:
    """What a query names outright: a word's lemmas, or else a synset and perhaps one of its senses."""

    lemmas: tuple[str, ...] = ()
    synset: str | None = None
    sense: Sense | None = None


@dataclass(frozen=True, slots=True)
class SearchResult:
    match: Match
    suggestions: tuple[str, ...]  # only if the query names nothing
    definitions: Page[Synset]

    def as_json(self) -> dict[str, Any]:
        return {
            "lemmas": [*self.match.lemmas],
            "synset": self.match.synset,
            "sense_key": self.match.sense and self.match.sense.key,
            "suggestions": [*self.suggestions],
            "definitions": [synset_json(synset) for synset in self.definitions.items],
            "next": self.definitions.next,
        }


def match(workspace: Workspace, query: str, lang: str = ENGLISH) -> Match:
    lexicon = get_lexicon(workspace, lang)
    if entries := find_entries(workspace, lexicon, query):
        return Match(tuple(dict.fromkeys(lemma for lemma, _ in entries)))
    return Match((), *found) if (found := find_identifier(lexicon, query)) else Match()


def search(
    workspace: Workspace,
    query: str,
    lang: str = ENGLISH,
    *,
    cursor: int | None = None,
    limit: int = PAGE_SIZE,
) -> SearchResult:
    named = match(workspace, query, lang)
    near = suggestions(workspace, get_lexicon(workspace, lang), query) if named == Match() else []
    return SearchResult(
        named, tuple(near), search_definitions(workspace, query, lang, cursor=cursor, limit=limit)
    )
