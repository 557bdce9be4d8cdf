"""Choosing the running text that a method learns from."""

from collections.abc import Iterator
from functools import partial

from sqlalchemy import select

from lexdb.db.tables.corpora import sentence_pairs
from lexdb.db.tables.documents import collections
from lexdb.errors import NotFoundError
from lexdb.services.resources import raw_text_reader
from lexdb.services.resources.catalogue import Resource, list_resources, require
from lexdb.services.resources.collection_names import find_named, get_named
from lexdb.services.resources.corpora import get_tagged_corpus
from lexdb.services.resources.raw_text_reader import StoredText
from lexdb.services.workspace import Workspace
from lexdb.text.corpora import RawPassage
from lexdb.types import ENGLISH

COLLECTION_PREFIX = "collection:"


def list_raw_corpora(workspace: Workspace) -> list[Resource]:
    """The loaded corpora that can be read as running text."""
    return [each for each in list_resources(workspace) if each.kind in ("text", "tagged", "parallel")]


def get_raw_corpus(workspace: Workspace, name: str) -> StoredText:
    """A loaded corpus or else a collection; `collection:NAME` is always a collection."""
    if name.startswith(COLLECTION_PREFIX):
        return _collection(workspace, name.removeprefix(COLLECTION_PREFIX))
    require(workspace, name)
    loaded = {each.name: each for each in list_raw_corpora(workspace)}
    if found := loaded.get(name):
        languages = found.language.split("-")
        language = ENGLISH if ENGLISH in languages else languages[0]
        return StoredText(name, language, found.checksum, partial(_passages, workspace, found, language))
    with workspace.database.read() as connection:
        is_collection = name.strip() and find_named(connection, select(collections), name)
    if is_collection:
        return _collection(workspace, name)
    known = f"Choose from {', '.join(loaded)}, or load" if loaded else "Load"
    raise NotFoundError(f"No corpus or collection is named {name!r}. {known} one with `lexdb load text`.")


def _passages(workspace: Workspace, corpus: Resource, language: str) -> Iterator[RawPassage]:
    if corpus.kind == "tagged":
        return raw_text_reader.tagged_text(get_tagged_corpus(workspace, corpus.name))
    if corpus.kind == "parallel":
        side = sentence_pairs.c["source" if corpus.language.startswith(language) else "target"]
        return raw_text_reader.parallel_side(workspace.database, corpus.id, corpus.name, side)
    return raw_text_reader.text_corpus(workspace.database, corpus.id)


def _collection(workspace: Workspace, name: str) -> StoredText:
    database = workspace.database
    with database.read() as connection:
        collection = get_named(connection, select(collections), name)
    checksum = raw_text_reader.collection_checksum(database, collection.id)
    read = partial(raw_text_reader.collection_text, database, collection.id)
    return StoredText(collection.name, collection.language, checksum, read)
