"""What a synset's page needs beyond `types.Lexicon`: word-level detail and the way up the hierarchy."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, select

from lexdb.db.tables.wordnets import examples, frames, pronunciations, relations, senses, synsets, words
from lexdb.services.resources.extended_wordnet import (
    added_hypernyms,
    added_links,
    added_to,
    without_additions,
)
from lexdb.services.resources.linked_wordnet import LinkedLexicon
from lexdb.services.resources.wordnet_reader import StoredLexicon, is_storable

_UPWARD = relations.c.name.in_(("hypernym", "instance_hypernym"))

_target, _source_word, _target_word = synsets.alias(), words.alias(), words.alias()
_source_sense, _target_sense = senses.alias(), senses.alias()

_POINTERS = (
    select(synsets.c.identifier, relations.c.name, _target.c.identifier)
    .join_from(synsets, relations, relations.c.source_id == synsets.c.id)
    .join(_target, _target.c.id == relations.c.target_id)
    .order_by(relations.c.id)
)
_RELATIONS = (
    _POINTERS.add_columns(_source_word.c.form, _source_sense.c.identifier)
    .add_columns(_target_word.c.form, _target_sense.c.identifier)
    .outerjoin(_source_word, _source_word.c.id == relations.c.source_word_id)
    .outerjoin(_source_sense, _source_sense.c.id == _source_word.c.sense_id)
    .outerjoin(_target_word, _target_word.c.id == relations.c.target_word_id)
    .outerjoin(_target_sense, _target_sense.c.id == _target_word.c.sense_id)
)
_OUTGOING = _RELATIONS.where(
    synsets.c.resource_id == bindparam("resource"), synsets.c.identifier.in_(bindparam("ids"))
)
_INCOMING = _RELATIONS.where(
    _target.c.resource_id == bindparam("resource"),
    _target.c.identifier.in_(bindparam("ids")),
    relations.c.name.in_(bindparam("names")),
)

_start = (
    select(synsets.c.id, synsets.c.identifier)
    .where(synsets.c.resource_id == bindparam("resource"), synsets.c.identifier.in_(bindparam("ids")))
    .cte(recursive=True)
)
_reached = _start.union(
    select(_target.c.id, _target.c.identifier)
    .join_from(_start, relations, relations.c.source_id == _start.c.id)
    .join(_target, _target.c.id == relations.c.target_id)
    .where(_UPWARD)
)
_ABOVE = (
    select(_reached.c.identifier, synsets.c.identifier)
    .join_from(_reached, relations, relations.c.source_id == _reached.c.id)
    .join(synsets, synsets.c.id == relations.c.target_id)
    .where(_UPWARD)
    .order_by(_reached.c.id, relations.c.id)
)


class WordRow(NamedTuple):
    form: str
    sense_id: str
    marker: str | None
    frames: tuple[str, ...]


class RelationRow(NamedTuple):
    source: str
    name: str
    target: str
    source_word: str | None = None
    source_sense: str | None = None
    target_word: str | None = None
    target_sense: str | None = None


def layers(lexicon: StoredLexicon) -> list[StoredLexicon]:
    """The wordnets whose rows make up this one: itself, and the one that it is linked to."""
    base = without_additions(lexicon)
    return [lexicon, base.english()] if isinstance(base, LinkedLexicon) else [lexicon]


def synset_named(lexicon: StoredLexicon, name: str) -> str | None:
    """The id of the synset with this NLTK name or interlingual id."""
    if not is_storable(name):
        return None
    query = select(synsets.c.identifier, synsets.c.resource_id).order_by(synsets.c.id)
    with lexicon.read() as connection:
        # Filtering by resource in SQL leads SQLite to scan the whole wordnet.
        rows = connection.execute(query.where((synsets.c.name == name) | (synsets.c.ili == name))).all()
    return next((id_ for id_, resource_id in rows if resource_id == lexicon.resource_id), None)


def first_synset(lexicon: StoredLexicon, ids: Collection[str]) -> str | None:
    """One of these ids that the wordnet has."""
    query = select(synsets.c.identifier).where(
        synsets.c.resource_id == lexicon.resource_id, synsets.c.identifier.in_([*filter(is_storable, ids)])
    )
    with lexicon.read() as connection:
        found: str | None = connection.scalar(query)
    return found or next((each.sense.synset for each in added_to(lexicon) if each.sense.synset in ids), None)


def synset_words(lexicon: StoredLexicon, synset: str) -> list[WordRow]:
    if added := [each.sense for each in added_to(lexicon) if each.sense.synset == synset]:
        return [WordRow(sense.form, sense.id, None, ()) for sense in added]
    query = (
        select(words.c.id, words.c.form, senses.c.identifier, words.c.marker, frames.c.text)
        .select_from(synsets.join(senses).join(words).outerjoin(frames))
        .where(_is(lexicon, synset))
        .order_by(words.c.id, frames.c.position)
    )
    found: dict[int, WordRow] = {}
    with lexicon.read() as connection:
        for id_, form, sense_id, marker, frame in connection.execute(query):
            earlier = found[id_].frames if id_ in found else ()
            found[id_] = WordRow(form, sense_id, marker, (*earlier, frame) if frame else ())
    return list(found.values())


def example_sources(lexicon: StoredLexicon, synset: str) -> dict[str, str]:
    query = (
        select(examples.c.text, examples.c.source).join_from(synsets, examples).where(_is(lexicon, synset))
    )
    with lexicon.read() as connection:
        return {text: source for text, source in connection.execute(query) if source}


def word_pronunciations(lexicon: StoredLexicon, synset: str) -> dict[str, list[tuple[str, str | None]]]:
    """For each word that has any, its pronunciations with their varieties."""
    query = (
        select(words.c.form, pronunciations.c.text, pronunciations.c.variety)
        .select_from(synsets.join(senses).join(words).join(pronunciations))
        .where(_is(lexicon, synset))
        .order_by(pronunciations.c.position)
    )
    found = defaultdict(list)
    with lexicon.read() as connection:
        for form, text, variety in connection.execute(query):
            found[form].append((text, variety))
    return dict(found)


def relations_around(
    lexicon: StoredLexicon, ids: Collection[str], incoming: Collection[str]
) -> tuple[list[RelationRow], list[RelationRow]]:
    """All pointers from these synsets, and those to them that have one of the `incoming` names."""
    values = {"resource": lexicon.resource_id, "ids": [*ids], "names": [*incoming]}
    with lexicon.read() as connection:
        outward, inward = (connection.execute(query, values).all() for query in (_OUTGOING, _INCOMING))
    added = [(id_, *link) for id_ in ids for link in added_links(lexicon, id_)]
    return [RelationRow(*row) for row in (*outward, *added)], list(map(RelationRow._make, inward))


def hypernyms_above(lexicon: StoredLexicon, synset: str) -> dict[str, list[str]]:
    """The hypernyms of this synset and of each of its ancestors, instance hypernyms included."""
    if above := added_hypernyms(lexicon).get(synset):
        return {synset: [above], **hypernyms_above(lexicon, above)}
    return _listed_above(lexicon, [synset])


def added_kinds(lexicon: StoredLexicon, ids: Collection[str]) -> list[str]:
    """The added synsets that are among these, or below one of them at any depth."""
    own = added_hypernyms(lexicon)
    children = defaultdict(list)
    for child, parents in (_listed_above(lexicon, {*own.values()}) if own else {}).items():
        for parent in parents:
            children[parent].append(child)
    for child, parent in own.items():
        children[parent].append(child)
    reached, fresh = set(ids), set(ids)
    while fresh := {child for parent in fresh for child in children[parent]} - reached:
        reached |= fresh
    return sorted(reached.intersection(each.sense.synset for each in added_to(lexicon)))


def all_hypernyms(lexicon: StoredLexicon) -> list[tuple[str, str]]:
    """Every (synset, hypernym) pair, instance hypernyms included."""
    query = _POINTERS.where(synsets.c.resource_id == lexicon.resource_id, _UPWARD)
    with lexicon.read() as connection:
        listed = [(child, parent) for child, _, parent in connection.execute(query).all()]
    return [*listed, *added_hypernyms(lexicon).items()]


def synset_counts(lexicon: StoredLexicon) -> list[tuple[str, str, int]]:
    """Every noun and verb synset, with its part of speech and the sum of its senses' counts."""
    total = select(func.sum(senses.c.tag_count)).where(senses.c.synset_id == synsets.c.id).scalar_subquery()
    query = select(synsets.c.identifier, synsets.c.pos, total).where(
        synsets.c.resource_id == lexicon.resource_id, synsets.c.pos.in_(("n", "v"))
    )
    with lexicon.read() as connection:
        return [(id_, pos, count or 0) for id_, pos, count in connection.execute(query).all()]


def _listed_above(lexicon: StoredLexicon, ids: Collection[str]) -> dict[str, list[str]]:
    hypernyms = defaultdict(list)
    with lexicon.read() as connection:
        for child, parent in connection.execute(_ABOVE, {"resource": lexicon.resource_id, "ids": [*ids]}):
            hypernyms[child].append(parent)
    return dict(hypernyms)


def _is(lexicon: StoredLexicon, synset: str) -> ColumnElement[bool]:
    return (synsets.c.resource_id == lexicon.resource_id) & (synsets.c.identifier == synset)
