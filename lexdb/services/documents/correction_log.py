"""The log of corrections, and writing those that stand into a run's tags."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, func, select, update

from lexdb.db.bulk import insert_rows
from lexdb.db.packing import BASES, pack_spans, unpack_spans
from lexdb.db.portable import MAX_INTEGER
from lexdb.db.tables.corrections import corrections, displaced_tags
from lexdb.db.tables.documents import documents, runs, tags
from lexdb.types import Span

CORRECTED = BASES.index("corrected")


class Change(NamedTuple):
    """A row of the log. Its id is the version of the document that it made."""

    id: int
    document_id: int
    sentence: int
    parts: tuple[Span, ...]  # several only for a split multiword
    text: str
    label_id: int | None
    undoes: int | None
    author: str | None
    created_at: float
    original_label_id: int | None = None  # what the method had said

    @property
    def start(self) -> int:
        return self.parts[0][0]

    @property
    def end(self) -> int:
        return self.parts[-1][1]


def as_change(row: Any) -> Change:
    return Change(row.id, row.document_id, row.sentence, _parts(row), *row[-6:])


def read_changes(connection: Connection, *which: ColumnElement[bool]) -> list[Change]:
    query = select(corrections).where(*which).order_by(corrections.c.id)
    return [as_change(row) for row in connection.execute(query).all()]


def changes_within(connection: Connection, document_id: int, span: Span) -> list[Change]:
    return read_changes(connection, *_within(document_id, span))


def document_version(connection: Connection, document_id: int) -> int:
    latest = select(func.max(corrections.c.id)).where(corrections.c.document_id == document_id)
    return connection.scalar(latest) or 0


def standing(log: Sequence[Change]) -> list[Change]:
    """The corrections that are neither undone nor overlapped by a later one, newest first."""
    undone = {change.undoes for change in log}
    later: dict[tuple[int, int], list[Span]] = defaultdict(list)
    found = []
    for change in reversed(log):
        if change.undoes is None and change.id not in undone:
            taken = later[change.document_id, change.sentence]
            if not overlap(change.parts, taken):
                found.append(change)
            taken += change.parts
    return found


def overlap(these: Iterable[Span], those: Collection[Span]) -> bool:
    return any(start < last and first < end for start, end in these for first, last in those)


def lay_over(connection: Connection, document_id: int, run_id: int, span: Span = (0, MAX_INTEGER)) -> None:
    """Make a run's tags, in a span of whole sentences, the method's own with the corrections in force."""
    touched = select(corrections.c.sentence).where(*_within(document_id, span))
    shown, hidden = (
        connection.execute(
            delete(table)
            .where(table.c.run_id == run_id, table.c.start.between(span[0], span[1] - 1))
            .where(table.c.sentence.in_(touched))
            .returning(table)
        ).all()
        for table in (tags, displaced_tags)
    )
    in_force = standing(changes_within(connection, document_id, span))
    taken: dict[int, list[Span]] = defaultdict(list)
    for change in in_force:
        taken[change.sentence] += change.parts
    kept: list[Sequence[Any]] = [_tag_row(run_id, each) for each in in_force if each.label_id is not None]
    displaced: list[Sequence[Any]] = []
    for row in (*shown, *hidden):
        if row.basis != CORRECTED:
            (displaced if overlap(_parts(row), taken[row.sentence]) else kept).append(row)
    insert_rows(connection, tags, kept)
    insert_rows(connection, displaced_tags, displaced)
    more = len(kept) - len(shown)
    connection.execute(update(runs).where(runs.c.id == run_id).values(tags=runs.c.tags + more))


def lay_over_new_runs(connection: Connection, document_ids: Collection[int]) -> None:
    corrected = exists().where(corrections.c.document_id == documents.c.id)
    query = select(documents.c.id, documents.c.run_id).where(documents.c.id.in_(document_ids), corrected)
    for document_id, run_id in connection.execute(query).all():
        lay_over(connection, document_id, run_id)


def method_label(connection: Connection, run_id: int, sentence: Span, parts: Sequence[Span]) -> int | None:
    """What the method itself said of these words: in the tag that begins with them, or else the first."""
    found = [
        (row.start != parts[0][0], row.start, row.label_id)
        for table in (tags, displaced_tags)
        for row in connection.execute(
            select(table).where(table.c.run_id == run_id, table.c.start.between(sentence[0], sentence[1] - 1))
        )
        if row.basis != CORRECTED and overlap(_parts(row), parts)
    ]
    return min(found)[-1] if found else None


def packed_parts(parts: Sequence[Span]) -> bytes | None:
    return pack_spans(parts) if len(parts) > 1 else None


def _within(document_id: int, span: Span) -> tuple[ColumnElement[bool], ...]:
    return corrections.c.document_id == document_id, corrections.c.start.between(span[0], span[1] - 1)


def _parts(row: Any) -> tuple[Span, ...]:
    return unpack_spans(row.parts) if row.parts else ((row.start, row.start + row.length),)


def _tag_row(run_id: int, change: Change) -> tuple[Any, ...]:
    place = run_id, change.start, change.end - change.start, change.sentence
    return *place, change.label_id, CORRECTED, 1000, None, packed_parts(change.parts)
