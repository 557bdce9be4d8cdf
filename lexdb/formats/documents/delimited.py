"""CSV and TSV, with whatever separator."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from lexdb.errors import InputError
from lexdb.formats.documents import limits
from lexdb.formats.documents.columns import SAMPLE_ROWS, Wanted, is_usual
from lexdb.formats.documents.headers import Row, find_header, width
from lexdb.formats.documents.records import Source
from lexdb.formats.documents.tables import Table, grid
from lexdb.text.decode import decode

_NO_SEPARATOR = "\0"  # which no decoded text holds: a table of one column
_SEPARATORS = (",", "\t", ";", "|", _NO_SEPARATOR)
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)  # Excel's
_LINE = re.compile(r"[^\n]+\n?|\n")


def tables(source: Source, wanted: Wanted) -> list[Table]:
    text, separator = _separated(decode(source.content), partial(_fit, wanted=wanted))
    dialect = _dialect(text, separator)
    return [grid(lambda: _rows(text, **dialect), wanted, separator=separator)]


def side_by_side(text: str) -> tuple[Iterator[Row], str]:
    """The rows and the separator of a table that is known to have several columns, but maybe no header."""
    text, separator = _separated(text, _evenness)
    return _rows(text, **_dialect(text, separator)), separator


def _separated(text: str, fit: Callable[[str, str], Any]) -> tuple[str, str]:
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    limits.check_cells(max(map(text.count, _SEPARATORS)))
    if declared := _SEPARATOR_LINE.match(text):
        return text[declared.end() - 1 :], declared[1]
    present = [each for each in _SEPARATORS if each in text or each == _NO_SEPARATOR]
    return text, max(present, key=lambda separator: fit(text, separator))


def _evenness(text: str, separator: str) -> tuple[float, bool]:
    """The share of rows that it cuts alike, and whether it is no punctuation. One column counts as a half."""
    if separator == _NO_SEPARATOR:
        return 0.49, True
    widths = Counter(len(row.cells) for row in islice(_rows(text, delimiter=separator), SAMPLE_ROWS))
    cut = [rows for size, rows in widths.items() if size > 1]
    if separator == "\t":  # which no sentence holds
        return 2 * sum(cut) / max(widths.total(), 1) if 2 * sum(cut) >= widths.total() else 0, True
    share, is_prose = max(cut, default=0) / max(widths.total(), 1), _is_punctuation(text, separator)
    return 0 if is_prose and share < 1 else share, not is_prose


def _rows(text: str, **dialect: Any) -> Iterator[Row]:
    """The rows that are not empty."""
    reader = csv.reader((line[0] for line in _LINE.finditer(text)), skipinitialspace=True, **dialect)
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"The table is damaged: the quotes in the row on line {line} do not pair up. "
            "Write a quote inside a quoted text twice."
        ) from error


def _fit(text: str, separator: str, wanted: Wanted) -> tuple[bool, bool, float, int]:
    """How well a separator reads the first rows. `csv.Sniffer` is misled by prose, and by a title."""
    sample = list(islice(_rows(text, delimiter=separator), SAMPLE_ROWS))
    names, first, is_written = find_header(sample, wanted)
    body = [row.cells for row in sample[first:]]
    even = sum(width(cells) <= len(names) <= len(cells) for cells in body) / len(body) if body else 1
    # Commas in a list of sentences may line up by chance, but a space follows each, and they make no header.
    is_list = separator in ",;" and not _has_header(names, is_written) and _is_punctuation(text, separator)
    is_table = len(names) > 1 and even >= 0.5 and not is_list
    is_named_table = any(wanted.names_text(name) or is_usual(name) for name in names)
    return is_named_table, is_table, even, len(names) if is_table else separator == _NO_SEPARATOR


def _has_header(names: list[str], is_written: bool) -> bool:
    return is_written and not any(name.endswith((".", "!")) for name in names)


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
