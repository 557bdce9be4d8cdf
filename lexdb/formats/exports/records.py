"""Rows of figures as CSV, JSON Lines or aligned columns."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import chain
from types import SimpleNamespace
from typing import Any

from rich.cells import cell_len, set_cell_size

from lexdb.formats.exports.csv import cell
from lexdb.formats.exports.jsonl import ESCAPES
from lexdb.formats.exports.table import printable

Record = Mapping[str, Any]

_WIDEST = 50


def as_csv(records: Sequence[Record], columns: Sequence[str]) -> Iterator[str]:
    """`columns` come first, and then any others that the records have."""
    line, names = csv.writer(SimpleNamespace(write=str)).writerow, _names(records, columns)
    yield "\ufeff" + line(map(cell, names))
    for record in records:
        yield line([cell(record.get(name)) for name in names])


def as_json_lines(records: Iterable[Record]) -> Iterator[str]:
    return (json.dumps(record, ensure_ascii=False).translate(ESCAPES) + "\n" for record in records)


def as_table(records: Sequence[Record], columns: Sequence[str]) -> Iterator[str]:
    names = _names(records, columns)
    for twin in [name for name in ("title", "key") if name in names and names[0] != name]:
        if all(str(record[twin]).replace(" ", "_") == str(record[names[0]]) for record in records):
            names.remove(twin)
    decimals = {name: max((_decimals(each.get(name)) for each in records), default=0) for name in names}
    rows = [
        [printable(name) for name in names],
        *([_shown(each.get(name), decimals[name]) for name in names] for each in records),
    ]
    widths = [min(max(map(cell_len, column)), _WIDEST) for column in zip(*rows, strict=True)]
    is_number = [all(isinstance(each.get(name), int | float | None) for each in records) for name in names]
    for row in rows:
        cells = zip(row, widths, is_number, strict=True)
        yield (
            "  ".join(text.rjust(n) if right else set_cell_size(text, n) for text, n, right in cells).rstrip()
            + "\n"
        )


def _names(records: Sequence[Record], columns: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(chain(columns, *records)))


def _decimals(value: object) -> int:
    return len(format(Decimal(str(value)), "f").partition(".")[2]) if isinstance(value, float) else 0


def _shown(value: object, decimals: int) -> str:
    """A column's decimal points line up."""
    if isinstance(value, float):
        return f"{value:.{decimals}f}"
    return "" if value is None else printable(str(value))
