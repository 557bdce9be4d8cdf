"""CSV for spreadsheets: one row a tag."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from lexdb.types import TAG_FIELDS, Tag

COLUMNS = tuple(field.name for field in TAG_FIELDS)
_CELLS = [(field.name, field.cell) for field in TAG_FIELDS if field.cell]

# Where lists are separated by semicolons, Excel also starts a cell after one, or after a line break.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[ "]*[=+\-@＝＋－＠])|^(?=[\t\r])""")


def write(tags: Iterable[Tag], columns: Sequence[str] = COLUMNS) -> Iterator[str]:
    # Without the byte order mark, Excel reads the file in a legacy code page.
    yield "\ufeff" + ",".join(columns) + "\r\n"
    line = io.StringIO()
    writer = csv.writer(line)
    for tag in tags:
        record = tag.as_json() | {name: cell(tag) for name, cell in _CELLS}
        writer.writerow([_inert(record[column]) for column in columns])
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def _inert(value: object) -> object:
    return _FORMULA_START.sub("'", value) if isinstance(value, str) else value
