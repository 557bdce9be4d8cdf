"""Moving many integers between SQL and arrays."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from sqlalchemy import ColumnElement, Connection, Integer, Text, bindparam, cast, func, literal_column, select

from lexdb.db.packed_words import Array

Condition = ColumnElement[bool]

_TALLIED_AT_ONCE = 2_000_000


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


def tallied(pieces: Iterable[Array]) -> tuple[Array, Array]:
    """The distinct numbers with their counts, without holding all the pieces at once."""
    numbers = counts = np.zeros(0, int)
    waiting: list[Array] = []
    for piece in chain(pieces, [None]):
        if piece is not None:
            waiting.append(piece)
        if piece is None or sum(map(len, waiting)) > max(_TALLIED_AT_ONCE, len(numbers)):
            new, its_counts = np.unique(joined(waiting), return_counts=True)
            numbers, places = np.unique(np.append(numbers, new), return_inverse=True)
            counts, waiting = sums(places, np.append(counts, its_counts), len(numbers)), []
    return numbers, counts


def sums(groups: Array, values: Array, size: int) -> Array:
    return np.bincount(groups, values, size).astype(int)
