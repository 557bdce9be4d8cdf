"""Tables of any format: a document for each row, kept as a small file of that row alone."""

import csv
import io
import json
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from typing import Any

from lexdb.errors import InputError
from lexdb.formats.documents import limits
from lexdb.formats.documents.columns import (
    NO_ROWS,
    NO_TEXT,
    SAMPLE_ROWS,
    NoTextError,
    Wanted,
    find_column,
    is_missing,
    no_column,
    text_column,
)
from lexdb.formats.documents.headers import Row, find_header, width
from lexdb.formats.documents.html import without_markup
from lexdb.formats.documents.kinds import kind_of
from lexdb.formats.documents.records import Blank, Rejected, Source, part_name, suffix_of

KINDS = ("delimited", "json_lines", "spreadsheet")
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"

Record = Mapping[str, Any]

csv.field_size_limit(limits.MAX_FILE_BYTES)


@dataclass(frozen=True)
class Table:
    records: Callable[[], Iterator[Record | str]]  # each row, or what is wrong with it; read anew each time
    count: Callable[[], Iterator[object]] | None = None  # a cheaper way to go through the rows
    sheet: str | None = None  # in a workbook of several
    is_json: bool = False
    inherited: Container[str] = ()  # columns from around nested records, which never hold their text
    rows: Callable[[], Iterator[Row]] | None = None  # of a grid, with its title and header

    def sample(self) -> dict[str, list[str]]:
        """Each column with the text of its first cells."""
        columns: dict[str, list[str]] = {}
        fault = None
        for rows, record in enumerate(self.records(), 1):
            if isinstance(record, str):
                fault = fault or record
                continue
            for name, value in record.items():
                cells = columns.setdefault(name, [])
                is_filled = isinstance(value, str) and name not in self.inherited and not is_missing(value)
                if is_filled and len(cells) < SAMPLE_ROWS:
                    cells.append(value)
            # An open question may go unanswered for many rows.
            if rows >= 25 * SAMPLE_ROWS or (rows >= SAMPLE_ROWS and all(columns.values())):
                break
        if not columns:
            raise InputError(fault) if fault else NoTextError(NO_ROWS)
        return columns

    def size(self, most: int) -> int:
        """How many rows it has, or one over `most`. Raises if it is damaged."""
        return sum(1 for _ in islice((self.count or self.records)(), most + 1))


def open_tables(source: Source, wanted: Wanted) -> list[Table]:
    """The file's table, or one for each visible sheet that has rows."""
    kind = kind_of(source.name, source.content)
    if kind not in KINDS:
        raise InputError("The file is not a table. Save it as CSV, XLSX, ODS or JSON.")
    found: list[Table] = import_module(f"{__package__}.{kind}").tables(source, wanted)
    return found


def read_rows(name: str, content: bytes) -> Iterator[Record]:
    """The rows of a CSV, TSV or JSON file, or of a workbook's first sheet, each by its headings."""
    limits.check_size(len(content))
    for record in open_tables(Source(name, content), Wanted())[0].records():
        if isinstance(record, str):
            raise InputError(record)
        yield record


def grid(
    rows: Callable[[], Iterator[Row]], wanted: Wanted, *, separator: str = "", sheet: str | None = None
) -> Table:
    """A table from its rows of cells that are not empty. `separator` is that of a delimited file."""
    names, first, is_written = find_header(list(islice(rows(), SAMPLE_ROWS)), wanted)

    def records() -> Iterator[Record | str]:
        for line, cells in islice(rows(), first, None):
            values = [cell.strip() for cell in cells]
            if is_written and len(names) > 1 and values == names:  # exports were joined end to end
                continue
            record = dict.fromkeys(names, "") | dict(zip(names, values, strict=False))
            if width(values) <= len(names):
                yield record
            elif separator:
                remedy = f"Put quotes around a text that holds {separator!r}."
                yield f"Line {line} has more cells than the header. {remedy}"
            else:
                yield record | {
                    f"column {n}": cell for n, cell in enumerate(values, 1) if n > len(names) and cell
                }

    return Table(records, lambda: islice(rows(), first, None), sheet, rows=rows)


def documents(name: str, table: Table, column: str, name_column: str | None) -> Iterator[Source | Rejected]:
    for number, record in enumerate(table.records(), 1):
        own = part_name(name, f"{table.sheet}, row {number}" if table.sheet else f"row {number}")
        if isinstance(record, str):
            yield Rejected(own, record)
        elif not isinstance(text := record.get(column), str) or is_missing(text):
            yield Blank(own, NO_TEXT)
        else:
            metadata = {heading: value for heading, value in record.items() if heading != column}
            label = record.get(name_column) if name_column else None
            named = own if label is None or is_missing(str(label)) else str(label)
            yield Source(named, _row_file(name, record, table), metadata, column)


def chosen_columns(sample: Mapping[str, Sequence[str]], wanted: Wanted) -> tuple[str, str | None]:
    """The column of the text, and that of the names."""
    names = find_column(list(sample), wanted.name) if wanted.name else None
    if wanted.name and not names and not wanted.is_optional:
        raise InputError(no_column(wanted.name, list(sample)))
    return text_column(sample, wanted), names


def read(source: Source) -> str:
    """The text of one row's file."""
    if source.content.startswith(_BYTE_ORDER_MARK):
        text = source.content.decode("utf-8-sig")
        # No heading holds a tab.
        separator = "\t" if "\t" in text.partition("\n")[0] else ","
        record = dict(zip(*csv.reader(io.StringIO(text, newline=""), delimiter=separator), strict=True))
    else:
        record = json.loads(source.content)
    # The first release did not store the text column's name.
    column = source.text_column or next(name for name in record if name not in source.metadata)
    return without_markup(str(record[column]))


def row_file_name(name: str, content: bytes) -> str:
    """A row of a workbook is kept as CSV, and a name from a column has no suffix."""
    fitting = (".csv", ".tsv") if content.startswith(_BYTE_ORDER_MARK) else (".json", ".jsonl", ".ndjson")
    return name if suffix_of(name) in fitting else name + fitting[0]


def _row_file(name: str, record: Record, table: Table) -> bytes:
    if table.is_json:
        return f"{json.dumps(record, ensure_ascii=False)}\n".encode()
    content = io.StringIO()
    separator = "\t" if suffix_of(name) == ".tsv" and len(record) > 1 else ","
    csv.writer(content, delimiter=separator).writerows([record.keys(), record.values()])
    return content.getvalue().encode("utf-8-sig")
