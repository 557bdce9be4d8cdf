"""JSON and JSON Lines: a row for each record, however deep the file keeps them."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

from lexdb.errors import InputError
from lexdb.formats.documents.columns import (
    PROSE_WORDS,
    SAMPLE_ROWS,
    Wanted,
    count_words,
    is_usual,
    mean_words,
)
from lexdb.formats.documents.records import Source, storable
from lexdb.formats.documents.tables import Record, Table
from lexdb.text.decode import decode

_DEEPEST = 50
_MOST_DAMAGED = 100  # each costs a pass over the text before it
_BETWEEN_ROWS = re.compile(r"[\s,\[\]\ufeff]*")
_REST_OF_LINE = re.compile(r"[^\n]*")

Place = tuple[str, ...]  # the keys of the lists that lead to a record


def _finite(number: str) -> float | None:
    return value if math.isfinite(value := float(number)) else None


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite, strict=False)


def tables(source: Source, wanted: Wanted) -> list[Table]:
    text = decode(source.content).replace("\r\n", "\n").replace("\r", "\n")
    columns: dict[tuple[Place, str], list[str]] = defaultdict(list)
    for value in islice(_values(text), SAMPLE_ROWS):
        for place, record, _ in islice(_nested(value), 25 * SAMPLE_ROWS) if isinstance(value, dict) else ():
            for name, cell in _flat(record).items():
                if isinstance(cell, str):
                    columns[place, name].append(cell)
    places, inner = _places_of_text(columns, wanted)

    def records() -> Iterator[Record | str]:
        for value in _values(text):
            if isinstance(value, str):
                yield value
                continue
            for place, record, around in _nested(value):
                if place in places:
                    own = _flat(record) if inner else record
                    if places != {()}:  # without the records inside it, and with what stands around it
                        own = {name: cell for name, cell in own.items() if not _list_of(name, cell)}
                        own |= {name: cell for name, cell in around.items() if name not in own}
                    yield own

    inherited = {name for _, name in columns} - {name for place, name in columns if place in places}
    return [Table(records, is_json=True, inherited=inherited)]


def parse_object(text: str) -> dict[str, Any] | None:
    """The one object that the text spells, in a form that any database takes."""
    try:
        value = _storable(_DECODER.decode(text), 0)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _places_of_text(columns: dict[tuple[Place, str], list[str]], wanted: Wanted) -> tuple[set[Place], bool]:
    """Where the records with text lie, and whether the text is in an object inside each."""

    def rank(column: tuple[Place, str]) -> tuple[bool, bool, int]:
        is_prose = mean_words(columns[column]) >= PROSE_WORDS
        is_likely = is_usual(column[1]) and (is_prose or not column[0][1:]) and words[column] > most / 5
        return wanted.names_text(column[1]), is_likely, words[column]

    if not columns:
        return {()}, False
    words = {column: sum(map(count_words, cells)) for column, cells in columns.items()}
    most = max(words.values())
    place, name = max(columns, key=rank)
    # Replies hold their text under the same name as the post does.
    alike = {at for (at, other), cells in columns.items() if other == name and mean_words(cells) >= 2}
    return {place} | alike, "." in name


def _nested(
    record: Record, place: Place = (), around: Record | None = None
) -> Iterator[tuple[Place, Record, Record]]:
    """The record and all records inside it, each with its place and the short values that stand around it."""
    if not place and (rows := _list_of("", record)):
        for row in rows:
            yield from _nested(row, ("",))
        return
    yield place, record, around or {}
    if not any(isinstance(value, list | dict) for value in record.values()):
        return
    flat = _flat(record)
    brief = {
        name: value
        for name, value in flat.items()
        if not isinstance(value, list | dict) and len(str(value)) <= 200 and not is_usual(name)
    }
    for name, value in flat.items():
        for row in _list_of(name, value):
            yield from _nested(row, (*place, name), {**(around or {}), **brief})


def _list_of(name: str, value: Any) -> list[Record]:
    """The records that a value spells: as a list, keyed by id, or by column as pandas and R write them."""
    if isinstance(value, list):
        items = (each for item in value for each in (item if isinstance(item, list) else [item]))
        leaf = name.rpartition(".")[2] or "text"
        return [
            {leaf: item} if isinstance(item, str) else item for item in items if isinstance(item, str | dict)
        ]
    if not isinstance(value, dict) or not value:
        return []
    parts = list(value.values())
    if isinstance(value.get("columns"), list) and isinstance(rows := value.get("data"), list):
        names = [str(column) for column in value["columns"]]
        if all(isinstance(row, list) for row in rows):
            return [dict(zip(names, row, strict=False)) for row in rows]
    if all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        if parts[1:] and not any(isinstance(cell, dict | list) for part in parts for cell in part):
            return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    elif all(isinstance(part, dict) and part.keys() & parts[0].keys() for part in parts):
        if all(map(str.isdigit, parts[0])):
            return [{column: value[column].get(index) for column in value} for index in parts[0]]
        if parts[1:]:
            return [{"key": key, **part} for key, part in value.items()]
    elif parts[1:] and all(isinstance(part, str) for part in parts) and all(map(str.isdigit, value)):
        return [{"key": key, "text": part} for key, part in value.items()]
    return []


def _flat(record: Record, prefix: str = "") -> dict[str, Any]:
    """With the fields of inner objects under names such as `user.name`."""
    flat: dict[str, Any] = {}
    for name, value in record.items():
        if isinstance(value, dict) and not _list_of(name, value):
            flat |= _flat(value, f"{prefix}{name}.")
        else:
            flat[prefix + name] = value
    return flat


def _values(text: str) -> Iterator[dict[str, Any] | str]:
    """Each object, or what is wrong with its line. An object may span lines."""
    position = counted = damaged = 0
    line = 1
    while (position := _skip(_BETWEEN_ROWS, text, position)) < len(text):
        line += text.count("\n", counted, position)
        counted = position
        try:
            value, position = _DECODER.raw_decode(text, position)
            row = _storable(
                {"text": value} if isinstance(value, str) and _stands_alone(text, position) else value, 0
            )
        except (ValueError, RecursionError):
            row, position = None, _skip(_REST_OF_LINE, text, position)
        if not isinstance(row, dict):
            row = f'Line {line} is damaged or not a JSON object. Write each row as {{"text": "..."}}.'
            if (damaged := damaged + 1) > _MOST_DAMAGED:
                raise InputError(f"Over {_MOST_DAMAGED} lines cannot be read. {row}")
        yield row


def _stands_alone(text: str, end: int) -> bool:
    """Whether the string that ends here is a row, and no key or value in what is left of a damaged object."""
    return not text.startswith((":", "}"), end)


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    assert found
    return found.end()


def _storable(value: Any, depth: int) -> Any:
    if depth > _DEEPEST:
        raise ValueError("nested too deeply")
    if isinstance(value, dict):
        return {storable(key): _storable(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list):
        return [_storable(inner, depth + 1) for inner in value]
    return storable(value) if isinstance(value, str) else value
