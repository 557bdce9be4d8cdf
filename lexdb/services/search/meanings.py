"""From the meaning that a query names to the labels that have it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, Select, case, exists, or_, select, tuple_

from lexdb.db.tables import framenet
from lexdb.db.tables.documents import labels
from lexdb.db.tables.thesaurus import roget_links
from lexdb.db.tables.wordnets import relations, synsets
from lexdb.errors import InputError, LexdbError, NotFoundError
from lexdb.services.lexicon.frames import find_frame
from lexdb.services.lexicon.queries import (
    MAX_QUERY_LENGTH,
    find_entries,
    find_sense,
    find_synset,
    require_identifier,
    tidy,
)
from lexdb.services.lexicon.roget_heads import roget_head
from lexdb.services.resources.catalogue import list_resources
from lexdb.services.resources.synset_details import added_kinds, layers
from lexdb.services.resources.thesaurus import get_thesaurus
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.search.fields import find_field, get_field, list_fields
from lexdb.services.search.numbers import Condition, unindexed
from lexdb.services.search.query import Query
from lexdb.services.search.scope import find_lexicon
from lexdb.services.workspace import Workspace
from lexdb.text.tokens import is_address
from lexdb.types import ENGLISH, POS_NAMES

_link, _rival = roget_links.c, roget_links.alias().c
# Only a synset's best link, if that is strong: one wrong link of a common sense would top every profile.
IS_THEME = (_link.score >= 0.5) & ~exists().where(
    _rival.wordnet_id == _link.wordnet_id,
    _rival.synset == _link.synset,
    (_rival.score > _link.score)
    | ((_rival.score == _link.score) & (unindexed(_rival.head_id) < _link.head_id)),
)

_SUPERSENSE = re.compile(r"(noun|verb|adj|adv)\.[a-z]+")
_SHOWN_FIRST = (
    "cql",
    "phrase",
    "word",
    "lemma",
    "synset",
    "sense_key",
    "supersense",
    "field",
    "roget",
    "frame",
)


@dataclass(frozen=True)
class Meaning:
    condition: Condition  # on `labels`
    title: str
    gloss: str | None = None
    lemma: str | None = None  # of a sense
    word: str | None = None  # a synset's first, or a head's title


def interpret(workspace: Workspace, typed: str, query: Query) -> Query:
    """The query with what someone typed added, as the condition that it looks like."""
    name, value = _condition_for(workspace, typed.strip(), query)
    if getattr(query, name):
        raise InputError(f"The {name} is given twice: as {value[:60]!r}, and as an option. Give one.")
    return query.narrowed(name, value) if name != "supersense" else replace(query, supersense=value)


def as_typed(workspace: Workspace, query: Query) -> tuple[str, str]:
    """The condition that a search box shows, and its words there; an identifier is shown as its word."""
    for name in _SHOWN_FIRST:
        if typed := getattr(query, name):
            if name in ("synset", "sense_key", "roget"):
                with suppress(LexdbError):  # the search itself will say why
                    [meaning] = find_meanings(
                        workspace, find_lexicon(workspace, query), Query().narrowed(name, typed)
                    )
                    typed = meaning.word or meaning.title
            return name, f'"{typed}"' if name == "phrase" else typed
    return "", ""


def _condition_for(workspace: Workspace, typed: str, query: Query) -> tuple[str, str]:
    if quoted := re.fullmatch(r'["“„]([^"“”]+)["”“]', typed):
        return "phrase", quoted[1]
    if re.search(r'\A\(*["\[]|\[\s*\w*\s*(!?=|\])', typed):
        return "cql", typed
    if re.search(r"[*?|]", typed) or len(typed) > MAX_QUERY_LENGTH:
        return "phrase", typed
    if _SUPERSENSE.fullmatch(tidy(typed)):
        return "supersense", typed
    if re.fullmatch(r"\S+(%\d|%modern:|@)\S*", typed) and not is_address(typed):
        return "sense_key", typed
    lexicon = find_lexicon(workspace, query)
    if find_synset(lexicon, typed):
        return "synset", typed
    with workspace.database.read() as connection:
        is_labelled = connection.scalar(select(exists().where(labels.c.lemma == tidy(typed))))
    if is_labelled or find_entries(workspace, lexicon, typed):
        return "word", typed
    return "field" if find_field(workspace, typed) else "phrase", typed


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
    if query.field:
        found.append(field_meaning(workspace, query.field))
    if query.roget:
        head = roget_head(workspace, query.roget)
        linked = get_thesaurus(workspace).select_synsets(head.number).where(IS_THEME)
        found.append(
            Meaning(
                concept_in(get_lexicon(workspace)).in_(linked),
                f"Roget {head.number}. {head.title}",
                word=head.title,
            )
        )
    if query.frame:
        found.append(_frame(workspace, find_frame(workspace, query.frame)))
    found += [Meaning(labels.c.pos == pos, f"{name}s") for pos, name in POS_NAMES.items() if pos == query.pos]
    return found


def field_meaning(workspace: Workspace, name: str) -> Meaning:
    field = get_field(workspace, name)
    lexicon = get_lexicon(workspace, field.wordnet)
    condition = _kinds(lexicon, field.synsets) if field.hyponyms else concept_in(lexicon).in_(field.synsets)
    if field.exceptions:
        condition &= ~_kinds(lexicon, field.exceptions)
    return Meaning(condition, field.name)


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


def is_translation(workspace: Workspace) -> Condition:
    """Whether a label is not English. FrameNet links English words, so it then goes by its synset."""
    wordnets = list_resources(workspace, "wordnet")
    return labels.c.inventory.not_in([each.name for each in wordnets if each.language == ENGLISH])


def _frame(workspace: Workspace, name: str) -> Meaning:
    concept, link = concept_in(get_lexicon(workspace)), framenet.links.c
    joined = framenet.links.join(framenet.units).join(framenet.frames)
    linked = select(link.synset).select_from(joined).where(framenet.frames.c.name == name)
    is_its_word = tuple_(concept, labels.c.lemma).in_(linked.add_columns(link.lemma))
    return Meaning(concept.in_(linked) & (is_translation(workspace) | is_its_word), f"The frame {name}")


def _sense(workspace: Workspace, lexicon: StoredLexicon, key: str) -> Meaning:
    """A label's own id comes first, so that a row of a profile finds just what it counted."""
    sense = find_sense(lexicon, key)
    if not sense or sense.id != key:
        # A corpus's own label, or a sense of another wordnet.
        for condition in [labels.c.sense_id == key, *([] if sense else [labels.c.key == key])]:
            with workspace.database.read() as connection:
                label = connection.execute(
                    select(labels.c.lemma, labels.c.gloss).where(condition).limit(1)
                ).first()
            if label:
                return Meaning(condition, label.lemma.replace("_", " "), label.gloss, label.lemma)
    if sense is None:
        raise NotFoundError(f"{lexicon.title} has no sense {key!r}. A sense key looks like bank%1:14:00::")
    return Meaning(
        labels.c.sense_id == sense.id, (sense.form or sense.lemma).replace("_", " "), sense.gloss, sense.lemma
    )


def _synset(lexicon: StoredLexicon, identifier: str, hyponyms: bool) -> Meaning:
    synset_id, _ = require_identifier(lexicon, identifier)
    synset = lexicon.synsets([synset_id])[synset_id]
    words = ", ".join(synset.words).replace("_", " ") or synset_id
    first = words.partition(",")[0]
    if hyponyms:
        return Meaning(_kinds(lexicon, [synset_id]), f"Every kind of {words}", synset.gloss, word=first)
    return Meaning(concept_in(lexicon) == synset_id, words, synset.gloss, word=first)


def _kinds(lexicon: StoredLexicon, synset_ids: Sequence[str]) -> Condition:
    added = added_kinds(lexicon, synset_ids)
    kinds = concept_in(lexicon).in_(_below(lexicon, synset_ids))
    return kinds | labels.c.synset.in_(added) if added else kinds


def _below(lexicon: StoredLexicon, synset_ids: Sequence[str]) -> Select[str]:
    """The synsets with their hyponyms and instances, at any depth."""
    resources = [layer.resource_id for layer in layers(lexicon)]
    top = select(synsets.c.id).where(
        synsets.c.resource_id.in_(resources), synsets.c.identifier.in_(synset_ids)
    )
    found = top.cte(recursive=True)
    children = (
        select(relations.c.source_id)
        .join(found, relations.c.target_id == found.c.id)
        .where(relations.c.name.in_(("hypernym", "instance_hypernym")))
    )
    return select(synsets.c.identifier).where(synsets.c.id.in_(select(found.union(children).c.id)))


def _supersense(workspace: Workspace, typed: str) -> Meaning:
    if find_field(workspace, typed):
        return field_meaning(workspace, typed)
    with workspace.database.read() as connection:
        for table in (labels, synsets):  # the labels have an index, and nearly always the answer
            known = [name for name in connection.scalars(select(table.c.supersense).distinct()) if name]
            for name in known:
                if name.lower() == tidy(typed):
                    return Meaning(labels.c.supersense == name, name)
    choices = [*sorted(known), *(field.name for field in list_fields(workspace))]
    raise InputError(f"{typed!r} is not a supersense. Choose from {', '.join(choices)}.")
