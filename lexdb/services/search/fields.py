"""Semantic fields of the users' own: named sets of synsets, with their hyponyms and with exceptions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten

from sqlalchemy import delete, select, update

from lexdb.db.portable import insert_new
from lexdb.db.tables.words import semantic_fields
from lexdb.errors import InputError, LimitError, NotFoundError
from lexdb.services.lexicon.queries import find_identifier, find_senses
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.resources.wordnets import get_lexicon, list_lexicons
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH

MAX_SYNSETS = 500
# No full stop, which marks a supersense, and nothing that CQL would read as a regular expression.
_NAME = re.compile(r"\w[\w' -]{0,59}")


@dataclass(frozen=True)
class SemanticField:
    name: str
    wordnet: str  # NAME:VERSION
    synsets: Sequence[str]
    exceptions: Sequence[str]  # each takes its hyponyms with it
    hyponyms: bool
    usable: bool  # whether its wordnet is loaded


def list_fields(workspace: Workspace) -> list[SemanticField]:
    loaded = {f"{each.inventory}:{each.version}" for each in list_lexicons(workspace)}
    with workspace.database.read() as connection:
        rows = connection.execute(select(semantic_fields).order_by(semantic_fields.c.name)).mappings()
        return [SemanticField(**row, usable=row["wordnet"] in loaded) for row in rows]


def find_field(workspace: Workspace, name: str) -> SemanticField | None:
    return next((each for each in list_fields(workspace) if each.name == _tidy(name)), None)


def get_field(workspace: Workspace, name: str) -> SemanticField:
    if found := find_field(workspace, name):
        return found
    known = ", ".join(each.name for each in list_fields(workspace)[:20]) or "none"
    raise NotFoundError(f"No semantic field is named {name[:60]!r}. Fields: {known}.")


def save_field(
    workspace: Workspace,
    name: str,
    synsets: Sequence[str],
    exceptions: Sequence[str] = (),
    *,
    hyponyms: bool = True,
    lang: str | None = None,
) -> SemanticField:
    """Make a field, or replace the one of that name. A sense key, or a word of one sense, names a synset."""
    if not _NAME.fullmatch(name := _tidy(name)):
        raise InputError("A field's name is 1 to 60 letters, digits, spaces and hyphens.", "name")
    if len(synsets) + len(exceptions) > MAX_SYNSETS:
        raise LimitError(f"A field may list {MAX_SYNSETS} synsets. List their hypernyms instead.", "synsets")
    lexicon = get_lexicon(workspace, lang or ENGLISH)
    members, others = (
        list(dict.fromkeys(_synset(workspace, lexicon, each, part) for each in typed))
        for part, typed in (("synsets", synsets), ("exceptions", exceptions))
    )
    if not set(members) - set(others):
        raise InputError("A field needs a synset that is no exception, such as animal.n.01.", "synsets")
    wordnet = f"{lexicon.inventory}:{lexicon.version}"
    values = {"wordnet": wordnet, "synsets": members, "exceptions": others, "hyponyms": hyponyms}
    with workspace.database.write() as connection:
        connection.execute(insert_new(connection, semantic_fields).values(name=name, **values))
        connection.execute(update(semantic_fields).filter_by(name=name).values(values))
    return SemanticField(name, wordnet, members, others, hyponyms, True)


def delete_field(workspace: Workspace, name: str) -> None:
    found = get_field(workspace, name)
    with workspace.database.write() as connection:
        connection.execute(delete(semantic_fields).filter_by(name=found.name))


def member_names(workspace: Workspace, field: SemanticField) -> dict[str, str]:
    """For each synset and exception, a name that people can read, where it has one."""
    ids = [*field.synsets, *field.exceptions]
    known = get_lexicon(workspace, field.wordnet).synsets(ids) if field.usable else {}
    return {id_: (known[id_].name if id_ in known else None) or id_ for id_ in ids}


def _synset(workspace: Workspace, lexicon: StoredLexicon, typed: str, part: str) -> str:
    if found := find_identifier(lexicon, typed):
        return found[0]
    senses = {each.synset: each for its in find_senses(workspace, lexicon, typed).values() for each in its}
    if len(senses) == 1:
        return next(iter(senses))
    if not senses:
        raise InputError(f"{lexicon.title} has no synset {typed!r}. Name one as in dog.n.01.", part)
    offered = "; ".join(
        f"{each.name or each.synset} ({shorten(each.gloss, 50, placeholder='…')})"
        for each in list(senses.values())[:8]
    )
    raise InputError(f"{typed!r} has {len(senses)} senses. Name one, such as {offered}.", part)


def _tidy(name: str) -> str:
    return " ".join(name.casefold().split())
