"""Cutting a collection's word index into blocks, and keeping them ready in the database."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, and_, delete, func, insert, select

from lexdb.db.packed_blocks import BlockArrays, make_block, pack_block, unpack_block, with_lemmas
from lexdb.db.packed_words import Array
from lexdb.db.portable import read_bytes, snapshot
from lexdb.db.tables.documents import collections, documents
from lexdb.db.tables.words import passage_words, word_blocks
from lexdb.errors import NotReadyError
from lexdb.services.documents.collections import lock_collection
from lexdb.services.documents.words import complete_index
from lexdb.services.search.numbers import Condition, among, read_arrays
from lexdb.services.search.vocabulary import lemma_of
from lexdb.services.workspace import Workspace

# A block's arrays stay in the processor's cache while it is scanned, its types fit in two bytes,
# and a correction costs one block.
BLOCK_CHARACTERS = 1_500_000

_row = passage_words.c


class Reach(NamedTuple):
    """A block's documents. A change to their rows of `passage_words` changes the last two."""

    first_document: int
    last_document: int
    passages: int
    id_sum: int


class UnindexedError(Exception):
    """Some of these documents need `complete_index` first."""

    def __init__(self, documents: Condition) -> None:
        self.documents = documents


class Shelf:
    """The blocks of one collection, or of `only` some of its documents, as a snapshot has them."""

    def __init__(
        self,
        workspace: Workspace,
        connection: Connection,
        collection_id: int,
        held: Collection[Reach] = (),
        only: Array | None = None,
    ) -> None:
        self._workspace, self._connection, self._collection_id = workspace, connection, collection_id
        query = select(collections.c.language).where(collections.c.id == collection_id)
        self.language: str = connection.execute(query).scalar_one()
        tagged = [
            documents.c.collection_id == collection_id,
            documents.c.run_id.is_not(None),
            documents.c.passages > 0,
        ]
        self._rows = [_row.collection_id == collection_id]
        self.stored: Mapping[Reach, int] = {}
        self.can_store = only is None
        if only is None:
            query = select(word_blocks.c.id, *word_blocks.c[Reach._fields])
            rows = connection.execute(query.where(word_blocks.c.collection_id == collection_id))
            self.stored = {Reach._make(row[1:]): row.id for row in rows}
        else:
            tagged.append(among(documents.c.id, only))
            self._rows.append(among(_row.document_id, only))
        self._ids, passages, self._sizes = read_arrays(
            connection, [*documents.c["id", "passages", "characters"]], *tagged
        )
        self._owners, self._row_ids = read_arrays(connection, [_row.document_id, _row.id], *self._rows)
        if len(self._row_ids) < passages.sum():
            raise UnindexedError(and_(*tagged))
        self.reaches = self._cut([*self.stored, *held])

    def get(self, reach: Reach) -> BlockArrays:
        """A block that had to be made is stored for the next process."""
        if reach in self.stored:
            query = select(word_blocks.c.content).where(word_blocks.c.id == self.stored[reach])
            return unpack_block(read_bytes(self._connection, query))
        query = select(*_row["id", "document_id", "words"]).where(*self._rows_of(reach))
        rows = self._connection.execute(query.order_by(_row.document_id, _row.number)).all()
        block = make_block(*zip(*rows, strict=True))
        if self.is_worth_storing(reach):
            block = with_lemmas(block, partial(lemma_of, self.language))
            self._store(reach, pack_block(block))
        return block

    def is_worth_storing(self, reach: Reach) -> bool:
        """A small block at the end is quick to make, and the next upload would replace it."""
        is_tail = reach == self.reaches[-1] and self._is_small(reach)
        return self.can_store and reach not in self.stored and not is_tail

    def _cut(self, known: Iterable[Reach]) -> list[Reach]:
        """The known blocks that still hold, and even ones for the documents between them."""
        kept, is_new = [], np.ones(len(self._ids), bool)
        for reach in known:
            if reach == self._reach(*reach[:2]) and is_new[self._place(reach)].all():
                kept.append(reach)
                is_new[self._place(reach)] = False
        # A small block joins the new documents beside it, so that uploads do not leave many.
        for reach in list(filter(self._is_small, kept)):
            place = self._place(reach)
            if is_new[max(place.start - 1, 0) : place.stop + 1].any():
                kept.remove(reach)
                is_new[place] = True
        for start, stop in np.flatnonzero(np.diff(is_new, prepend=False, append=False)).reshape(-1, 2):
            ids, sizes = self._ids[start:stop].tolist(), self._sizes[start:stop]
            total = int(sizes.sum())
            numbers = (sizes.cumsum() - sizes // 2) * round(total / BLOCK_CHARACTERS) // (total + 1)
            firsts = np.flatnonzero(np.diff(numbers, prepend=-1))
            kept += [self._reach(ids[first], ids[end - 1]) for first, end in pairwise([*firsts, len(ids)])]
        return sorted(kept)

    def _reach(self, first: int, last: int) -> Reach:
        row_ids = self._row_ids[slice(*self._owners.searchsorted([first, last + 1]))]
        return Reach(first, last, len(row_ids), int(row_ids.sum()))

    def _place(self, reach: Reach) -> slice:
        return slice(*self._ids.searchsorted([reach.first_document, reach.last_document + 1]))

    def _is_small(self, reach: Reach) -> bool:
        return bool(self._sizes[self._place(reach)].sum() < BLOCK_CHARACTERS / 2)

    def _rows_of(self, reach: Reach) -> list[Condition]:
        return [*self._rows, _row.document_id.between(reach.first_document, reach.last_document)]

    def _store(self, reach: Reach, content: bytes) -> None:
        """Under the lock that a deletion takes, so that no deleted document's words are written back."""
        now = select(func.count(), func.sum(_row.id)).where(*self._rows_of(reach))
        overlapping = (
            word_blocks.c.collection_id == self._collection_id,
            word_blocks.c.first_document <= reach.last_document,
            word_blocks.c.last_document >= reach.first_document,
        )
        values = {"collection_id": self._collection_id, "content": content, **reach._asdict()}
        try:
            with self._workspace.database.write(wait=False) as connection:
                lock_collection(connection, self._collection_id)
                if tuple(connection.execute(now).one()) == reach[2:]:
                    connection.execute(delete(word_blocks).where(*overlapping))
                    connection.execute(insert(word_blocks), values)
        except NotReadyError:  # a long write or a full disk must not hold up a search
            self.can_store = False


def store_when_due(workspace: Workspace, document_ids: Collection[int], characters: int) -> None:
    """For a worker that has tagged so much of these documents: after a block's worth, store what is new."""
    tally: Counter[str] = workspace.keep("tagged since blocks were stored", None, Counter)
    tally["characters"] += characters
    if tally["characters"] < BLOCK_CHARACTERS:
        return
    finished = among(documents.c.id, document_ids), documents.c.state == "tagged"
    with workspace.database.read() as connection:
        collection_ids = connection.scalars(
            select(documents.c.collection_id).where(*finished).distinct()
        ).all()
    for collection_id in collection_ids:
        tally.clear()
        store_blocks(workspace, collection_id)


def store_blocks(workspace: Workspace, collection_id: int) -> None:
    try:
        _store_missing(workspace, collection_id)
    except UnindexedError as error:
        complete_index(workspace, error.documents)
        _store_missing(workspace, collection_id)


def _store_missing(workspace: Workspace, collection_id: int) -> None:
    with snapshot(workspace.database) as connection:
        shelf = Shelf(workspace, connection, collection_id)
        for reach in filter(shelf.is_worth_storing, shelf.reaches):
            shelf.get(reach)
