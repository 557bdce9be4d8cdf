"""Documents' metadata: storing and editing it, and what kind of values each field has.

`documents.metadata` holds it as it was given, for the reader and for exports. `metadata_values` indexes it.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from lexdb.db.bulk import batched, insert_rows
from lexdb.db.tables.documents import documents
from lexdb.db.tables.metadata import date_orders, metadata_values
from lexdb.errors import ConflictError, InputError, LimitError
from lexdb.formats.field_values import field_key, indexed_values
from lexdb.services.workspace import Workspace

DATE_ORDERS = ("day-first", "month-first")
MAX_FIELDS = 200
MAX_CHARACTERS = 100_000

_DOCUMENTS_AT_ONCE = 1000
_FIELDS_NAMED = 20
_row = metadata_values.c


@dataclass(frozen=True)
class Field:
    """A field as some collections have it. Its values in each collection say how they are written."""

    name: str  # in lower case
    kind: Literal["text", "number", "date"]  # that of at least half of its values
    documents: int  # that have a value
    decimal_commas: Sequence[int]  # these are ids of collections
    months_first: Sequence[int]
    undecided: Sequence[int]
    doubtful_date: str | None  # one of theirs that can be read in two ways

    @property
    def question(self) -> str | None:
        if not self.undecided:
            return None
        return f"Is the day or the month first in {self.doubtful_date!r}, a value of {self.name!r}?"

    @property
    def number(self) -> ColumnElement[float]:
        return _reading(_row.number, _row.comma_number, self.decimal_commas)

    @property
    def date(self) -> ColumnElement[int]:
        """As YYYYMMDD. No date is guessed: this fails until the question is answered."""
        if self.question:
            raise InputError(
                f"{self.question} Answer on the collection's Parts page, or run `lexdb metadata dates`."
            )
        return _reading(_row.day_first, _row.month_first, self.months_first)


def checked_metadata(given: object) -> dict[str, Any]:
    """Metadata that a user typed or sent, with its fields' names tidied."""
    if not isinstance(given, Mapping):
        raise InputError('Metadata must be a JSON object, such as {"year": 1961}.')
    try:
        size = len(json.dumps(given, ensure_ascii=False, allow_nan=False).encode().decode())
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError("Metadata can hold only text, finite numbers, lists and objects.") from error
    if len(given) > MAX_FIELDS or size > MAX_CHARACTERS:
        raise LimitError(f"Metadata may have {MAX_FIELDS} fields and {MAX_CHARACTERS:,} characters at most.")
    tidied: dict[str, tuple[str, Any]] = {}
    for name, value in given.items():
        if "\0" in f"{name}{value}":
            raise InputError("Metadata cannot hold U+0000, which is not text. Remove it.")
        if not (key := field_key(str(name))):
            raise InputError("A field of the metadata has no name. Give it one.")
        if key in tidied:
            raise InputError(f"The metadata has the field {key[:60]!r} twice. Keep one.")
        tidied[key] = " ".join(str(name).split()), value
    return dict(tidied.values())


def merged(metadata: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A change replaces the field of that name in any letter case, and None removes it."""
    names = {field_key(name): name for name in metadata}
    changed = {names.get(field_key(name), name): value for name, value in changes.items()}
    kept = {**metadata, **changed}
    return {name: value for name, value in kept.items() if value is not None or name not in changed}


def store_metadata(connection: Connection, metadata: Mapping[int, Mapping[str, Any]]) -> None:
    """Replace the whole metadata of some documents, given by their ids."""
    for batch in batched(sorted(metadata), _DOCUMENTS_AT_ONCE):
        rows = [{"document": id_, "metadata": metadata[id_]} for id_ in batch]
        connection.execute(update(documents).where(documents.c.id == bindparam("document")), rows)
        connection.execute(delete(metadata_values).where(_row.document_id.in_(batch)))
        index_metadata(connection, batch)


def index_metadata(connection: Connection, document_ids: Collection[int]) -> None:
    """Index what was inserted with new documents. Their first tagging does this, if nothing did before."""
    indexed = exists().where(_row.document_id == documents.c.id)
    query = select(*documents.c["id", "collection_id", "metadata"]).where(~indexed)
    for batch in batched(document_ids, _DOCUMENTS_AT_ONCE):
        rows = [
            (collection_id, field, value, id_, *rest)
            for id_, collection_id, metadata in connection.execute(query.where(documents.c.id.in_(batch)))
            for field, value, *rest in indexed_values(metadata)
        ]
        insert_rows(connection, metadata_values, rows)


def change_metadata(connection: Connection, changes: Mapping[int, Mapping[str, Any]]) -> None:
    """Merge changes into the metadata of some documents, given by their ids."""
    query = select(*documents.c["id", "name", "metadata", "passages"]).order_by(documents.c.id)
    for batch in batched(sorted(changes), _DOCUMENTS_AT_ONCE):
        found = connection.execute(
            query.where(documents.c.id.in_(batch)).with_for_update(key_share=True)
        ).all()
        # Until a row of a table is read, its fields tell which column is the text.
        if unread := next((row for row in found if row.passages is None and row.metadata), None):
            raise ConflictError(f"{unread.name} has not been read yet. Edit its metadata once it is tagged.")
        store_metadata(connection, {row.id: merged(row.metadata, changes[row.id]) for row in found})


def read_fields(
    connection: Connection, collection_ids: Sequence[int], only: str | None = None
) -> list[Field]:
    """All the fields of some collections, or only the one of that name."""
    counts = (
        func.count().filter(_row.value != ""),
        func.count(func.coalesce(_row.number, _row.comma_number)),
        func.count(func.coalesce(_row.day_first, _row.month_first)),
        func.count(_row.comma_number) - func.count(_row.number),
        func.count(_row.day_first),
        func.count(_row.month_first),
        func.min(_row.shown).filter(_row.day_first != _row.month_first),
    )
    query = select(_row.field, _row.collection_id, *counts).where(_row.collection_id.in_(collection_ids))
    if only is not None:
        query = query.where(_row.field == field_key(only))
    answered = select(date_orders).where(date_orders.c.collection_id.in_(collection_ids))
    answers = {(field, collection_id): order for collection_id, field, order in connection.execute(answered)}
    rows = defaultdict(list)
    for field, *rest in connection.execute(query.group_by(_row.collection_id, _row.field)):
        rows[field].append(rest)
    return [_field(name, rows[name], answers) for name in sorted(rows)]


def read_field(connection: Connection, collection_ids: Sequence[int], name: str) -> Field:
    if found := read_fields(connection, collection_ids, name):
        return found[0]
    known = ", ".join(repr(each.name) for each in read_fields(connection, collection_ids)[:_FIELDS_NAMED])
    raise InputError(f"No document here has the field {name.strip()[:60]!r}. Fields: {known or 'none'}.")


def date_questions(workspace: Workspace, collection_id: int) -> list[Field]:
    """The fields whose dates could have the day or the month first. Each has its `question`."""
    with workspace.database.read() as connection:
        return [
            each for each in read_fields(connection, [collection_id]) if each.kind == "date" and each.question
        ]


def set_date_order(connection: Connection, collection_id: int, field: str, order: str) -> None:
    if order not in DATE_ORDERS:
        raise InputError(f"{order[:60]!r} is no order of dates. Choose {' or '.join(DATE_ORDERS)}.")
    which = {"collection_id": collection_id, "field": field_key(field)}
    connection.execute(delete(date_orders).filter_by(**which))
    connection.execute(insert(date_orders).values(**which, date_order=order))


def _field(name: str, rows: Sequence[Sequence[Any]], answers: Mapping[tuple[str, int], str]) -> Field:
    filled, numbers, dates = (sum(row[column] for row in rows) for column in (1, 2, 3))
    commas, months_first, undecided = [], [], {}
    for collection_id, _, _, its_dates, more_commas, day_first, month_first, doubtful in rows:
        if more_commas > 0:
            commas.append(collection_id)
        # A date such as 25/03/2020 can be read in one way only, and speaks for the others.
        fitting = [
            order for order, n in zip(DATE_ORDERS, (day_first, month_first), strict=True) if n == its_dates
        ]
        order = answers.get((name, collection_id)) or (fitting[0] if len(fitting) == 1 else None)
        if order == "month-first":
            months_first.append(collection_id)
        elif doubtful and not order:
            undecided[collection_id] = doubtful
    kind: Literal["text", "number", "date"] = "date" if dates > numbers else "number"
    if not filled or 2 * max(numbers, dates) < filled:
        kind = "text"
    return Field(
        name, kind, filled, commas, months_first, list(undecided), next(iter(undecided.values()), None)
    )


def _reading(
    usual: ColumnElement[Any], other: ColumnElement[Any], where: Sequence[int]
) -> ColumnElement[Any]:
    if not where:
        return func.coalesce(usual, other)
    return case(
        (_row.collection_id.in_(where), func.coalesce(other, usual)), else_=func.coalesce(usual, other)
    )
