"""Moving many integers between SQL and arrays."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from sqlalchemy import ColumnElement, Connection, Integer, Text, bindparam, cast, func, literal_column, select

from lexdb.db.packed_words import Array

Condition = ColumnElement[bool]


def among(column: ColumnElement[int], numbers: Collection[int]) -> Condition:
    """Written into the statement, as drivers limit the number of parameters."""
    return column.in_(bindparam(None, list(map(int, numbers)), Integer, expanding=True, literal_execute=True))


def unindexed(column: ColumnElement[int]) -> ColumnElement[int]:
    """The same value, in a form for which no planner picks the column's index."""
    return column + literal_column("0", Integer)


def listed(column: ColumnElement[Any]) -> ColumnElement[str]:
    """An aggregate for `as_array`. One string crosses the driver several times as fast as its rows would."""
    return func.aggregate_strings(cast(column, Text), ",")


def as_array(text: str | None) -> Array:
    return np.fromstring(text or "", np.int64, sep=",")


def read_arrays(
    connection: Connection, columns: Sequence[ColumnElement[Any]], *which: Condition
) -> list[Array]:
    """Columns that hold no null, in the order of the first."""
    arrays = [
        as_array(text) for text in connection.execute(select(*map(listed, columns)).where(*which)).one()
    ]
    order = arrays[0].argsort(kind="stable")
    return [array[order] for array in arrays]


def joined(arrays: Sequence[Array]) -> Array:
    return np.concatenate(arrays) if arrays else np.zeros(0, int)


def sums(groups: Array, values: Array, size: int) -> Array:
    return np.bincount(groups, values, size).astype(int)
