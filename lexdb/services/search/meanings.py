"""From the meaning that a query names to the labels that have it."""

import re
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, Connection, Select, case, or_, select

from lexdb.db.tables.counts import label_counts
from lexdb.db.tables.documents import labels
from lexdb.db.tables.thesaurus import roget_links
from lexdb.db.tables.wordnets import relations, synsets
from lexdb.errors import InputError, NotFoundError
from lexdb.services.lexicon.queries import find_entries, find_sense, find_synset, require_identifier, tidy
from lexdb.services.lexicon.roget_heads import roget_head
from lexdb.services.resources.extended_wordnet import added_to
from lexdb.services.resources.synset_details import hypernyms_above, layers
from lexdb.services.resources.thesaurus import get_thesaurus
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.search.query import Query
from lexdb.services.search.scope import Condition, Scope, among, find_scope, unindexed
from lexdb.services.workspace import Workspace
from lexdb.types import POS_NAMES

# Weak links are often wrong, and one wrong link of a common sense would top every profile.
IS_THEME = roget_links.c.score >= 0.5

_SUPERSENSE = re.compile(r"(noun|verb|adj|adv)\.[a-z]+")


@dataclass(frozen=True)
class Meaning:
    condition: Condition  # on `labels`
    title: str
    gloss: str | None = None
    lemma: str | None = None  # of a sense


def interpret(workspace: Workspace, typed: str, query: Query) -> Query:
    """The query with what someone typed added: a sense key, a synset, a supersense or else a word."""
    lexicon = find_scope(workspace, replace(query, metadata=())).lexicon
    if _SUPERSENSE.fullmatch(tidy(typed)):
        return replace(query, supersense=typed.strip())
    if "%" in typed or "@" in typed:
        return replace(query, sense_key=typed.strip())
    if find_synset(lexicon, typed):
        return replace(query, synset=typed.strip())
    return replace(query, word=typed.strip())


def find_meanings(workspace: Workspace, lexicon: StoredLexicon, query: Query) -> list[Meaning]:
    """One for each of the query's conditions on senses, the narrowest first."""
    found = []
    if query.sense_key:
        found.append(_sense(workspace, lexicon, query.sense_key.strip()))
    if query.word:
        entries = find_entries(workspace, lexicon, query.word)
        forms = ((labels.c.lemma == lemma) & (labels.c.pos == pos) for lemma, pos in entries)
        found.append(Meaning(or_(labels.c.lemma == tidy(query.word), *forms), query.word))
    if query.lemma:
        found.append(Meaning(labels.c.lemma == tidy(query.lemma), query.lemma.replace("_", " ")))
    if query.synset:
        found.append(_synset(lexicon, query.synset, query.hyponyms))
    if query.supersense:
        found.append(_supersense(workspace, query.supersense))
    if query.roget:
        head = roget_head(workspace, query.roget)
        linked = get_thesaurus(workspace).select_synsets(head.number).where(IS_THEME)
        found.append(
            Meaning(concept_in(get_lexicon(workspace)).in_(linked), f"Roget {head.number}. {head.title}")
        )
    found += [Meaning(labels.c.pos == pos, f"{name}s") for pos, name in POS_NAMES.items() if pos == query.pos]
    return found


def used_labels(connection: Connection, scope: Scope, meanings: list[Meaning]) -> list[int]:
    """The labels that have all the meanings and occur in the scope's collections."""
    used = select(label_counts.c.label_id).where(
        label_counts.c.label_id == labels.c.id,
        among(label_counts.c.collection_id, scope.collection_ids),
        label_counts.c.uses > 0,
    )
    query = select(labels.c.id).where(*(meaning.condition for meaning in meanings), used.exists())
    return list(connection.scalars(query))


def concept_in(lexicon: StoredLexicon) -> ColumnElement[str]:
    """A label's synset in this wordnet. Offsets differ between wordnets, so others go by interlingual id."""
    own = layers(lexicon)
    is_own = or_(
        *((labels.c.inventory == each.inventory) & (labels.c.version == each.version) for each in own)
    )
    twin = synsets.alias()
    same = select(twin.c.identifier).where(
        twin.c.ili == labels.c.ili, unindexed(twin.c.resource_id).in_([each.resource_id for each in own])
    )
    return case((is_own, labels.c.synset), else_=same.order_by(twin.c.id).limit(1).scalar_subquery())


def _sense(workspace: Workspace, lexicon: StoredLexicon, key: str) -> Meaning:
    if sense := find_sense(lexicon, key):
        return Meaning(
            labels.c.sense_id == sense.id,
            (sense.form or sense.lemma).replace("_", " "),
            sense.gloss,
            sense.lemma,
        )
    # A corpus's own label, or a sense of another wordnet.
    condition = (labels.c.sense_id == key) | (labels.c.key == key)
    with workspace.database.read() as connection:
        label = connection.execute(select(labels.c.lemma, labels.c.gloss).where(condition).limit(1)).first()
    if label is None:
        raise NotFoundError(f"{lexicon.title} has no sense {key!r}. A sense key looks like bank%1:14:00::")
    return Meaning(condition, label.lemma.replace("_", " "), label.gloss, label.lemma)


def _synset(lexicon: StoredLexicon, identifier: str, hyponyms: bool) -> Meaning:
    synset_id, _ = require_identifier(lexicon, identifier)
    synset = lexicon.synsets([synset_id])[synset_id]
    words = ", ".join(synset.words).replace("_", " ") or synset_id
    if hyponyms:
        kinds: Condition = concept_in(lexicon).in_(_below(lexicon, synset_id))
        if added := _added_below(lexicon, synset_id):
            kinds |= labels.c.synset.in_(added)
        return Meaning(kinds, f"Every kind of {words}", synset.gloss)
    return Meaning(concept_in(lexicon) == synset_id, words, synset.gloss)


def _added_below(lexicon: StoredLexicon, synset_id: str) -> list[str]:
    return [
        id_
        for id_ in (each.sense.synset for each in added_to(lexicon))
        if any(synset_id in way for way in ([id_], *hypernyms_above(lexicon, id_).values()))
    ]


def _below(lexicon: StoredLexicon, synset_id: str) -> Select[str]:
    """The synset with its hyponyms and instances, at any depth."""
    resources = [layer.resource_id for layer in layers(lexicon)]
    top = select(synsets.c.id).where(synsets.c.resource_id.in_(resources), synsets.c.identifier == synset_id)
    found = top.cte(recursive=True)
    children = (
        select(relations.c.source_id)
        .join(found, relations.c.target_id == found.c.id)
        .where(relations.c.name.in_(("hypernym", "instance_hypernym")))
    )
    return select(synsets.c.identifier).where(synsets.c.id.in_(select(found.union(children).c.id)))


def _supersense(workspace: Workspace, typed: str) -> Meaning:
    with workspace.database.read() as connection:
        for table in (labels, synsets):  # the labels have an index, and nearly always the answer
            known = [name for name in connection.scalars(select(table.c.supersense).distinct()) if name]
            for name in known:
                if name.lower() == tidy(typed):
                    return Meaning(labels.c.supersense == name, name)
    raise InputError(f"{typed!r} is not a supersense. Choose from {', '.join(sorted(known))}.")
