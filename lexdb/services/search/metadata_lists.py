"""The fields of some collections with their values and counts, to pick parts from; and editing them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import func, select

from lexdb.db.portable import snapshot
from lexdb.db.tables.metadata import metadata_values
from lexdb.services.documents.collections import check_writable, get_collection
from lexdb.services.documents.metadata import (
    Field,
    change_metadata,
    checked_metadata,
    read_field,
    read_fields,
    set_date_order,
)
from lexdb.services.documents.stored import Document, read_document
from lexdb.services.search.numbers import among
from lexdb.services.search.parts import filter_for, read_values
from lexdb.services.search.query import Query
from lexdb.services.search.reports import Report, paged
from lexdb.services.search.scope import find_collections
from lexdb.services.workspace import Workspace

MOST_LISTED = 300


class Choice(NamedTuple):
    value: str
    documents: int
    filter: str


class FieldValues(NamedTuple):
    field: Field
    distinct: int
    values: Sequence[Choice]  # none if there are too many to list

    def as_json(self) -> dict[str, Any]:
        field = self.field
        record = {
            "field": field.name,
            "kind": field.kind,
            "documents": field.documents,
            "distinct": self.distinct,
        }
        question = field.question if field.kind == "date" else None
        return record | {"question": question, "values": [value._asdict() for value in self.values]}


@dataclass(frozen=True)
class Parts(Report[FieldValues]):
    columns = ("field", "kind", "value", "documents")

    def records(self) -> list[dict[str, Any]]:
        return [
            dict(zip(self.columns, (field.name, field.kind, *each[:2]), strict=True))
            for field, distinct, values in self.items
            for each in values or [Choice(f"({distinct:,} values)", field.documents, "")]
        ]


def get_parts(
    workspace: Workspace, query: Query, *, cursor: int | None = None, limit: int | None = None
) -> Parts:
    """Counted over the whole of the query's collections."""
    row = metadata_values.c
    with snapshot(workspace.database) as connection:
        collection_ids = find_collections(connection, query)
        fields = read_fields(connection, collection_ids)
        page, following = paged(np.arange(len(fields)), cursor, limit)
        rows = []
        for field in (fields[index] for index in page):
            which = among(row.collection_id, collection_ids), row.field == field.name, row.value != ""
            distinct = connection.scalar(select(func.count(row.value.distinct())).where(*which)) or 0
            read_as = replace(field, kind="text") if field.kind == "date" and field.question else field
            values = read_values(connection, collection_ids, read_as) if distinct <= MOST_LISTED else []
            choices = [
                Choice(each.shown, len(each.document_ids), filter_for(read_as, each)) for each in values
            ]
            rows.append(FieldValues(field, len(choices) or distinct, choices))
    return Parts(rows, following, len(fields), "Parts")


def list_metadata_fields(workspace: Workspace, query: Query) -> list[Field]:
    with workspace.database.read() as connection:
        return read_fields(connection, find_collections(connection, query))


def edit_metadata(workspace: Workspace, document_id: int, changes: Mapping[str, Any]) -> Document:
    """Set some fields of a document, and remove those whose value is None."""
    with workspace.database.write() as connection:
        check_writable(read_document(connection, document_id))
        change_metadata(connection, {document_id: checked_metadata(changes)})
        return read_document(connection, document_id)


def answer_date_order(workspace: Workspace, collection: str, field: str, order: str) -> None:
    collection_id = get_collection(workspace, collection).id
    with workspace.database.write() as connection:
        set_date_order(connection, collection_id, read_field(connection, [collection_id], field).name, order)
