"""Finding a query's tags: first how many each document has, then only the ones that are wanted."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Connection, Integer, func, literal_column, select

from lexdb.db.tables.documents import collections, documents, runs, tags
from lexdb.services.documents.tag_rows import TAG_COLUMNS
from lexdb.services.resources.collection_names import IS_CORPUS
from lexdb.services.search.hits import DocumentHits, Hit, read_hits
from lexdb.services.search.meanings import Meaning, used_labels
from lexdb.services.search.scope import Scope, among, unindexed
from lexdb.types import Sense

# Finding a label in a run by the index costs about as much as scanning this many of the run's tags.
_TAGS_PER_SEEK = 3


class Finder:
    """The connection must be a snapshot, as a re-tagging deletes the run that it replaces."""

    def __init__(self, connection: Connection, scope: Scope, meanings: list[Meaning]) -> None:
        self._connection = connection
        self._scope = scope
        self._labels = used_labels(connection, scope, meanings)
        self._senses: dict[int, Sense] = {}
        counted = self._count()
        self.documents = [document for document in counted if document.hits]
        self.total = sum(document.hits for document in counted)
        self.unrated = sum(document.unrated for document in counted)

    def hits(self, batch: int, after: tuple[int, int] = (0, -1)) -> Iterator[Hit]:
        """In reading order, past a (document, offset), read about `batch` at a time."""
        group: list[DocumentHits] = []
        size = 0
        for document in self.documents:
            if document.id < after[0]:
                continue
            if size + document.hits > batch:
                yield from self._read(group)
                group, size = [], 0
            if document.hits > batch or document.id == after[0]:
                yield from self._walk(document, after[1] if document.id == after[0] else -1, batch)
            else:
                group.append(document)
                size += document.hits
        yield from self._read(group)

    def _count(self) -> list[DocumentHits]:
        # With several labels, grouping by the bare column would tempt SQLite to scan every tag.
        run = tags.c.run_id if len(self._labels) == 1 else unindexed(tags.c.run_id)
        hits, unrated = func.count().label("hits"), literal_column("0", Integer).label("unrated")
        if self._scope.confidence is not None:
            hits = func.count().filter(self._scope.confidence).label("hits")
            unrated = func.count().filter(tags.c.confidence.is_(None)).label("unrated")
        found = select(run.label("run_id"), hits, unrated).where(among(tags.c.label_id, self._labels))
        counts = found.group_by(run).subquery()
        query = (
            select(documents.c.id, documents.c.name, collections.c.name, IS_CORPUS)
            .add_columns(*runs.c["id", "method", "tags"], counts.c.hits, counts.c.unrated)
            .join_from(counts, documents, documents.c.run_id == counts.c.run_id)
            .join(runs, runs.c.id == documents.c.run_id)
            .join(collections, collections.c.id == documents.c.collection_id)
            .where(self._scope.documents)
        )
        return sorted(map(DocumentHits._make, self._connection.execute(query).all()))

    def _walk(self, document: DocumentHits, start: int, batch: int) -> Iterator[Hit]:
        while found := self._read([document], start, batch):
            yield from found
            if len(found) < batch:
                return
            start = found[-1].start

    def _read(self, group: Sequence[DocumentHits], after: int = -1, limit: int | None = None) -> list[Hit]:
        if not group:
            return []
        of_run = {document.run_id: document for document in group}
        seek = len(self._labels) * len(group) * _TAGS_PER_SEEK < sum(document.tags for document in group)
        label = tags.c.label_id if seek else unindexed(tags.c.label_id)
        query = select(*TAG_COLUMNS).where(among(tags.c.run_id, of_run), among(label, self._labels))
        if self._scope.confidence is not None:
            query = query.where(self._scope.confidence)
        if limit:
            query = query.where(tags.c.start > after).order_by(tags.c.start).limit(limit)
        rows = sorted(self._connection.execute(query), key=lambda row: (of_run[row.run_id].id, row.start))
        return list(read_hits(self._connection, rows, of_run, self._senses))
