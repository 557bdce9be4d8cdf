"""Looking up the lexicon."""

from dataclasses import fields
from functools import partial

from lexdb.library import arguments
from lexdb.library.installation import workspace
from lexdb.library.walking import in_wordnet
from lexdb.services.lexicon import compare as comparing
from lexdb.services.lexicon import headwords, lookup, roget_heads, walking
from lexdb.services.lexicon import search as searching
from lexdb.services.lexicon.records import SynsetView
from lexdb.services.paging import PAGE_SIZE, every_item
from lexdb.types import ENGLISH, Sense, Synset
from lexdb.walkable import Walkable


class Lookup(SynsetView, Walkable):  # type: ignore[misc]  # its `hypernym_paths` is no method
    """All about a synset or sense, with the methods that walk from it."""

    def _address(self) -> tuple[str, str]:
        return (self.sense or self.synset)._address()

    def __repr__(self) -> str:
        return f"Lookup({self.sense or self.synset!r})"

    def _repr_html_(self) -> str:
        return (self.sense or self.synset)._repr_html_()


def senses(word: str, *, lang: str = ENGLISH) -> list[Sense]:
    """The senses of a word in any inflected form; none if it is unknown."""
    arguments.strings(word=word, lang=lang)
    view = lookup.look_up_word(workspace(), word, lang)
    return [each.sense for entry in view.entries for each in entry.senses]


def sense(key: str | Sense, *, lang: str = ENGLISH) -> Lookup:
    """All about a sense: its synset, with only this word's frames, lexical relations and uses."""
    key, lang = _named("key", key, lang)
    return _walkable(lookup.look_up_sense(workspace(), key, lang), lang)


def synset(identifier: str | Walkable, *, lang: str = ENGLISH) -> Lookup:
    """All about a synset, named by its id, NLTK name or interlingual id."""
    identifier, lang = _named("identifier", identifier, lang)
    return _walkable(lookup.look_up_synset(workspace(), identifier, lang), lang)


def related(identifier: str | Walkable, relation: str, *, lang: str = ENGLISH) -> list[Synset]:
    """The synsets one step from a synset along a relation, such as `hypernym`."""
    arguments.strings(relation=relation)
    identifier, lang = _named("identifier", identifier, lang)
    return in_wordnet(walking.related(workspace(), identifier, relation, lang), lang)


def hyponyms(identifier: str | Walkable, *, lang: str = ENGLISH) -> list[walking.Branch]:
    """The kinds and instances just below a synset, those with the most below them first."""
    identifier, lang = _named("identifier", identifier, lang)
    return in_wordnet(list(every_item(partial(walking.hyponyms, workspace(), identifier, lang))), lang)


def compare(first: str | Walkable, second: str | Walkable, *, lang: str = ENGLISH) -> comparing.Comparison:
    """The shortest path and similarities of two identifiers, or of two words in their nearest senses."""
    first, lang = _named("first", first, lang)
    second, lang = _named("second", second, lang)
    return in_wordnet(comparing.compare(workspace(), first, second, lang), lang)


def search(query: str, *, lang: str = ENGLISH, limit: int = PAGE_SIZE) -> searching.SearchResult:
    """What a query names or may be a misspelling of, and the definitions that have its words."""
    arguments.strings(query=query, lang=lang)
    limit = arguments.count("limit", limit)
    return in_wordnet(searching.search(workspace(), query, lang, limit=limit), lang)


def complete(text: str, *, lang: str = ENGLISH) -> list[str]:
    """Words and identifiers that begin with the text, the commonest first."""
    arguments.strings(text=text, lang=lang)
    return [completion.text for completion in headwords.complete(workspace(), text, lang)]


def roget_classes() -> list[roget_heads.Category]:
    """Roget's classes, with all categories and heads below them."""
    return roget_heads.roget_classes(workspace())


def roget_head(number_or_title: str | int) -> roget_heads.HeadView:
    """A Roget head, each word with its WordNet senses."""
    if not isinstance(number_or_title, str | int):
        raise arguments.wrong_type("number_or_title", number_or_title, "a str or an int")
    return roget_heads.roget_head(workspace(), str(number_or_title))


def _named(name: str, meaning: object, lang: str) -> tuple[str, str]:
    arguments.strings(lang=lang)
    if isinstance(meaning, Walkable):
        return meaning._address()
    if not isinstance(meaning, str):
        raise arguments.wrong_type(name, meaning, "a str, a Sense or a Synset")
    return meaning, lang


def _walkable(view: SynsetView, lang: str) -> Lookup:
    return in_wordnet(Lookup(**{field.name: getattr(view, field.name) for field in fields(view)}), lang)
