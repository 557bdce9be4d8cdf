"""Parts of collections, by their metadata: a field's values, and the documents that a filter keeps."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sqlalchemy import ColumnElement, Connection, and_, exists, func, null, or_, select

from lexdb.db.packed_words import Array
from lexdb.db.tables.documents import documents
from lexdb.db.tables.metadata import metadata_values
from lexdb.errors import InputError
from lexdb.formats.field_values import date_text, field_key, read_value, value_key
from lexdb.services.documents.metadata import Field, read_field
from lexdb.services.search.numbers import Condition, among, as_array, listed, read_arrays

_row = metadata_values.c
_WHOLE_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_DASHED = re.compile(r"([0-9]+) ?[-–—] ?([0-9]+)")
_DECADE = re.compile(r"([0-9]{3})0['’]?s")
_COMPARISON = re.compile(r"([^<>=]+?) *([<>])=? *([0-9][^=]*)")


@dataclass(frozen=True)
class Value:
    """One value of a field, however its documents spell it."""

    shown: str
    measure: float | None  # the number, or the date as YYYYMMDD
    document_ids: Array


def split_filter(written: str) -> tuple[str, str]:
    field, equals, value = written.partition("=")
    if compared := _COMPARISON.fullmatch(written):
        name, sign, end = compared.groups()
        example = f"{name}={end}.." if sign == ">" else f"{name}=..{end}"
        raise InputError(
            f"Write that filter as a range, which includes its ends: {example[:100]}", "metadata"
        )
    if not equals:
        raise InputError(
            f"Write the metadata filter {written[:60]!r} as FIELD=VALUE, such as year=1961.", "metadata"
        )
    return field_key(field), value.strip()


def filtered(connection: Connection, collection_ids: Sequence[int], filters: Sequence[str]) -> Array:
    """The ids of the documents that meet the filters. Several values of one field are alternatives."""
    wanted = defaultdict(list)
    for name, value in map(split_filter, filters):
        wanted[name].append(value)
    kept = [_having(connection, collection_ids, name, values) for name, values in wanted.items()]
    return kept[0][np.logical_and.reduce([np.isin(kept[0], others) for others in kept])]


def unmet(connection: Connection, collection_ids: Sequence[int], filters: Sequence[str]) -> list[str]:
    """The filters for a value that no document has, which is often a slip."""
    return [
        written
        for written, (name, value) in zip(filters, map(split_filter, filters), strict=True)
        if value
        and ".." not in value
        and not _is_spelt(connection, collection_ids, name, value)
        and not len(_having(connection, collection_ids, name, [value]))
    ]


def read_values(connection: Connection, collection_ids: Sequence[int], field: Field) -> list[Value]:
    """Numbers and dates in their order, and then text. Documents with no value are in none."""
    measure: ColumnElement[Any] = null()
    if field.kind != "text":
        measure = field.number if field.kind == "number" else field.date
    spellings = select(
        _row.value, func.min(_row.shown), func.min(measure) if field.kind != "text" else measure
    )
    query = spellings.add_columns(listed(_row.document_id)).where(
        *_of(collection_ids, field.name), _row.value != ""
    )
    found: dict[tuple[bool, Any], tuple[str, float | None, list[str]]] = {}
    for key, shown, number, ids in connection.execute(query.group_by(_row.collection_id, _row.value)):
        if number is not None:
            shown = number_text(number) if field.kind == "number" else date_text(number)
        found.setdefault((number is None, key if number is None else number), (shown, number, []))[2].append(
            ids
        )
    return [
        Value(shown, number, as_array(",".join(ids))) for _, (shown, number, ids) in sorted(found.items())
    ]


def number_text(number: float) -> str:
    return f"{number:.15g}"


def filter_for(field: Field, first: Value, last: Value | None = None) -> str:
    """The filter that keeps just one value, or all from one to another."""
    ends = dict.fromkeys(_exactly(field, each) for each in (first, last or first))
    return f"{field.name}={'..'.join(ends)}"


def _exactly(field: Field, value: Value) -> str:
    if value.measure is None:
        return value.shown
    if field.kind == "date":
        return f"{value.shown}-00-00"[:10]
    text = repr(value.measure).removesuffix(".0")
    return f"{text}0" if read_value(text).comma_number not in (None, value.measure) else text


def _of(collection_ids: Sequence[int], name: str) -> tuple[Condition, ...]:
    return among(_row.collection_id, collection_ids), _row.field == name


def _is_spelt(connection: Connection, collection_ids: Sequence[int], name: str, value: str) -> bool:
    return bool(
        connection.scalar(select(exists().where(*_of(collection_ids, name), _row.value == value_key(value))))
    )


def _having(connection: Connection, collection_ids: Sequence[int], name: str, values: Sequence[str]) -> Array:
    def read(*which: Condition) -> Array:
        return read_arrays(connection, [_row.document_id], *_of(collection_ids, name), *which)[0]

    # Words are found whatever the field's kind, which takes a scan of all its values to tell.
    are_words = all(value and not any(map(str.isdigit, value)) for value in values)
    if are_words and len(found := read(_row.value.in_([*map(value_key, values)]))):
        return found
    field = read_field(connection, collection_ids, name)
    if field.kind != "text":
        values = [
            as_range
            if (as_range := _as_range(value)) and not _is_spelt(connection, collection_ids, name, value)
            else value
            for value in values
        ]
    found = read(or_(*(_condition(field, value) for value in values)))
    if "" not in values:
        return found
    [everyone] = read_arrays(connection, [documents.c.id], among(documents.c.collection_id, collection_ids))
    return np.union1d(found, np.setdiff1d(everyone, read(_row.value != "")))


def _as_range(value: str) -> str | None:
    """For 1900-1950 and 1960s."""
    if decade := _DECADE.fullmatch(value):
        return f"{decade[1]}0..{decade[1]}9"
    ends = _DASHED.fullmatch(value) if len(value) < 40 else None
    if ends and int(ends[1]) < int(ends[2]) and not any(read_value(value)):
        return f"{ends[1]}..{ends[2]}"
    return None


def _condition(field: Field, value: str) -> Condition:
    """A number or a date is compared as one, and all else as text."""
    as_text = _row.value == value_key(value)
    low, dots, high = map(str.strip, value.partition(".."))
    if not dots:
        is_plain = field.kind == "text" or (field.kind == "date" and field.question) or not value
        between = None if is_plain else _between(field, value, value)
        return as_text if between is None else between
    between = _between(field, low, high) if low or high else None
    if between is not None:
        return or_(between, as_text)
    if field.kind != "text" and any(map(str.isdigit, value)):
        example = "1900..1950" if field.kind == "number" else "1961-01-20..1975"
        raise InputError(f"{value[:60]!r} is no range of {field.kind}s. Write it as {example}.", "metadata")
    return as_text


def _between(field: Field, low: str, high: str) -> Condition | None:
    """None unless each end is empty or can be read. An empty end is open."""
    numbers = [_number(field, end) for end in (low, high)]
    dates = [_date(low, False), _date(high, True)]
    for ends in (dates,) if field.kind == "date" else (numbers,) if low == high else (numbers, dates):
        if [end is None for end in ends] == [not low, not high]:
            column: ColumnElement[Any] = field.number if ends is numbers else field.date
            first, last = ends
            if first is not None and last is not None and first > last:
                raise InputError(
                    f"The range {low}..{high} runs backwards. Put the lower end first.", "metadata"
                )
            return and_(
                *([] if first is None else [column >= first]), *([] if last is None else [column <= last])
            )
    return None


def _number(field: Field, text: str) -> float | None:
    readings = read_value(text)[:2][:: -1 if field.decimal_commas else 1]
    return next((number for number in readings if number is not None), None)


def _date(text: str, is_last: bool) -> float | None:
    """A year or a month that ends a range takes in all its days."""
    found = {date for date in read_value(text)[2:] if date}
    if len(found) != 1:
        return None
    [date] = found
    if is_last and not _WHOLE_DATE.fullmatch(text):
        return date + (9999 if date % 10_000 == 0 else 99 if date % 100 == 0 else 0)
    return date
