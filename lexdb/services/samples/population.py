"""The tags that a search gives a sample to draw from.

They are the method's own, those that corrections have displaced included. Without them, mending errors
first would raise the accuracy.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import func, select

from lexdb.db.packed_words import Array
from lexdb.db.tables.corrections import displaced_tags
from lexdb.db.tables.documents import documents, labels, runs, tags
from lexdb.services.documents.correction_log import CORRECTED
from lexdb.services.search.matches import Search
from lexdb.services.search.numbers import among, joined, read_arrays
from lexdb.services.search.word_finder import WordFinder

MAX_LINES = 20_000  # of a pattern; past that, a random part of them is read
_TAGS_PER_QUERY = 200_000
_RUNS_PER_QUERY = 2000


class Population(NamedTuple):
    """A value for each tag, in reading order."""

    document_ids: Array
    starts: Array
    label_ids: Array
    confidences: Array  # in thousandths; -1 for none
    is_whole: bool


def find_population(search: Search, seed: int) -> Population:
    ids = search.scope.read_ids(search.connection)
    lines, is_whole = None, True
    if search.query.needs_words:
        finder = WordFinder(search, "position", MAX_LINES, seed)
        spans = [(hit.document_id, hit.start, hit.end) for hit in finder.hits(1000)]
        owners, starts, ends = np.array(spans, np.int64).reshape(-1, 3).T
        lines, is_whole = (_places(owners, starts), _places(owners, ends)), finder.total == finder.unsampled
        ids = finder.document_ids
    batches = [_own_tags(search, its_runs, lines) for its_runs in _run_batches(search, ids)]
    document_ids, starts, label_ids, confidences = (joined([each[i] for each in batches]) for i in range(4))
    return Population(document_ids, starts, label_ids, confidences, is_whole)


def _run_batches(search: Search, document_ids: Array) -> Iterator[Array]:
    which = among(documents.c.collection_id, search.scope.collection_ids), runs.c.id == documents.c.run_id
    ids, run_ids, sizes = read_arrays(search.connection, [documents.c.id, runs.c.id, runs.c.tags], *which)
    kept = np.isin(ids, document_ids)
    batch = np.maximum(sizes[kept], _TAGS_PER_QUERY // _RUNS_PER_QUERY).cumsum() // _TAGS_PER_QUERY
    yield from filter(len, np.split(run_ids[kept], np.flatnonzero(np.diff(batch)) + 1))


def _own_tags(search: Search, run_ids: Array, lines: tuple[Array, Array] | None) -> Sequence[Array]:
    found = []
    for table in (tags, displaced_tags):
        which = [
            among(table.c.run_id, run_ids),
            documents.c.run_id == table.c.run_id,
            table.c.basis != CORRECTED,
        ]
        if search.meanings:
            meant = select(labels.c.id).where(*(meaning.condition for meaning in search.meanings))
            which.append(table.c.label_id.in_(meant))
        if search.confidence:
            which.append(table.c.confidence.between(*search.confidence))
        columns = [documents.c.id, table.c.start, table.c.label_id, func.coalesce(table.c.confidence, -1)]
        found.append(np.array(read_arrays(search.connection, columns, *which)))
    rows = np.hstack(found)
    places = _places(rows[0], rows[1])
    order = places.argsort()
    if lines:
        # Lines may overlap. A tag starts in one if more of them have begun than have ended.
        begun, ended = (np.sort(edges).searchsorted(places[order], "right") for edges in lines)
        order = order[begun > ended]
    return list(rows[:, order].astype(np.int32))


def _places(document_ids: Array, offsets: Array) -> Array:
    return np.asarray((document_ids << 32) + offsets)
