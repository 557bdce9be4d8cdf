"""Metadata that comes with an upload: for all its files, and from a sheet with a row for each file."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lexdb.errors import InputError
from lexdb.formats.documents.columns import key
from lexdb.formats.documents.json_lines import parse_object
from lexdb.formats.documents.limits import MAX_FILE_BYTES
from lexdb.formats.documents.records import Upload
from lexdb.formats.documents.tables import Record, read_rows
from lexdb.formats.field_values import field_key
from lexdb.services.documents.metadata import checked_metadata, merged
from lexdb.services.ingest.identity import Candidate

_SUFFIX = re.compile(r"\.[a-zA-Z][a-zA-Z0-9]{1,5}$")
_FILE_HEADING = re.compile(r"file.?(?:name|path|id)?|path|doc(?:ument)?(?:.?(?:name|id))?")
_NAMES_SHOWN = 5


def parse_metadata(text: str) -> dict[str, Any]:
    """From a JSON object, or from lines such as `year: 1933`."""
    if text.lstrip().startswith(("{", "[")):
        if (parsed := parse_object(text)) is None:
            raise InputError('The metadata is not a JSON object. Write it as {"year": 1933}.', "metadata")
        return parsed
    found = {}
    for line in filter(str.strip, text.splitlines()):
        if not (pair := re.fullmatch(r"\s*([^:=\s\0][^:=\0]*)[:=]([^\0]*)", line)):
            raise InputError(
                f"The metadata {line[:60]!r} names no field. Write it as, say, year: 1933.", "metadata"
            )
        found[pair[1].strip()] = pair[2].strip()
    return found


class GivenMetadata:
    def __init__(self, common: Mapping[str, Any] | None, sheet: Upload | None) -> None:
        self._common = checked_metadata(common or {})
        self._sheet = sheet.name if sheet else None
        self._rows = _read_sheet(sheet) if sheet else {}
        self._used: set[str] = set()
        self._unlisted: dict[str, None] = {}
        self.redescribed = 0

    def is_sheet(self, name: str) -> bool:
        """The sheet often lies in the folder that it describes."""
        return (
            self._sheet is not None
            and _spelling(name).rpartition("/")[2] == _spelling(self._sheet).rpartition("/")[2]
        )

    def laid_over(self, metadata: Mapping[str, Any], candidate: Candidate) -> dict[str, Any]:
        """What is given counts for more than `metadata`, but never takes the place of a row's own cells."""
        source, given = candidate.source, self._common
        if self._sheet:
            names = (name for each in (source.name, candidate.file) for name in _shorter_names(each))
            if listed := next((name for name in names if name in self._rows), None):
                self._used.add(listed)
                given = merged(given, self._rows[listed][1])
            else:
                self._unlisted[candidate.file] = None
        if not given:
            return dict(metadata)
        own = set(map(field_key, (source.text_column, *source.metadata))) if source.text_column else set()
        return merged(metadata, {name: value for name, value in given.items() if field_key(name) not in own})

    def notes(self) -> Iterator[str]:
        if self._unlisted:
            yield f"{self._sheet} has no row for {_some(list(self._unlisted))}."
        if unused := [name for spelling, (name, _) in self._rows.items() if spelling not in self._used]:
            yield f"{self._sheet} names files that gave no document in this upload: {_some(unused)}."
        if self.redescribed:
            yield f"The metadata of {self.redescribed:,} of the collection's documents was updated."


def _read_sheet(sheet: Upload) -> dict[str, tuple[str, dict[str, Any]]]:
    """Each row's file name and other cells, by the name's plainest spelling."""
    try:
        rows = list(read_rows(sheet.name, sheet.read(MAX_FILE_BYTES + 1)))
        column = _file_column(rows)
        found: dict[str, tuple[str, dict[str, Any]]] = {}
        for row in rows:
            name = str(row.get(column) or "").strip()
            cells = {
                heading: cell for heading, cell in row.items() if heading != column and cell not in ("", None)
            }
            if name and found.setdefault(_spelling(name), (name, own := checked_metadata(cells)))[1] != own:
                raise InputError(f"Two rows are for {name}, and they differ. Keep one.")
    except InputError as error:
        raise InputError(f"The metadata sheet {sheet.name} cannot be used. {error}", "sheet") from error
    return found


def _file_column(rows: Sequence[Record]) -> str:
    if not rows or len(rows[0]) < 2:
        raise InputError("It needs a column of file names, and one for each field.")
    if "column 2" in rows[0] and "column 1" in rows[0]:
        raise InputError("It needs a first row that names its columns.")

    def likeness(heading: str) -> tuple[bool, bool, bool]:
        names = sum(
            bool(_SUFFIX.search(cell)) and not re.search("://|@|^www", cell)
            for row in rows
            if isinstance(cell := row.get(heading), str)
        )
        return (
            bool(_FILE_HEADING.fullmatch(key(heading))),
            names > len(rows) / 2,
            key(heading) in ("name", "id"),
        )

    return max(rows[0], key=likeness)


def _shorter_names(name: str) -> Iterator[str]:
    """As a sheet may give it: with fewer folders before it, and then without its suffix."""
    parts = _spelling(name).split("/")
    paths = ["/".join(parts[first:]) for first in range(len(parts))]
    yield from paths
    yield from (_SUFFIX.sub("", path) for path in paths)


def _spelling(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().replace("\\", "/").removeprefix("./")


def _some(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
