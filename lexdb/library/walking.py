"""What the methods of senses and synsets do."""

from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from lexdb.errors import InputError, NotFoundError
from lexdb.library import arguments
from lexdb.library.installation import workspace
from lexdb.services.lexicon import compare as comparing
from lexdb.services.lexicon import walking
from lexdb.services.lexicon.queries import require_identifier
from lexdb.services.resources.crossing import concept_words
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.resources.wordnets import WORDNET_30, get_lexicon
from lexdb.types import ENGLISH, Sense, Synset
from lexdb.walkable import Walkable

T = TypeVar("T")


def in_wordnet(result: T, lang: str) -> T:
    """The result, with each synset in it told which wordnet to walk."""
    if lang in (ENGLISH, ":".join(WORDNET_30)):
        return result
    return cast(T, _told(result, get_lexicon(workspace(), lang).selector))


def synset_of(meaning: Walkable) -> Synset:
    lexicon, id_ = _locate(meaning)
    return in_wordnet(lexicon.synsets([id_])[id_], lexicon.selector)


def related(meaning: Walkable, relation: str) -> list[Synset]:
    arguments.strings(relation=relation)
    identifier, lang = _address(meaning)
    return in_wordnet(walking.related(workspace(), identifier, relation, lang), lang)


def related_senses(meaning: Walkable, relation: str) -> list[Sense]:
    """Where the relation joins whole synsets, every sense of the far one."""
    identifier, lang = _address(meaning)
    groups = walking.surroundings(workspace(), identifier, lang)[1]
    links = [link for group in groups if group.name == relation for link in group.links]
    members = get_lexicon(workspace(), lang).senses_by_synset([link.synset.id for link in links])
    found = (
        sense
        for link in links
        for sense in members.get(link.synset.id, ())
        if link.target_sense in (None, sense.id)
    )
    return list(dict.fromkeys(found))


def hypernym_paths(meaning: Walkable) -> tuple[tuple[Synset, ...], ...]:
    identifier, lang = _address(meaning)
    return in_wordnet(walking.paths_to(workspace(), identifier, lang), lang)


def compare(first: Walkable, second: object) -> comparing.Comparison:
    if not isinstance(second, Walkable):
        raise arguments.wrong_type("other", second, "a Sense or a Synset")
    (lexicon, start), (other, end) = _locate(first), _locate(second)
    if other.concepts.selector != lexicon.concepts.selector:
        if not (same := _same_concept(second, lexicon)):
            raise InputError(f"{lexicon.title} has no concept for {second!r}, so the two cannot be compared.")
        end = same[0]
    return in_wordnet(comparing.compare(workspace(), start, end, lexicon.selector), lexicon.selector)


def lemmas(meaning: Walkable, lang: str | None) -> list[Sense]:
    arguments.optional_strings(lang=lang)
    own, id_ = _locate(meaning)
    lexicon = get_lexicon(workspace(), lang) if lang else own
    ids = [id_] if lexicon.selector == own.selector else _same_concept(meaning, lexicon)
    words = [word for synset in lexicon.synsets(ids).values() for word in synset.words]
    found = [sense for senses in lexicon.senses_by_synset(ids).values() for sense in senses]
    return sorted(found, key=lambda sense: [*words, sense.form].index(sense.form))


def translations(meaning: Walkable) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for each in concept_words(workspace(), synset_of(meaning).ili, _locate(meaning)[0].language):
        found[each.language] = list(dict.fromkeys((*found.get(each.language, ()), *each.words)))
    return found


def _same_concept(meaning: Walkable, lexicon: StoredLexicon) -> list[str]:
    ili = synset_of(meaning).ili
    return list(lexicon.synsets_by_ili([ili]).get(ili, ())) if ili else []


def _address(meaning: Walkable) -> tuple[str, str]:
    identifier, lang = meaning._address()
    if not identifier:
        raise NotFoundError("This word was given no sense, so there is nothing to walk from.")
    return identifier, lang


def _locate(meaning: Walkable) -> tuple[StoredLexicon, str]:
    """Its wordnet, and the id of its synset."""
    identifier, lang = _address(meaning)
    lexicon = get_lexicon(workspace(), lang)
    return lexicon, require_identifier(lexicon, identifier)[0]


def _told(value: Any, wordnet: str) -> Any:
    if isinstance(value, Synset):
        return replace(value, wordnet=wordnet)
    if type(value) in (list, tuple):
        return type(value)(_told(each, wordnet) for each in value)
    if is_dataclass(value) and not isinstance(value, type | Sense):
        return replace(value, **{own.name: _told(getattr(value, own.name), wordnet) for own in fields(value)})
    return value
