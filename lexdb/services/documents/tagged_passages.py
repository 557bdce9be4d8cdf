"""The passages of many documents with their tags, in a few queries however short the documents are."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Connection, exists, select

from lexdb.db.bulk import batched
from lexdb.db.packing import unpack_scores, unpack_spans
from lexdb.db.tables.corrections import corrections
from lexdb.db.tables.documents import collections, documents, passages, runs, tags
from lexdb.formats.exports.sentences import TaggedPassage
from lexdb.services.documents.checks import checked_tags
from lexdb.services.documents.labels import read_labels
from lexdb.services.documents.tag_rows import TAG_COLUMNS, tag_of_row
from lexdb.types import Alternative, Passage, Sense, Tag

IS_TAGGED = documents.c.run_id.is_not(None)
IS_CORRECTED = exists().where(corrections.c.document_id == documents.c.id)

_DOCUMENTS_PER_QUERY = 500
_PASSAGES_PER_QUERY = 20  # of long documents


def tagged_passages(
    connection: Connection, which: ColumnElement[bool], *, checked: bool = False
) -> Iterator[TaggedPassage]:
    """Give it a snapshot. With `checked`, only corrected documents, and in them only what a person said."""
    senses: dict[int, Sense] = {}
    for group in _groups(connection, which & IS_CORRECTED if checked else which):
        ids = [document.id for document in group]
        said = checked_tags(connection, ids)
        by_id = {document.id: document for document in group}
        for numbers in batched(range(max(document.passages for document in group)), _PASSAGES_PER_QUERY):
            found = _passages(connection, ids, numbers)
            own = {} if checked else _tags(connection, by_id, found, senses)
            for document_id, passage in found:
                document, by_person = by_id[document_id], _within(said.get(document_id, ()), passage)
                listed = by_person if checked else _within(own.get(document.run_id, ()), passage)
                if by_person and not checked:
                    checks = {tag.start: tag.check for tag in by_person}
                    listed = [replace(t, check=checks[t.start]) if t.start in checks else t for t in listed]
                yield TaggedPassage(
                    document.name, passage, listed, document_id, document.metadata, language=document.language
                )


def _groups(connection: Connection, which: ColumnElement[bool]) -> Iterator[list[Any]]:
    """In order of id: a long document alone, and short ones together."""
    query = select(*documents.c["id", "name", "metadata", "run_id", "passages", "characters"], runs.c.method)
    query = query.add_columns(collections.c.language).join_from(documents, collections)
    query = query.join(runs, runs.c.id == documents.c.run_id).where(which).order_by(documents.c.id)
    last = 0
    while found := connection.execute(query.where(documents.c.id > last).limit(_DOCUMENTS_PER_QUERY)).all():
        last, size = found[-1].id, 0
        group: list[Any] = []
        for document in found:
            size += document.characters
            if group and (size > 100_000 or document.passages > 1 or group[-1].passages > 1):
                yield group
                group, size = [], document.characters
            group.append(document)
        yield group


def _passages(
    connection: Connection, ids: Sequence[int], numbers: Sequence[int]
) -> list[tuple[int, Passage]]:
    column = passages.c
    query = select(*column["document_id", "start", "text", "first_sentence", "sentences", "tokens"])
    query = query.where(column.document_id.in_(ids), column.number.between(numbers[0], numbers[-1]))
    return [
        (
            id_,
            Passage(start, text, first, unpack_spans(sentences), None if cut is None else unpack_spans(cut)),
        )
        for id_, start, text, first, sentences, cut in connection.execute(
            query.order_by(column.document_id, column.number)
        )
    ]


def _tags(
    connection: Connection,
    by_id: dict[int, Any],
    found: Sequence[tuple[int, Passage]],
    senses: dict[int, Sense],
) -> dict[int, list[Tag]]:
    """By run. Each document's passages are consecutive."""
    texts: dict[int, str] = defaultdict(str)
    for document_id, passage in found:
        texts[document_id] += passage.text
    first, end = found[0][1].start, max(passage.end for _, passage in found)
    of_run = {row.run_id: (row.id, row.name, row.method, row.metadata) for row in by_id.values()}
    query = select(*TAG_COLUMNS, tags.c.alternatives)
    query = query.where(tags.c.run_id.in_(of_run), tags.c.start.between(first, end - 1))
    rows = connection.execute(query.order_by(tags.c.run_id, tags.c.start)).all()
    scores = [unpack_scores(row[-1]) if row[-1] else () for row in rows]
    used = {row[4] for row in rows} | {label for pairs in scores for label, _ in pairs}
    senses |= read_labels(connection, [label for label in used if label not in senses])
    made = defaultdict(list)
    for row, pairs in zip(rows, scores, strict=True):
        run, start, length = row[:3]
        document_id, name, method, metadata = of_run[run]
        text = texts[document_id][start - first : start - first + length]
        others = tuple([Alternative(senses[other], score) for other, score in pairs])
        made[run].append(
            tag_of_row(
                Tag,
                row,
                senses,
                name,
                method,
                text,
                alternatives=others,
                document_id=document_id,
                metadata=metadata,
            )
        )
    return made


def _within(ordered: Sequence[Tag], passage: Passage) -> Sequence[Tag]:
    if not ordered or (passage.start <= ordered[0].start and ordered[-1].start < passage.end):
        return ordered
    low, high = (bisect_left(ordered, at, key=lambda tag: tag.start) for at in (passage.start, passage.end))
    return ordered[low:high]
