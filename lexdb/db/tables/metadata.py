"""Documents' metadata as rows that can be searched. `services.documents.metadata` keeps them true."""

from sqlalchemy import Column, Float, Integer, Table, Text

from lexdb.db.tables.base import metadata, owner

# A row for each field of `documents.metadata`, with `formats.field_values.Readings` of its value.
metadata_values = Table(
    "metadata_values",
    metadata,
    Column("collection_id", Integer, primary_key=True),
    Column("field", Text, primary_key=True),  # in lower case, like `value`
    Column("value", Text, primary_key=True),
    owner("document_id", "documents", primary_key=True, index=True),
    Column("shown", Text, nullable=False),
    Column("number", Float),
    Column("comma_number", Float),
    Column("day_first", Integer),
    Column("month_first", Integer),
    sqlite_with_rowid=False,
)

# A user's answer to whether 03/04/2020 is in April or in March.
date_orders = Table(
    "date_orders",
    metadata,
    owner("collection_id", "collections", primary_key=True),
    Column("field", Text, primary_key=True),
    Column("date_order", Text, nullable=False),  # day-first or month-first
)
