"""Writing the word index: each passage's tokens, with the tags of its document's current run."""

import time
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, groupby, pairwise
from typing import Any

import numpy as np
from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, func, insert, select

from lexdb.db.bulk import batched
from lexdb.db.packed_words import JOINED, OPENS, TOKEN, UNRATED, pack_places, pack_words
from lexdb.db.packing import unpack_spans
from lexdb.db.tables.corrections import corrections
from lexdb.db.tables.documents import documents, passages, tags
from lexdb.db.tables.words import passage_words, word_blocks
from lexdb.services.workspace import Workspace
from lexdb.text.tokens import as_read, token_spans
from lexdb.types import Span

Place = tuple[int, int]  # a document's id and a passage's number

# What one transaction indexes, as SQLite lets nobody else write meanwhile.
CHARACTERS_AT_ONCE = 1_000_000
_PASSAGES_AT_ONCE = 2000
_PAUSE_FOR_OTHER_WRITERS = 0.11

_IS_INDEXED = exists().where(
    passage_words.c.document_id == passages.c.document_id, passage_words.c.number == passages.c.number
)
_UNINDEXED = (
    select(passages.c.document_id, passages.c.number, documents.c.characters // documents.c.passages)
    .join(documents)
    .where(documents.c.run_id.is_not(None), ~_IS_INDEXED)
    .order_by(passages.c.document_id, passages.c.number)
)
_TAGS = select(*tags.c["run_id", "start", "length", "label_id", "confidence", "parts"]).order_by(
    tags.c.run_id, tags.c.start
)
_TAGS_BETWEEN = _TAGS.where(
    tags.c.run_id == bindparam("run"), tags.c.start >= bindparam("low"), tags.c.start < bindparam("high")
)


def index_documents(connection: Connection, document_ids: Collection[int]) -> None:
    """Index locked documents anew. The rest of a very long one is left to `complete_index`.

    Each gets its first passage at least, by which searches see that the collection has changed.
    """
    connection.execute(delete(passage_words).where(passage_words.c.document_id.in_(document_ids)))
    wanted = _unindexed(connection, documents.c.id.in_(document_ids))
    later = next(_batches({place: size for place, size in wanted.items() if place[1]}), [])
    _index(connection, [place for place in wanted if not place[1]] + later)


def index_corrected(connection: Connection, which: ColumnElement[bool]) -> None:
    """Index anew the passages that hold some corrections. Their documents must be locked."""
    holder = select(func.max(passages.c.number)).where(
        passages.c.document_id == corrections.c.document_id, passages.c.start <= corrections.c.start
    )
    query = select(corrections.c.document_id, holder.scalar_subquery()).where(which).distinct()
    places = [(document_id, number) for document_id, number in connection.execute(query)]
    for document_id, number in places:
        connection.execute(delete(passage_words).filter_by(document_id=document_id, number=number))
    _index(connection, places)


def complete_index(workspace: Workspace, which_documents: ColumnElement[bool]) -> int:
    """Index the passages that are not yet, and count them: corpora, long documents, an earlier lexdb's."""
    with workspace.database.read() as connection:
        wanted = _unindexed(connection, which_documents)
    for turn, batch in enumerate(_batches(wanted)):
        if turn and workspace.database.is_sqlite:
            time.sleep(_PAUSE_FOR_OTHER_WRITERS)
        chosen = documents.c.id.in_({document_id for document_id, _ in batch})
        with workspace.database.write() as connection:
            lock_documents(connection, chosen)
            _index(connection, set(batch).intersection(_unindexed(connection, chosen)))
    return len(wanted)


def delete_blocks(connection: Connection, document_ids: Collection[int]) -> None:
    """Those that hold the words of documents about to be deleted. Their collection must be locked."""
    block = word_blocks.c
    holds_one = exists().where(
        documents.c.id.in_(document_ids),
        documents.c.id.between(block.first_document, block.last_document),
        documents.c.collection_id == block.collection_id,
    )
    connection.execute(delete(word_blocks).where(holds_one))


def lock_documents(connection: Connection, which: ColumnElement[bool]) -> None:
    query = select(documents.c.id).where(which).order_by(documents.c.id)
    connection.execute(query.with_for_update(key_share=True)).all()


def _unindexed(connection: Connection, which: ColumnElement[bool]) -> dict[Place, int]:
    """With the rough size of each."""
    return {(id_, number): size for id_, number, size in connection.execute(_UNINDEXED.where(which))}


def _batches(sizes: Mapping[Place, int]) -> Iterator[list[Place]]:
    batch, total = [], 0
    for place, size in sizes.items():
        batch.append(place)
        if (total := total + size) >= CHARACTERS_AT_ONCE or len(batch) >= _PASSAGES_AT_ONCE:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _index(connection: Connection, places: Collection[Place]) -> None:
    rows = [
        {"collection_id": passage.collection_id, "document_id": passage.document_id, "number": passage.number}
        | _packed(passage, its_tags)
        for batch in batched(sorted(places), _PASSAGES_AT_ONCE)
        for passage, its_tags in _tagged_passages(connection, batch)
    ]
    if rows:
        connection.execute(insert(passage_words), rows)


def _tagged_passages(connection: Connection, places: Sequence[Place]) -> Iterator[tuple[Any, Sequence[Any]]]:
    """Documents of one passage, such as the rows of a table, are read together."""
    query = select(passages, *documents.c["collection_id", "run_id"]).join(documents)
    short = documents.c.id.in_({document_id for document_id, _ in places}) & (documents.c.passages == 1)
    whole = {passage.document_id: passage for passage in connection.execute(query.where(short))}
    of_run = defaultdict(list)
    for tag in connection.execute(_TAGS.where(tags.c.run_id.in_([each.run_id for each in whole.values()]))):
        of_run[tag[0]].append(tag)
    for document_id, its_places in groupby(places, lambda place: place[0]):
        if passage := whole.get(document_id):
            yield passage, of_run[passage.run_id]
            continue
        numbers = passages.c.number.in_([number for _, number in its_places])
        for passage in connection.execute(query.where(documents.c.id == document_id, numbers)).all():
            span = {"run": passage.run_id, "low": passage.start, "high": passage.start + len(passage.text)}
            yield passage, connection.execute(_TAGS_BETWEEN, span).all()


def _packed(passage: Any, its_tags: Sequence[Any]) -> dict[str, bytes]:
    """Every tag starts a token. Of a split multiword, only the first part carries the tag."""
    text, offset = passage.text, passage.start
    pieces = {
        unpack_spans(parts)[0] if parts else (start, start + length): (label, confidence)
        for _, start, length, label, confidence, parts in its_tags
    }
    spans = list(token_spans(text, offset) if passage.tokens is None else unpack_spans(passage.tokens))
    if cuts := sorted({edge for piece in pieces for edge in piece}.difference(*zip(*spans, strict=True))):
        spans = [part for span in spans for part in _cut(span, cuts)]
    read = [as_read(text[start - offset : end - offset]).replace("\0", "") for start, end in spans]
    if not all(read):
        tagged = {start for start, _ in pieces}
        kept = [index for index, form in enumerate(read) if form or spans[index][0] in tagged]
        spans, read = [spans[index] for index in kept], [read[index] or "_" for index in kept]
    starts = [start for start, _ in spans]
    labels, marks = [0] * len(spans), [0] * len(spans)
    for (start, end), (label, confidence) in pieces.items():
        first, stop = bisect_left(starts, start), bisect_left(starts, end)
        if first < stop:
            labels[first], marks[first] = label, UNRATED if confidence is None else confidence
            marks[first + 1 : stop] = [JOINED] * (stop - first - 1)
    for start, _ in unpack_spans(passage.sentences):
        if (first := bisect_left(starts, start)) < len(spans):
            marks[first] |= OPENS
    forms: dict[str, int] = {}
    tokens = np.empty(len(spans), TOKEN)
    tokens["form"] = [forms.setdefault(form, len(forms)) for form in read]
    tokens["label"], tokens["marks"] = labels, marks
    return {"words": pack_words(tokens, list(forms)), "places": pack_places(np.fromiter(chain(*spans), int))}


def _cut(span: Span, cuts: Sequence[int]) -> Iterator[Span]:
    start, end = span
    return pairwise([start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end])
