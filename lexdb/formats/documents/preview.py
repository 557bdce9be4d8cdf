"""The first rows of tables, for choosing their columns before an upload."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from lexdb.errors import InputError
from lexdb.formats.documents import limits
from lexdb.formats.documents.columns import PROSE_WORDS, Wanted, is_usual, mean_words, text_column
from lexdb.formats.documents.records import Source, Upload
from lexdb.formats.documents.tables import Record, open_tables

_ROWS_SHOWN = 3
_COLUMNS_SHOWN = 300


@dataclass(frozen=True)
class Preview:
    file: str
    sheet: str | None
    columns: Sequence[str] = ()
    rows: Sequence[Record] = ()
    text: str | None = None  # the obvious column for the text
    fault: str | None = None


def previews(upload: Upload) -> Iterator[Preview]:
    source = Source(upload.name, upload.read(limits.MAX_FILE_BYTES + 1))
    try:
        limits.check_size(len(source.content))
        tables = open_tables(source, Wanted())
    except InputError as error:
        yield Preview(source.name, None, fault=str(error))
        return
    for table in tables:
        try:
            sample = table.sample()
        except InputError as error:
            yield Preview(source.name, table.sheet, fault=str(error))
            continue
        obvious = None
        with suppress(InputError):
            obvious = text_column(sample, Wanted())
        if obvious and table.sheet and mean_words(sample[obvious]) < PROSE_WORDS and not is_usual(obvious):
            obvious = None  # a sheet of codes or totals
        wordiest = set(sorted(sample, key=lambda name: -mean_words(sample[name]))[:_COLUMNS_SHOWN])
        rows = [row for row in islice(table.records(), _ROWS_SHOWN) if not isinstance(row, str)]
        yield Preview(source.name, table.sheet, [name for name in sample if name in wordiest], rows, obvious)
