"""Senses that users add to a wordnet. They outlive a reload or an edit of its file."""

import re
import unicodedata
from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, insert, select, update

from lexdb.db.portable import now
from lexdb.db.tables.corrections import added_senses
from lexdb.db.tables.documents import labels, tags
from lexdb.db.tables.resources import resources
from lexdb.errors import ConflictError, InputError, LimitError, NotFoundError
from lexdb.services.documents.correction_log import CORRECTED
from lexdb.services.lexicon.queries import find_sense, require_identifier
from lexdb.services.resources.extended_wordnet import (
    AddedSense,
    added_by_users,
    added_synset,
    added_to,
    is_same_wordnet,
)
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.text.tokens import fold, normalise
from lexdb.types import ENGLISH

MAX_LEMMA = 100
MAX_GLOSS = 500

_KEY_FIELDS = re.compile(r"%([1-5]):(\d\d):")
# A key's third field tells a word's senses apart. WordNet's own stop at 15.
_FIRST_NUMBER, _LAST_NUMBER = 50, 99
_RESERVED = re.compile(r"[%:@|;]")  # these part the fields of keys and of exported labels


def add_sense(
    workspace: Workspace,
    lemma: str,
    gloss: str,
    hypernym: str,
    *,
    lang: str = ENGLISH,
    author: str | None = None,
) -> AddedSense:
    """`hypernym` is any identifier of a synset, whose part of speech and supersense the new sense takes."""
    lexicon = get_lexicon(workspace, lang)
    form, gloss = _form(lemma), _one_line(gloss, "gloss", MAX_GLOSS)
    lemma = fold(form) if lexicon.language == ENGLISH else form.lower()
    parent_id, _ = require_identifier(lexicon, hypernym)
    parent = lexicon.synsets([parent_id])[parent_id]
    fields = _key_fields(lexicon, parent_id)
    wordnet = {"inventory": lexicon.inventory, "version": lexicon.version}
    with workspace.database.write() as connection:
        _take_turn(connection, lexicon)
        namesakes = select(added_senses).filter_by(inventory=lexicon.inventory, lemma=lemma)
        earlier = [row for row in connection.execute(namesakes) if is_same_wordnet(lexicon, row.version)]
        if any((row.gloss, row.pos, row.removed_at) == (gloss, parent.pos, None) for row in earlier):
            raise ConflictError(f"This sense of {lemma!r} has been added already.", "gloss")
        number = _FIRST_NUMBER + len(earlier)
        if number > _LAST_NUMBER:
            raise LimitError(
                f"{lemma!r} has had {len(earlier)} senses added, which is the most that keys allow."
            )
        statement = insert(added_senses).values(
            **wordnet,
            key=f"{lemma}%{fields[1].replace('5', '3')}:{fields[2]}:{number}::" if fields else None,
            lemma=lemma,
            form=form,
            pos=parent.pos,
            gloss=gloss,
            hypernym=parent_id,
            supersense=parent.supersense,
            author=author,
            created_at=now(connection),
        )
        made = connection.execute(statement.returning(added_senses.c.id)).scalar_one()
    return next(each for each in list_added_senses(workspace, lexicon.selector) if each.number == made)


def list_added_senses(workspace: Workspace, lang: str = ENGLISH) -> list[AddedSense]:
    """Newest first."""
    return list(reversed(added_by_users(get_lexicon(workspace, lang))))


def edit_gloss(workspace: Workspace, sense_id: str, gloss: str, lang: str = ENGLISH) -> AddedSense:
    """The tags that have the sense show the new gloss too."""
    lexicon = get_lexicon(workspace, lang)
    added, gloss = _added(lexicon, sense_id), _one_line(gloss, "gloss", MAX_GLOSS)
    with workspace.database.write() as connection:
        edit = update(added_senses).where(added_senses.c.id == added.number)
        connection.execute(edit.values(gloss=gloss, edits=added_senses.c.edits + 1))
        connection.execute(update(labels).where(_labels_of(added)).values(gloss=gloss))
    return _added(get_lexicon(workspace, lexicon.selector), sense_id)


def remove_sense(workspace: Workspace, sense_id: str, lang: str = ENGLISH) -> AddedSense:
    """Tags that a method has given the sense keep it until their documents are re-tagged."""
    lexicon = get_lexicon(workspace, lang)
    added = _added(lexicon, sense_id)
    sense = added.sense
    if below := [each.sense.id for each in added_by_users(lexicon) if each.hypernym == sense.synset]:
        raise ConflictError(f"{sense.id} is the hypernym of {below[0]}. Remove that first.")
    used = select(labels.c.id).join(tags).where(_labels_of(added), tags.c.basis == CORRECTED)
    with workspace.database.write() as connection:
        if connection.scalar(used.limit(1)):
            raise ConflictError(f"Corrections use {sense.id}. Search for it and change them first.")
        removal = update(added_senses).where(added_senses.c.id == added.number)
        connection.execute(removal.values(removed_at=now(connection)))
    return added


def removed_labels(connection: Connection, label_ids: Collection[int]) -> set[int]:
    """Those that stand for added senses which have been removed."""
    query = select(*added_senses.c["id", "inventory", "pos"]).where(added_senses.c.removed_at.is_not(None))
    removed = {(row.inventory, added_synset(row.id, row.pos)) for row in connection.execute(query)}
    query = select(*labels.c["id", "inventory", "synset"]).where(labels.c.id.in_(label_ids))
    return {row.id for row in connection.execute(query) if (row.inventory, row.synset) in removed}


def _added(lexicon: StoredLexicon, sense_id: str) -> AddedSense:
    sense = find_sense(lexicon, sense_id)
    if added := next((each for each in added_by_users(lexicon) if each.sense == sense), None):
        return added
    raise NotFoundError(f"No sense {sense_id!r} has been added to {lexicon.title}.")


def _key_fields(lexicon: StoredLexicon, synset: str) -> re.Match[str] | None:
    """The supplement's keys have none, so there they come from the synset above."""
    keys = [sense.key for sense in lexicon.senses_by_synset([synset]).get(synset, ()) if sense.key]
    if keys and (fields := _KEY_FIELDS.search(keys[0])):
        return fields
    above = next((each.hypernym for each in added_to(lexicon) if each.sense.synset == synset), None)
    return _key_fields(lexicon, above) if above else None


def _labels_of(added: AddedSense) -> ColumnElement[bool]:
    return (labels.c.inventory == added.sense.inventory) & (labels.c.synset == added.sense.synset)


def _take_turn(connection: Connection, lexicon: StoredLexicon) -> None:
    query = select(resources.c.id).where(resources.c.id == lexicon.resource_id)
    if connection.scalar(query.with_for_update(key_share=True)) is None:
        raise ConflictError(f"{lexicon.title} has just been reloaded or removed. Try again.")


def _form(lemma: str) -> str:
    form = normalise(_one_line(lemma.replace("_", " "), "word", MAX_LEMMA))
    if _RESERVED.search(form) or not any(map(str.isalpha, form)):
        raise InputError("The word must have a letter, and none of % : @ | ;", "lemma")
    return "_".join(form.split())


def _one_line(text: str, name: str, limit: int) -> str:
    line = " ".join(unicodedata.normalize("NFC", text).split())
    if not 0 < len(line) <= limit or any(unicodedata.category(each) in ("Cc", "Cs") for each in line):
        raise InputError(
            f"The {name} must be 1 to {limit} printable characters.", "lemma" if name == "word" else name
        )
    return line
