"""CSV for spreadsheets: one row a tag."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from lexdb.types import Tag

COLUMNS = (
    "document",
    "sentence",
    "start",
    "end",
    "text",
    "lemma",
    "pos",
    "parts",
    "sense_key",
    "synset",
    "name",
    "ili",
    "gloss",
    "supersense",
    "confidence",
    "method",
    "basis",
    "alternatives",
)

# Where lists are separated by semicolons, Excel also starts a cell after one, or after a line break.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[ "]*[=+\-@＝＋－＠])|^(?=[\t\r])""")


def write(tags: Iterable[Tag], columns: Sequence[str] = COLUMNS) -> Iterator[str]:
    # Without the byte order mark, Excel reads the file in a legacy code page.
    yield "\ufeff" + ",".join(columns) + "\r\n"
    line = io.StringIO()
    writer = csv.writer(line)
    for tag in tags:
        record = tag.as_json()
        record["parts"] = " ".join(f"[{start},{end}]" for start, end in tag.parts or ())
        record["alternatives"] = " ".join(f"{other.sense.id}={other.score}" for other in tag.alternatives)
        writer.writerow([_inert(record[column]) for column in columns])
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def _inert(value: object) -> object:
    return _FORMULA_START.sub("'", value) if isinstance(value, str) else value
