"""CSV and TSV: a document for each row, kept as a table of that row and the header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from lexdb.errors import InputError, LimitError
from lexdb.formats.documents import limits
from lexdb.formats.documents.columns import NO_ROWS, NO_TEXT, is_named, text_column
from lexdb.formats.documents.kinds import suffix_of
from lexdb.formats.documents.records import Rejected, Source, part_name
from lexdb.text.decode import decode

_NO_SEPARATOR = "\0"  # which no decoded text holds: a table of one column
_SEPARATORS = (",", "\t", ";", "|", _NO_SEPARATOR)
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)  # Excel's
_LINE = re.compile(r"[^\n]+\n?|\n")
_NUMBER = re.compile(r"[-+]?\d[\d.,/:-]*")
_SAMPLE_ROWS = 200
_TITLE_ROWS = 10

csv.field_size_limit(limits.MAX_FILE_BYTES)


class Row(NamedTuple):
    line: int  # where it starts
    cells: list[str]


def split(source: Source, wanted: str | None) -> Iterator[Source | Rejected]:
    text = re.sub(r"\r\n?", "\n", decode(source.content))
    if max(map(text.count, _SEPARATORS)) > limits.MAX_CELLS:
        raise LimitError(f"The table has over {limits.MAX_CELLS:,} cells. Split it into smaller ones.")
    if declared := _SEPARATOR_LINE.match(text):
        text, separator = text[declared.end() - 1 :], declared[1]
    else:
        separator = max(_SEPARATORS, key=lambda separator: _fit(text, separator, wanted))
    dialect = _dialect(text, separator)
    sample = [row.cells for row in islice(_rows(text, **dialect), _SAMPLE_ROWS)]
    first, header = _header(sample, wanted)
    if not sample[first:]:
        raise InputError(NO_ROWS)
    columns = {name: [cells[i] for cells in sample[first:] if cells[i:]] for i, name in enumerate(header)}
    column = text_column(columns, wanted)
    for number, (line, cells) in enumerate(islice(_rows(text, **dialect), first, None), 1):
        name = part_name(source.name, f"row {number}")
        record = dict.fromkeys(header, "") | dict(zip(header, map(str.strip, cells), strict=False))
        if _width(cells) > len(header):
            reason = f"Line {line} has more cells than the header. Put quotes around a text that holds"
            yield Rejected(name, f"{reason} {separator!r}.")
        elif not record[column]:
            yield Rejected(name, NO_TEXT)
        else:
            content = io.StringIO()
            csv.writer(content, delimiter=_own_separator(name)).writerows([header, record.values()])
            del record[column]
            yield Source(name, content.getvalue().encode("utf-8-sig"), record)


def read(source: Source) -> str:
    lines = io.StringIO(source.content.decode("utf-8-sig"), newline="")
    [record] = csv.DictReader(lines, delimiter=_own_separator(source.name))
    return next(text for name, text in record.items() if name not in source.metadata)


def _own_separator(name: str) -> str:
    return "\t" if suffix_of(name) == ".tsv" else ","


def _rows(text: str, **dialect: Any) -> Iterator[Row]:
    """The rows that are not empty."""
    reader = csv.reader((line[0] for line in _LINE.finditer(text)), skipinitialspace=True, **dialect)
    line = 1
    try:
        for cells in reader:
            if _width(cells):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"The table is damaged: the quotes in the row on line {line} do not pair up. "
            "Write a quote inside a quoted text twice."
        ) from error


def _fit(text: str, separator: str, wanted: str | None) -> tuple[bool, bool, float, int]:
    """How well a separator reads the first rows. `csv.Sniffer` is misled by prose, and by a title."""
    sample = [row.cells for row in islice(_rows(text, delimiter=separator), _SAMPLE_ROWS)]
    first, header = _header(sample, wanted)
    body = sample[first:]
    even = sum(_width(cells) <= len(header) <= len(cells) for cells in body) / max(len(body), 1)
    # Commas in a list of sentences may line up by chance, but a space follows each, and they make no header.
    is_list = separator in ",;" and header[:1] == ["column 1"] and _is_punctuation(text, separator)
    is_table = len(header) > 1 and even >= 0.5 and not is_list
    is_named_table = any(is_named(name, wanted) for name in header)
    return is_named_table, is_table, even, len(header) if is_table else separator == _NO_SEPARATOR


def _is_punctuation(text: str, separator: str) -> bool:
    return text.count(separator + " ") == text.count(separator)


def _dialect(text: str, separator: str) -> dict[str, Any]:
    quoted = {"delimiter": separator, "strict": True}
    if separator not in ("\t", _NO_SEPARATOR):
        return quoted
    # Spreadsheets quote such a table, but scripts mostly leave its quotes as part of the text.
    bare = {"delimiter": separator, "quoting": csv.QUOTE_NONE}
    try:
        rows = sum(1 for _ in _rows(text, **quoted))
    except InputError:
        return bare
    widths = Counter(len(row.cells) for row in _rows(text, **bare))
    return bare if separator == "\t" and len(widths) == 1 and widths.total() > rows else quoted


def _header(sample: Sequence[Sequence[str]], wanted: str | None) -> tuple[int, list[str]]:
    """The index of the first row of data, and a distinct name for each column."""
    if not sample:
        return 0, []
    top = range(min(len(sample), _TITLE_ROWS))
    usual = Counter(map(_width, sample[1:] or sample)).most_common(1)[0][0]
    # A title is narrower than the table.
    index = next((i for i in top if _width(sample[i]) >= usual and _filled(sample[i]) > usual / 2), 0)
    # But a title may have a separator in it, and so may rows of text, so a known heading counts for more.
    named = [i for i in top if any(is_named(cell, wanted or "text") for cell in sample[i])] or [
        i for i in top if any(is_named(cell, None) for cell in sample[i]) and not _is_data(sample, i)
    ]
    if named:
        index = index if index in named else named[0]
    elif _is_data(sample, index):
        return index, _distinct([""] * usual)
    return index + 1, _distinct(sample[index][: _width(sample[index])])


def _is_data(sample: Sequence[Sequence[str]], index: int) -> bool:
    """Whether a row cannot be a header: it holds a sentence, or a number beside one, or a recurring value."""
    cells = [cell.strip() for cell in sample[index]]
    below = sample[index + 1 :]
    phrases = [cell for cell in cells if len(cell.split()) > 2]
    return any(phrase.rstrip("\"'”’").endswith((".", "!")) for phrase in phrases) or (
        bool(phrases)
        and any(
            _NUMBER.fullmatch(cell) or any(cell and row[column : column + 1] == [cell] for row in below)
            for column, cell in enumerate(cells)
        )
    )


def _distinct(headings: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        name = " ".join(heading.split()) or f"column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)


def _width(cells: Sequence[str]) -> int:
    """How many cells there are up to the last that is filled."""
    return next((index + 1 for index in reversed(range(len(cells))) if cells[index].strip()), 0)


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
