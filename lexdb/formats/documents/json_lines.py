"""JSON Lines, or one JSON array: a document for each object, kept as a line of its own."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from lexdb.errors import InputError
from lexdb.formats.documents.columns import NO_ROWS, NO_TEXT, text_column
from lexdb.formats.documents.records import Rejected, Source, part_name, storable
from lexdb.text.decode import decode

_SAMPLE_ROWS = 200
_DEEPEST = 50
_MOST_DAMAGED = 100  # each costs a pass over the text before it
_BETWEEN_ROWS = re.compile(r"[\s,\[\]\ufeff]*")
_REST_OF_LINE = re.compile(r"[^\n]*")


def _finite(number: str) -> float | None:
    return value if math.isfinite(value := float(number)) else None


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite, strict=False)


def split(source: Source, wanted: str | None) -> Iterator[Source | Rejected]:
    rows = _rows(re.sub(r"\r\n?", "\n", decode(source.content)))
    sample = list(islice(rows, _SAMPLE_ROWS))
    columns: dict[str, list[str]] = defaultdict(list)
    for row in sample:
        for key, value in row.items() if isinstance(row, dict) else ():
            columns[key].append(value if isinstance(value, str) else "")
    if not columns:
        raise InputError(next((row for row in sample if isinstance(row, str)), NO_ROWS))
    column = text_column(columns, wanted)
    for number, row in enumerate(chain(sample, rows), 1):
        name = part_name(source.name, f"row {number}")
        if isinstance(row, str):
            yield Rejected(name, row)
        elif not isinstance(row.get(column), str) or not row[column].strip():
            yield Rejected(name, NO_TEXT)
        else:
            metadata = {key: value for key, value in row.items() if key != column}
            yield Source(name, f"{json.dumps(row, ensure_ascii=False)}\n".encode(), metadata)


def read(source: Source) -> str:
    return next(str(text) for key, text in json.loads(source.content).items() if key not in source.metadata)


def _rows(text: str) -> Iterator[dict[str, Any] | str]:
    """Each object, or what is wrong with its line. An object may span lines."""
    position = counted = damaged = 0
    line = 1
    while (position := _skip(_BETWEEN_ROWS, text, position)) < len(text):
        line += text.count("\n", counted, position)
        counted = position
        try:
            value, position = _DECODER.raw_decode(text, position)
            row = _storable(value, 0)
        except (ValueError, RecursionError):
            row, position = None, _skip(_REST_OF_LINE, text, position)
        if not isinstance(row, dict):
            row = f'Line {line} is damaged or not a JSON object. Write each row as {{"text": "..."}}.'
            if (damaged := damaged + 1) > _MOST_DAMAGED:
                raise InputError(f"Over {_MOST_DAMAGED} lines cannot be read. {row}")
        yield row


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
