"""Finding tags by their index in the database, which needs no word index and little memory."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Integer, func, literal_column, select

from lexdb.db.tables.documents import documents, tags
from lexdb.services.documents.tag_rows import TAG_COLUMNS
from lexdb.services.search.hits import Hit, Source, read_hits, read_sources
from lexdb.services.search.matches import Search
from lexdb.services.search.numbers import among, read_arrays, unindexed
from lexdb.types import Sense

# Finding a label in a run by the index costs about as much as scanning this many of the run's tags.
_TAGS_PER_SEEK = 3


class TagFinder:
    """First counts each document's hits, and then reads only those that are wanted."""

    def __init__(self, search: Search) -> None:
        self._connection, self._labels = search.connection, search.label_ids
        self._confidence = tags.c.confidence.between(*search.confidence) if search.confidence else None
        self._senses: dict[int, Sense] = {}
        # With several labels, grouping by the bare column would tempt SQLite to scan every tag.
        run = tags.c.run_id if len(self._labels) == 1 else unindexed(tags.c.run_id)
        hits, unrated = func.count().label("hits"), literal_column("0", Integer).label("unrated")
        if self._confidence is not None:
            hits = func.count().filter(self._confidence).label("hits")
            unrated = func.count().filter(tags.c.confidence.is_(None)).label("unrated")
        found = select(run.label("run_id"), hits, unrated).where(among(tags.c.label_id, self._labels))
        counts = found.group_by(run).subquery().c
        # SQLite should start from the counts, and PostgreSQL must see the column to judge their sizes.
        is_sqlite, collection = search.workspace.database.is_sqlite, documents.c.collection_id
        ids, its_hits, its_unrated = read_arrays(
            self._connection,
            [documents.c.id, counts.hits, counts.unrated],
            documents.c.run_id == counts.run_id,
            among(unindexed(collection) if is_sqlite else collection, search.scope.collection_ids),
        )
        kept = search.scope.keeps(ids)
        self.unrated = int(its_unrated[kept].sum())
        kept &= its_hits > 0
        self.document_ids, self.counts = ids[kept], its_hits[kept]
        self.total = self.unsampled = int(self.counts.sum())

    def hits(self, batch: int, after: tuple[int, int, int] | None = None) -> Iterator[Hit]:
        """In reading order, past a hit's (document, start, end), read about `batch` at a time."""
        last_document, last_start, _ = after or (0, -1, 0)
        first, reached = int(self.document_ids.searchsorted(last_document)), self.counts.cumsum()
        while first < len(reached):
            is_begun = self.document_ids[first] == last_document
            stop = int(reached.searchsorted(reached[first] - self.counts[first] + batch, "right"))
            is_alone = is_begun or stop == first
            stop = first + 1 if is_alone else stop
            group = list(read_sources(self._connection, self.document_ids[first:stop]).values())
            yield from (
                self._walk(group, last_start if is_begun else -1, batch) if is_alone else self._read(group)
            )
            first = stop

    def _walk(self, document: Sequence[Source], start: int, batch: int) -> Iterator[Hit]:
        while found := self._read(document, start, batch):
            yield from found
            if len(found) < batch:
                return
            start = found[-1].start

    def _read(self, group: Sequence[Source], after: int = -1, limit: int | None = None) -> list[Hit]:
        of_run = {document.run_id: document.id for document in group}
        seek = len(self._labels) * len(group) * _TAGS_PER_SEEK < sum(document.tags for document in group)
        label = tags.c.label_id if seek else unindexed(tags.c.label_id)
        query = select(*TAG_COLUMNS).where(among(tags.c.run_id, of_run), among(label, self._labels))
        if self._confidence is not None:
            query = query.where(self._confidence)
        if limit:
            query = query.where(tags.c.start > after).order_by(tags.c.start).limit(limit)
        rows = sorted(self._connection.execute(query), key=lambda row: (of_run[row.run_id], row.start))
        return read_hits(self._connection, rows, group, self._senses)
