"""Joining a wordnet that is being loaded to WordNet 3.0."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import func, select

from lexdb.db.tables import wordnets as tables
from lexdb.formats.wordnets.indowordnet import EnglishLink
from lexdb.formats.wordnets.records import (
    RelationRecord,
    SynsetRecord,
    WordnetRecord,
    WordRecord,
    with_inverses,
)
from lexdb.services.resources.linked_wordnet import LINKED_COUNT, UNLINKED_COUNT
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.types import Synset

LINKING = "Linking to WordNet 3.0"

_UPWARD = ("hypernym", "instance_hypernym")
# These are facts about English words, which do not carry over to their translations.
_ENGLISH_ONLY = frozenset(
    "derivation pertainym participle exemplifies is_exemplified_by domain_region has_domain_region".split()
)
_LEAST_GLOSS_OVERLAP = 0.5


def link_concepts(
    wordnet: WordnetRecord, concepts: Mapping[str, str], english: StoredLexicon
) -> WordnetRecord:
    """Give synsets the WordNet 3.0 ids that `concepts` maps them to, and whatever they lack from English.

    Ancestors that the wordnet has no word for are added, so that every path reaches its root.
    """
    # Where several synsets claim one concept, the first takes its id and the others keep their own.
    ids = {own: concept for concept, own in {concepts[own]: own for own in reversed(list(concepts))}.items()}
    if not ids:
        return wordnet
    related = _with_ancestors(concepts.values(), english)
    sources = english.synsets(related.keys())
    present = {*ids.values()}
    synsets = []
    for synset in wordnet.synsets:
        relations = [each._replace(target=ids.get(each.target, each.target)) for each in synset.relations]
        linked = synset._replace(id=ids.get(synset.id, synset.id), relations=relations)
        if concept := concepts.get(synset.id):
            linked = _completed(linked, sources[concept], related)
        synsets.append(linked)
    synsets += [
        _completed(SynsetRecord(id_, source.pos, ()), source, related)
        for id_, source in sources.items()
        if id_ not in present
    ]
    counts = Counter({LINKED_COUNT: len(ids), UNLINKED_COUNT: len(wordnet.synsets) - len(ids)})
    return replace(wordnet, synsets=with_inverses(synsets), counts={**wordnet.counts, **+counts})


def concept_counts(english: StoredLexicon) -> Counter[str]:
    """How often each synset is seen in WordNet's tagged corpus."""
    query = (
        select(tables.synsets.c.identifier, func.sum(tables.senses.c.tag_count))
        .join_from(tables.senses, tables.synsets)
        .where(tables.senses.c.resource_id == english.resource_id, tables.senses.c.tag_count > 0)
        .group_by(tables.synsets.c.identifier)
    )
    with english.read() as connection:
        return Counter({id_: int(count) for id_, count in connection.execute(query)})


def concepts_by_ili(wordnet: WordnetRecord, english: StoredLexicon) -> dict[str, str]:
    found = english.synsets_by_ili({synset.ili for synset in wordnet.synsets if synset.ili})
    return {
        synset.id: found[synset.ili][0] for synset in wordnet.synsets if synset.ili and synset.ili in found
    }


def concepts_by_gloss(links: Sequence[EnglishLink], english: StoredLexicon) -> dict[str, str]:
    """Among the senses of a link's English words, the one whose gloss is clearly the same."""
    senses = english.senses({(word, link.pos) for link in links for word in link.words})
    concepts = {}
    for link in links:
        definition = re.split(r'[;:]\s*"', link.gloss)[0]
        candidates = {
            sense.synset: sense for word in link.words for sense in senses.get((word, link.pos), ())
        }
        scores = Counter({id_: _overlap(definition, sense.gloss) for id_, sense in candidates.items()})
        (best, score), (_, runner_up), *_ = [*scores.most_common(2), ("", 0), ("", 0)]
        if score >= _LEAST_GLOSS_OVERLAP and score > runner_up:
            concepts[link.synset] = best
    return concepts


def with_ili_by_key(wordnet: WordnetRecord, english: StoredLexicon) -> WordnetRecord:
    """A synset takes the interlingual id that most of its keys have in WordNet 3.0."""
    keys = {word.sense_id for synset in wordnet.synsets for word in synset.words if word.is_key}
    ilis = {key: sense.ili for key, sense in english.senses_by_id(keys).items()}
    synsets = []
    for synset in wordnet.synsets:
        votes = [ilis[word.sense_id] for word in synset.words if word.sense_id in ilis]
        synsets.append(synset._replace(ili=next((v for v in votes if 2 * votes.count(v) > len(votes)), None)))
    return replace(wordnet, synsets=synsets)


def with_counts_by_key(wordnet: WordnetRecord, english: StoredLexicon) -> WordnetRecord:
    """An English wordnet with no counts of its own takes WordNet 3.0's, for the keys that they share."""
    words = [word for synset in wordnet.synsets for word in synset.words]
    if wordnet.language != english.language or any(word.tag_count for word in words):
        return wordnet
    shared = english.senses_by_id({word.sense_id for word in words if word.is_key})

    def counted(word: WordRecord) -> WordRecord:
        return word._replace(tag_count=shared[word.sense_id].count) if word.sense_id in shared else word

    synsets = [synset._replace(words=list(map(counted, synset.words))) for synset in wordnet.synsets]
    return replace(wordnet, synsets=synsets)


_Related = dict[str, Sequence[tuple[str, str]]]


def _with_ancestors(concepts: Iterable[str], english: StoredLexicon) -> _Related:
    related: _Related = {}
    wanted = set(concepts)
    while wanted:
        found = english.related(wanted)
        related.update(found)
        above = (target for pairs in found.values() for name, target in pairs if name in _UPWARD)
        wanted = {target for target in above if target not in related}
    return related


def _completed(own: SynsetRecord, source: Synset, related: _Related) -> SynsetRecord:
    skipped = _ENGLISH_ONLY | {relation.name for relation in own.relations}
    borrowed = [
        RelationRecord(name, target)
        for name, target in related[source.id]
        if name not in skipped and target in related
    ]
    return own._replace(
        gloss=own.gloss or source.gloss,
        relations=[*own.relations, *borrowed],
        satellite=own.pos == "a" and ".s." in (source.name or ""),
        name=source.name if own.id == source.id else None,
        ili=source.ili,
        supersense=own.supersense or source.supersense,
    )


def _overlap(first: str, second: str) -> float:
    one, other = (set(re.findall(r"\w+", text.lower())) for text in (first, second))
    return len(one & other) / max(len(one | other), 1)
