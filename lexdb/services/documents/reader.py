"""Reading a stored document: its passages, with the tags of its current run."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, select

from lexdb.db.packing import unpack_classes, unpack_scores, unpack_spans
from lexdb.db.portable import snapshot
from lexdb.db.tables.documents import passages, tags
from lexdb.errors import ConflictError, InputError, NotFoundError
from lexdb.services.documents.correction_log import Change, changes_within, document_version, standing
from lexdb.services.documents.labels import read_labels
from lexdb.services.documents.stored import Document, get_document, read_document
from lexdb.services.documents.tag_rows import TAG_COLUMNS, tag_of_row
from lexdb.services.workspace import Workspace
from lexdb.types import Alternative, Passage, Sense, Tag

_PASSAGES_PER_QUERY = 20


@dataclass(frozen=True)
class ReaderPage:
    document: Document
    number: int  # from 0, below document.passages
    passage: Passage
    tags: list[Tag]  # empty until the document has a complete run
    corrections: list[Change]  # those in force
    version: int  # of the document's corrections


def read_page(workspace: Workspace, document_id: int, number: int = 0) -> ReaderPage:
    with snapshot(workspace.database) as connection:
        document = read_document(connection, document_id)
        count = _passage_count(document)
        if not 0 <= number < count:
            raise NotFoundError(f"{document.name} has no such page. It has {count}.")
        [passage] = read_passages(connection, document_id, number, number + 1)
        found = read_tags(connection, document, passage, {})
        changes = standing(changes_within(connection, document_id, (passage.start, passage.end)))
        return ReaderPage(
            document, number, passage, found, changes, document_version(connection, document_id)
        )


def read_page_at(workspace: Workspace, document_id: int, offset: int) -> ReaderPage:
    """The page that holds a character."""
    with workspace.database.read() as connection:
        document = read_document(connection, document_id)
        _passage_count(document)
        if not 0 <= offset < (document.characters or 0):
            raise NotFoundError(f"{document.name} has no offset {offset}. It ends at {document.characters}.")
        number = _passage_number(connection, document_id, offset)
    return read_page(workspace, document_id, number or 0)


def document_text(workspace: Workspace, document_id: int) -> Iterator[str]:
    """The stored text, in pieces. A missing text is reported at the call, before any piece."""
    count = _passage_count(get_document(workspace, document_id))

    def pieces() -> Iterator[str]:
        with snapshot(workspace.database) as connection:
            yield from (passage.text for passage in read_passages(connection, document_id, 0, count))

    return pieces()


def read_passages(connection: Connection, document_id: int, first: int, stop: int) -> Iterator[Passage]:
    for low in range(first, stop, _PASSAGES_PER_QUERY):
        numbers = passages.c.number.between(low, min(low + _PASSAGES_PER_QUERY, stop) - 1)
        query = select(passages).where(passages.c.document_id == document_id, numbers)
        yield from map(passage_of_row, connection.execute(query.order_by(passages.c.number)).all())


def passage_of_row(row: Row[*tuple[Any, ...]]) -> Passage:
    tokens = None if row.tokens is None else unpack_spans(row.tokens)
    classes = None if row.classes is None else unpack_classes(row.classes)
    return Passage(row.start, row.text, row.first_sentence, unpack_spans(row.sentences), tokens, classes)


def sentence_at(connection: Connection, document_id: int, offset: int) -> Passage | None:
    number = _passage_number(connection, document_id, offset) or 0
    passage = next(read_passages(connection, document_id, number, number + 1), None)
    return cut_sentence(passage, offset) if passage else None


def read_sentence(connection: Connection, document: Document, offset: int) -> Passage:
    """The sentence that holds a character which a user has named."""
    is_inside = 0 <= offset < (document.characters or 0)
    sentence = sentence_at(connection, document.id, offset) if is_inside else None
    if sentence is None or not sentence.start <= offset < sentence.end:
        raise InputError(f"{document.name} has no word at offset {offset}. Offsets count code points.")
    return sentence


def cut_sentence(passage: Passage, offset: int) -> Passage:
    """The last sentence that begins by an offset, or else the first, as a passage of its own."""
    index = max(bisect_right(passage.sentences, offset, key=lambda span: span[0]) - 1, 0)
    start, end = passage.sentences[index] if passage.sentences else (passage.start, passage.end)
    tokens = passage.tokens and tuple(token for token in passage.tokens if start <= token[0] < end)
    return Passage(start, passage.slice(start, end), passage.first_sentence + index, ((start, end),), tokens)


def read_tags(
    connection: Connection, document: Document, passage: Passage, senses: dict[int, Sense]
) -> list[Tag]:
    """The tags of one passage.

    Read `document` in the same snapshot, as a re-tagging deletes the run that it replaces.
    `senses` gathers labels as they are read; pass the same one for many passages.
    """
    if document.method is None:
        return []
    within = tags.c.start.between(passage.start, passage.end - 1)
    query = select(*TAG_COLUMNS, tags.c.alternatives).where(tags.c.run_id == document.run_id, within)
    rows = connection.execute(query.order_by(tags.c.start)).all()
    scores = [unpack_scores(row.alternatives or b"") for row in rows]
    used = {row.label_id for row in rows} | {label for pairs in scores for label, _ in pairs}
    senses |= read_labels(connection, [label for label in used if label not in senses])
    return [
        tag_of_row(
            Tag,
            row,
            senses,
            document.name,
            document.method,
            passage.slice(row.start, row.start + row.length),
            alternatives=tuple(Alternative(senses[other], score) for other, score in pairs),
            document_id=document.id,
        )
        for row, pairs in zip(rows, scores, strict=True)
    ]


def unavailable(document: Document, what: str) -> ConflictError:
    """The error for asking a document for something that its job has not made."""
    reason = document.failure or (
        "Its job was cancelled; retry it." if document.state == "cancelled" else "Wait for its job to finish."
    )
    return ConflictError(f"{document.name} has no {what}. {reason}")


def _passage_number(connection: Connection, document_id: int, offset: int) -> int | None:
    before = (passages.c.document_id == document_id) & (passages.c.start <= offset)
    latest = select(passages.c.number).where(before).order_by(passages.c.start.desc()).limit(1)
    number: int | None = connection.scalar(latest)
    return number


def _passage_count(document: Document) -> int:
    if document.passages is None:
        raise unavailable(document, "text")
    return document.passages
