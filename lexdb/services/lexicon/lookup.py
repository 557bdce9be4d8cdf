"""Looking up a word, a sense or a synset."""

from lexdb.errors import NotFoundError
from lexdb.services.lexicon.frames import frames_listing
from lexdb.services.lexicon.headwords import suggestions
from lexdb.services.lexicon.joins import joins_of
from lexdb.services.lexicon.queries import find_identifier, find_sense, find_senses, require_identifier
from lexdb.services.lexicon.records import Member, SynsetView, WordEntry, WordSense, WordView
from lexdb.services.lexicon.relations import ALL_LINKS, hypernym_paths, relation_groups
from lexdb.services.lexicon.roget_heads import heads_listing
from lexdb.services.resources import synset_details as details
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Sense


def look_up(workspace: Workspace, query: str, lang: str = ENGLISH) -> WordView | SynsetView:
    """Whatever the query names: a word, or else a sense or synset. NotFoundError if nothing."""
    word = look_up_word(workspace, query, lang)
    if word.entries:
        return word
    lexicon = get_lexicon(workspace, lang)
    if found := find_identifier(lexicon, query):
        return _view(workspace, lexicon, *found, ALL_LINKS)
    near = ", ".join(map(repr, suggestions(workspace, lexicon, query)))
    remedy = f"Did you mean {near}?" if near else "Check the spelling."
    raise NotFoundError(f"{lexicon.title} has no word or identifier {query!r}. {remedy}")


def look_up_word(workspace: Workspace, word: str, lang: str = ENGLISH) -> WordView:
    """The senses of a word or phrase in any inflected form or letter case; none if it is unknown."""
    lexicon = get_lexicon(workspace, lang)
    found = find_senses(workspace, lexicon, word)
    synsets = lexicon.synsets({sense.synset for senses in found.values() for sense in senses})
    entries = tuple(
        WordEntry(lemma, pos, tuple(WordSense(sense, synsets[sense.synset]) for sense in senses))
        for (lemma, pos), senses in found.items()
    )
    is_english = found and lexicon.language == ENGLISH
    heads = heads_listing(workspace, found) if is_english else {}
    frames = frames_listing(workspace, found) if is_english else {}
    return WordView(word, lexicon.inventory, lexicon.version, entries, heads, frames)


def look_up_sense(
    workspace: Workspace, key: str, lang: str = ENGLISH, *, links: slice = ALL_LINKS
) -> SynsetView:
    """A sense's synset, with `sense` set and only that word's frames, lexical relations and uses."""
    lexicon = get_lexicon(workspace, lang)
    if not (sense := find_sense(lexicon, key)):
        raise NotFoundError(f"{lexicon.title} has no sense {key!r}. A sense key looks like bank%1:14:00::")
    return _view(workspace, lexicon, sense.synset, sense, links)


def look_up_synset(
    workspace: Workspace, identifier: str, lang: str = ENGLISH, *, links: slice = ALL_LINKS
) -> SynsetView:
    """A synset by its id, NLTK name or interlingual id, or by the key of one of its senses."""
    lexicon = get_lexicon(workspace, lang)
    return _view(workspace, lexicon, require_identifier(lexicon, identifier)[0], None, links)


def _view(
    workspace: Workspace, lexicon: StoredLexicon, synset_id: str, sense: Sense | None, links: slice
) -> SynsetView:
    with lexicon.one_connection():
        paths = hypernym_paths(lexicon, synset_id)
        synset = paths[0][-1]
        members = _members(lexicon, synset_id)
        sources = details.example_sources(lexicon, synset_id) if synset.examples else {}
        relations = relation_groups(lexicon, synset, sense, links)
    return SynsetView(
        inventory=lexicon.inventory,
        version=lexicon.version,
        synset=synset,
        members=members,
        example_sources=sources,
        relations=relations,
        hypernym_paths=paths,
        joins=joins_of(workspace, lexicon, synset, [member.sense for member in members], sense),
        sense=sense,
    )


def _members(lexicon: StoredLexicon, synset: str) -> tuple[Member, ...]:
    words = details.synset_words(lexicon, synset)
    senses = lexicon.senses_by_id([word.sense_id for word in words])
    spoken = details.word_pronunciations(lexicon, synset)
    return tuple(
        Member(word.form, senses[word.sense_id], word.marker, word.frames, tuple(spoken.get(word.form, ())))
        for word in words
    )
