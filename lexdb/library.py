"""The Python API: what `import lexdb` offers, over the database that the environment names."""

from collections.abc import Mapping
from functools import cache, partial

from lexdb.services.install.setup import open_workspace
from lexdb.services.lexicon import compare as comparing
from lexdb.services.lexicon import headwords, lookup, roget_heads, walking
from lexdb.services.lexicon import search as searching
from lexdb.services.lexicon.records import SynsetView
from lexdb.services.paging import PAGE_SIZE, every_item
from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Sense, Synset, Tag

__all__ = [
    "compare",
    "complete",
    "hyponyms",
    "related",
    "roget_classes",
    "roget_head",
    "search",
    "sense",
    "senses",
    "synset",
    "tag",
]


def tag(
    text: str,
    *,
    method: str | None = None,
    target: str | None = None,
    lang: str = ENGLISH,
    min_confidence: float | None = None,
    options: Mapping[str, object] | None = None,
) -> list[Tag]:
    """The sense of each word of a text, or of each use of the target word."""
    tagger = get_tagger(_workspace(), method, lang=lang, options=options)
    return list(tagger.tag(text, target=target, min_confidence=min_confidence))


def senses(word: str, *, lang: str = ENGLISH) -> list[Sense]:
    """The senses of a word in any inflected form; none if it is unknown."""
    view = lookup.look_up_word(_workspace(), word, lang)
    return [each.sense for entry in view.entries for each in entry.senses]


def sense(key: str, *, lang: str = ENGLISH) -> SynsetView:
    """All about a sense: its synset, with only this word's frames, lexical relations and uses."""
    return lookup.look_up_sense(_workspace(), key, lang)


def synset(identifier: str, *, lang: str = ENGLISH) -> SynsetView:
    """All about a synset, named by its id, NLTK name or interlingual id."""
    return lookup.look_up_synset(_workspace(), identifier, lang)


def related(identifier: str, relation: str, *, lang: str = ENGLISH) -> list[Synset]:
    """The synsets one step from a synset along a relation, such as `hypernym`."""
    return walking.related(_workspace(), identifier, relation, lang)


def hyponyms(identifier: str, *, lang: str = ENGLISH) -> list[walking.Branch]:
    """The kinds and instances just below a synset, those with the most below them first."""
    return list(every_item(partial(walking.hyponyms, _workspace(), identifier, lang)))


def compare(first: str, second: str, *, lang: str = ENGLISH) -> comparing.Comparison:
    """The shortest path and similarities of two identifiers, or of two words in their nearest senses."""
    return comparing.compare(_workspace(), first, second, lang)


def search(query: str, *, lang: str = ENGLISH, limit: int = PAGE_SIZE) -> searching.SearchResult:
    """What a query names or may be a misspelling of, and the definitions that have its words."""
    return searching.search(_workspace(), query, lang, limit=limit)


def complete(text: str, *, lang: str = ENGLISH) -> list[str]:
    """Words and identifiers that begin with the text, the commonest first."""
    return [completion.text for completion in headwords.complete(_workspace(), text, lang)]


def roget_classes() -> list[roget_heads.Category]:
    """Roget's classes, with all categories and heads below them."""
    return roget_heads.roget_classes(_workspace())


def roget_head(number_or_title: str) -> roget_heads.HeadView:
    """A Roget head, each word with its WordNet senses."""
    return roget_heads.roget_head(_workspace(), number_or_title)


@cache
def _workspace() -> Workspace:
    return open_workspace()
