"""Sorting a search's documents into groups: by the values of a field, or by periods or bands of them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np
from sqlalchemy import select

from lexdb.db.packed_words import Array
from lexdb.db.tables.documents import collections, documents
from lexdb.errors import InputError
from lexdb.formats.field_values import date_text, read_value
from lexdb.services.documents.metadata import Field, read_field, read_fields
from lexdb.services.search.matches import Search
from lexdb.services.search.numbers import among, joined
from lexdb.services.search.parts import Value, filter_for, number_text, read_values, split_filter
from lexdb.services.search.query import Condition, Query

BIN = Condition(
    str, "A width, such as 10 or decade; for dates, a number of years or else month or day", "WIDTH"
)
NO_VALUE = "(no value)"

_YEARS = {"year": 1, "decade": 10, "century": 100}


@dataclass(frozen=True)
class Group:
    value: str | float | None
    title: str
    position: float | None  # on an axis of numbers or years
    narrow: Callable[[Query], Query]  # to the group's documents


@dataclass(frozen=True)
class Groups:
    name: str
    listed: Sequence[Group]
    of_documents: Array  # an index into `listed`
    placed: Callable[[Query], Query] = replace  # narrows to the groups that have a position


def group_documents(search: Search, ids: Array, by: str, bin: str | None) -> Groups:
    """`ids` are in order. Unless a field has such a name, `by` may also be document or collection."""
    connection, collection_ids = search.connection, search.scope.collection_ids
    if by in ("document", "collection") and not read_fields(connection, collection_ids, by):
        if bin:
            raise InputError(f"Only numbers and dates have bins, and {by}s are neither.", "bin")
        return _by_place(search, ids, by)
    field = read_field(connection, collection_ids, by)
    values = read_values(connection, collection_ids, field)
    owners = joined([value.document_ids for value in values])
    of_owners, is_searched = (
        np.repeat(range(len(values)), [len(v.document_ids) for v in values]),
        np.isin(owners, ids),
    )
    of_documents = np.full(len(ids), len(values))
    of_documents[ids.searchsorted(owners[is_searched])] = of_owners[is_searched]
    values.append(Value("", None, ids[:0]))
    present = np.unique(of_documents).tolist()
    band = _banding(field, bin, all(value.measure is None or value.measure % 1 == 0 for value in values))
    listed: list[Group] = []
    of_values = np.zeros(len(values), int)
    for (value, is_placed), found in groupby(present, lambda index: band(values[index])):
        of_values[members := list(found)] = len(listed)
        title = NO_VALUE if value is None else str(value).replace("..", "–") if is_placed else str(value)
        # Midway between its own values, as the first and last bins may be filled only in part.
        position = sum(_position(field, values[members[i]]) for i in (0, -1)) / 2 if is_placed else None
        listed.append(Group(value, title, position, partial(_to_values, field, values, members)))
    measured = [index for index in present if values[index].measure is not None]
    return Groups(field.name, listed, of_values[of_documents], partial(_to_values, field, values, measured))


def _by_place(search: Search, ids: Array, by: str) -> Groups:
    query = select(documents.c.id, documents.c.name, collections.c.name).join(collections)
    which = among(documents.c.collection_id, search.scope.collection_ids)
    named = {id_: names for id_, *names in search.connection.execute(query.where(which))}
    if by == "document":
        listed = [
            Group(named[i][0], named[i][0], None, partial(replace, document_id=i)) for i in ids.tolist()
        ]
        return Groups(by, listed, np.arange(len(ids)))
    names, of_documents = np.unique([named[id_][1] for id_ in ids.tolist()], return_inverse=True)
    return Groups(
        by, [Group(n, n, None, partial(replace, collection=n)) for n in names.tolist()], of_documents
    )


def _to_values(field: Field, values: Sequence[Value], members: Sequence[int], query: Query) -> Query:
    """Filters on one field are alternatives, so the group's must replace the query's."""
    others = [each for each in query.metadata if split_filter(each)[0] != field.name]
    own = [filter_for(field, values[members[0]], values[members[-1]])]
    if len(query.metadata) - len(others) > 1:  # between alternatives lie values that the query lacks
        runs = np.split(members, np.flatnonzero(np.diff(members) > 1) + 1)
        own = [filter_for(field, values[run[0]], values[run[-1]]) for run in runs]
    return replace(query, metadata=(*others, *own))


def _position(field: Field, value: Value) -> float:
    """A date's is in years."""
    number = value.measure or 0
    if field.kind != "date":
        return number
    month, day = number // 100 % 100, number % 100
    return number // 10_000 + (max(month - 1, 0) + max(day - 1, 0) / 31) / 12


def _banding(field: Field, bin: str | None, is_whole: bool) -> Callable[[Value], tuple[Any, bool]]:
    """Gives a value's group, and whether that has a position."""
    unit = (bin or "").strip().lower().removesuffix("s")
    if unit and field.kind == "text":
        raise InputError(f"Only numbers and dates have bins, and {field.name!r} holds text.", "bin")
    width = None
    if unit and not (field.kind == "date" and unit in ("month", "day")):
        width = _YEARS.get(unit) or read_value(unit).number
        if not width or width < 1e-9 or (field.kind == "date" and width % 1):
            more = ", month or day" if field.kind == "date" else ""
            raise InputError(f"{bin!r:.60} is no width of a bin. Give one such as 10, decade{more}.", "bin")

    def band(value: Value) -> tuple[Any, bool]:
        if (measure := value.measure) is None:
            return value.shown or None, False
        if field.kind == "date" and not width:
            return date_text(int(measure // 100 * 100 if unit == "month" else measure)), True
        number = measure // 10_000 if field.kind == "date" else measure
        if not width or (width == 1 and is_whole):
            return int(number) if number % 1 == 0 else number, True
        low = math.floor(round(number / width, 9)) * width
        high = low + width - (is_whole and width % 1 == 0)
        return f"{number_text(low)}..{number_text(high)}", True

    return band
