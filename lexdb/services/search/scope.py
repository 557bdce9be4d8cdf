"""The documents that a query covers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from sqlalchemy import Connection, select

from lexdb.db.packed_words import Array
from lexdb.db.tables.documents import collections, documents, runs
from lexdb.errors import InputError, NotFoundError
from lexdb.services.documents.stored import read_document
from lexdb.services.resources.collection_names import IS_CORPUS, get_named
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.resources.wordnets import get_lexicon, run_selector
from lexdb.services.search.numbers import among, read_arrays
from lexdb.services.search.parts import filtered
from lexdb.services.search.query import Query
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH


@dataclass(frozen=True)
class Scope:
    collection_ids: Sequence[int]
    document_ids: Array | None  # in order; None for all in those collections

    def keeps(self, document_ids: Array) -> Array:
        """Which of some documents of its collections it has."""
        if self.document_ids is None:
            return np.ones(len(document_ids), bool)
        places = self.document_ids.searchsorted(document_ids)
        return np.asarray(self.document_ids.searchsorted(document_ids, "right") > places)

    def read_ids(self, connection: Connection) -> Array:
        if self.document_ids is not None:
            return self.document_ids
        return read_arrays(
            connection, [documents.c.id], among(documents.c.collection_id, self.collection_ids)
        )[0]


def find_scope(connection: Connection, query: Query) -> Scope:
    collection_ids, ids = find_collections(connection, query), None
    if query.document_id is not None:
        ids = np.array([query.document_id])
    if query.document:
        which = among(documents.c.collection_id, collection_ids), documents.c.name == query.document
        [named] = read_arrays(connection, [documents.c.id], *which)
        if not len(ids := named if ids is None else np.intersect1d(ids, named)):
            raise NotFoundError(
                f"No document here is named {query.document[:200]!r}. Check the name and collection.",
                "document",
            )
    if query.metadata:
        kept = filtered(connection, collection_ids, query.metadata)
        ids = kept if ids is None else np.intersect1d(ids, kept)
    scope = Scope(collection_ids, ids)
    for part in query.left_out():
        other = find_scope(connection, part)
        if scope.document_ids is None and other.document_ids is None:
            scope = Scope([id_ for id_ in scope.collection_ids if id_ not in other.collection_ids], None)
        else:
            scope = Scope(
                scope.collection_ids, np.setdiff1d(scope.read_ids(connection), other.read_ids(connection))
            )
    return scope


def find_collections(connection: Connection, query: Query) -> Sequence[int]:
    named = (
        get_named(connection, select(*collections.c["id", "name"]), query.collection)
        if query.collection
        else None
    )
    if query.document_id is not None:
        document = read_document(connection, query.document_id)
        if named and named.id != document.collection_id:
            raise NotFoundError(
                f"{document.name} is in {document.collection!r}. Name that collection, or none."
            )
        return [document.collection_id]
    return [named.id] if named else connection.scalars(select(collections.c.id).where(~IS_CORPUS)).all()


def find_lexicon(workspace: Workspace, query: Query) -> StoredLexicon:
    """The wordnet in which a query's word or synset is read: the one that last tagged its collection."""
    if not query.lang and (query.collection or query.document_id is not None):
        with workspace.database.read() as connection:
            which = [among(documents.c.collection_id, find_collections(connection, query))]
            if query.document_id is not None:
                which.append(documents.c.id == query.document_id)
            newest = select(runs.c.versions).join(documents, documents.c.run_id == runs.c.id).where(*which)
            versions = connection.scalar(newest.order_by(documents.c.id.desc()).limit(1))
        if versions:
            with suppress(InputError):  # tags outlive their wordnet
                return get_lexicon(workspace, run_selector(versions))
    return get_lexicon(workspace, query.lang or ENGLISH)
