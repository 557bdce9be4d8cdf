"""The documents and tags that a query covers."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Integer, Subquery, bindparam, func, literal_column, select

from lexdb.db.tables.counts import label_counts
from lexdb.db.tables.documents import collections, documents, runs, tags
from lexdb.errors import InputError, NotFoundError
from lexdb.services.documents.collections import get_collection
from lexdb.services.documents.stored import get_document
from lexdb.services.resources.collection_names import IS_CORPUS
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.resources.wordnets import get_lexicon, run_selector
from lexdb.services.search.query import Query
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH

Condition = ColumnElement[bool]

_FIELDS_NAMED = 20


@dataclass(frozen=True)
class Scope:
    collection_ids: Sequence[int]
    document_ids: Sequence[int] | None  # None for all in those collections
    confidence: Condition | None
    lexicon: StoredLexicon

    @property
    def documents(self) -> Condition:
        if self.document_ids is None:
            return among(documents.c.collection_id, self.collection_ids)
        return among(documents.c.id, self.document_ids)

    def documents_in(self, connection: Connection, other: "Scope") -> Sequence[int]:
        return connection.scalars(select(documents.c.id).where(self.documents, other.documents)).all()

    def counts(self, label_ids: Collection[int] | None = None) -> Subquery:
        """The `uses` of each `label_id`. Only a filter makes it read the tags themselves."""
        if self.document_ids is None and self.confidence is None:
            stored = label_counts.c
            query = select(stored.label_id, func.sum(stored.uses).label("uses")).where(
                among(stored.collection_id, self.collection_ids), stored.uses > 0
            )
            if label_ids is not None:
                query = query.where(among(stored.label_id, label_ids))
            return query.group_by(stored.label_id).subquery()
        current = select(documents.c.run_id).where(self.documents)
        which: list[Condition]
        if label_ids is None:
            label, which = unindexed(tags.c.label_id), [tags.c.run_id.in_(current)]
        else:
            label, which = (
                tags.c.label_id,
                [among(tags.c.label_id, label_ids), unindexed(tags.c.run_id).in_(current)],
            )
        if self.confidence is not None:
            which.append(self.confidence)
        return (
            select(label.label("label_id"), func.count().label("uses"))
            .where(*which)
            .group_by(label)
            .subquery()
        )


def find_scope(workspace: Workspace, query: Query) -> Scope:
    collection_id = get_collection(workspace, query.collection).id if query.collection else None
    which = []
    if query.document_id is not None:
        document = get_document(workspace, query.document_id)
        if collection_id not in (None, document.collection_id):
            raise NotFoundError(
                f"{document.name} is in {document.collection!r}. Name that collection, or none."
            )
        collection_id = document.collection_id
        which.append(documents.c.id == document.id)
    if query.document:
        which.append(documents.c.name == query.document)
    with workspace.database.read() as connection:
        own = select(collections.c.id).where(~IS_CORPUS)
        collection_ids = connection.scalars(own).all() if collection_id is None else [collection_id]
        chosen = [among(documents.c.collection_id, collection_ids), *which]
        document_ids = _documents(connection, chosen, query) if which or query.metadata else None
        newest = select(runs.c.versions).join(documents, documents.c.run_id == runs.c.id).where(*chosen)
        versions = collection_id and connection.scalar(newest.order_by(documents.c.id.desc()).limit(1))
    lexicon = get_lexicon(workspace, query.lang or ENGLISH)
    if versions and not query.lang:
        with suppress(InputError):  # tags outlive their wordnet
            lexicon = get_lexicon(workspace, run_selector(versions))
    return Scope(collection_ids, document_ids, _confidence(query), lexicon)


def among(column: ColumnElement[int], numbers: Collection[int]) -> Condition:
    """Written into the statement, as drivers limit the number of parameters."""
    return column.in_(bindparam(None, list(numbers), Integer, expanding=True, literal_execute=True))


def unindexed(column: ColumnElement[int]) -> ColumnElement[int]:
    """The same value, in a form for which no planner picks the column's index."""
    return column + literal_column("0", Integer)


def _confidence(query: Query) -> Condition | None:
    low = round((query.min_confidence or 0) * 1000)
    high = 1000 if query.max_confidence is None else round(query.max_confidence * 1000)
    return None if (low, high) == (0, 1000) else tags.c.confidence.between(low, high)


def _documents(connection: Connection, which: Sequence[Condition], query: Query) -> list[int]:
    """Several values of one field are alternatives. Letter case and outer spaces do not matter."""
    wanted = defaultdict(set)
    for condition in query.metadata:
        field, equals, value = condition.partition("=")
        if not equals:
            raise InputError(
                f"Write the metadata filter {condition[:60]!r} as FIELD=VALUE, such as year=1961."
            )
        wanted[_folded(field)].add(_folded(value))
    rows = connection.execute(select(documents.c.id, documents.c.metadata).where(*which)).all()
    if query.document and not rows:
        raise NotFoundError(
            f"No document here is named {query.document[:200]!r}. Check the name and collection."
        )
    chosen, fields = [], set[str]()
    for document_id, metadata in rows:
        held = {_folded(field): _folded(value) for field, value in metadata.items()}
        fields.update(held)
        if all(held.get(field) in values for field, values in wanted.items()):
            chosen.append(document_id)
    if unknown := sorted(wanted.keys() - fields):
        known = ", ".join(map(repr, sorted(fields)[:_FIELDS_NAMED])) or "none"
        raise InputError(f"No document here has the field {unknown[0][:60]!r}. Fields: {known}.")
    return chosen


def _folded(value: object) -> str:
    return str(value).strip().casefold()
