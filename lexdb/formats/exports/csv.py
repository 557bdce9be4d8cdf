"""CSV for spreadsheets: one row a tag."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from types import SimpleNamespace

from lexdb.types import TAG_FIELDS, Tag

COLUMNS = tuple(field.name for field in TAG_FIELDS if field.name not in ("metadata", "reason"))
_READERS = {field.name: field.cell or field.read for field in TAG_FIELDS}

# Where lists are separated by semicolons, Excel also starts a cell after one, or after a line break.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[ "]*[=+\-@＝＋－＠])|^(?=[\t\r])""")


def write(tags: Iterable[Tag], columns: Sequence[str] = COLUMNS, fields: Sequence[str] = ()) -> Iterator[str]:
    """A column that is no field of a tag names an attribute. `fields` are those of the metadata."""
    line = csv.writer(SimpleNamespace(write=str)).writerow
    readers = [_READERS.get(name) or attrgetter(name) for name in columns]
    # Without the byte order mark, Excel reads the file in a legacy code page.
    yield "\ufeff" + line(map(_inert, _headings(columns, fields)))
    metadata, about = None, [""] * len(fields)
    for tag in tags:
        if tag.metadata is not metadata:
            metadata = tag.metadata
            about = [cell((metadata or {}).get(name)) for name in fields]
        yield line([_inert(value) if type(value := read(tag)) is str else value for read in readers] + about)


def _headings(columns: Sequence[str], fields: Sequence[str]) -> list[str]:
    """A field that has a column's name, such as `author`, becomes `metadata.author`."""
    headings = list(columns)
    for name in fields:
        heading = name
        while heading in headings or (heading != name and heading in fields):
            heading = f"metadata.{heading}"
        headings.append(heading)
    return headings


def cell(value: object) -> str:
    if value is None or isinstance(value, str):
        return _inert(value or "")
    text = json.dumps(value, ensure_ascii=False)
    return text if isinstance(value, int | float) else _inert(text)


@lru_cache(maxsize=50_000)  # most cells repeat
def _inert(text: str) -> str:
    return _FORMULA_START.sub("'", text)
