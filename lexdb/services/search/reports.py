"""What the counting views of a search share: pages of rows, which download as a table or a chart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from lexdb.db.packed_words import Array
from lexdb.errors import InputError
from lexdb.formats.exports import records
from lexdb.services.paging import Page, page_of

MEDIA_TYPES = {"csv": "text/csv", "jsonl": "application/x-ndjson", "svg": "image/svg+xml"}


class _Row(Protocol):
    def as_json(self) -> dict[str, Any]: ...


R = TypeVar("R", bound=_Row)


class Download(NamedTuple):
    filename: str
    media_type: str
    pieces: Iterable[str]


@dataclass(frozen=True)
class Report(Page[R]):
    total: int  # rows, on all pages
    title: str

    columns: ClassVar[Sequence[str]] = ()  # that a table has even with no rows

    @property
    def summary(self) -> str:
        """The title, with the figures that no row has."""
        return self.title

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"rows": [row.as_json() for row in self.items]}

    def records(self) -> list[dict[str, Any]]:
        """The rows with a plain value in each cell."""
        return [row.as_json() for row in self.items]

    def chart(self) -> str:
        raise InputError("This table has no chart. Choose another format.")

    def written(self, format: str) -> Iterable[str]:
        if format == "svg":
            return [self.chart()]
        if format == "jsonl":
            return records.as_json_lines(row.as_json() for row in self.items)
        return (records.as_csv if format == "csv" else records.as_table)(self.records(), self.columns)


def download_of(name: str, format: str, pieces: Iterable[str]) -> Download:
    return Download(f"{name}.{format}", MEDIA_TYPES[format], pieces)


def paged(order: Array, cursor: int | None, limit: int | None) -> tuple[list[int], int | None]:
    """With no limit, every row."""
    if limit is None:
        return order.tolist(), None
    page = page_of(range(len(order)), cursor=cursor, limit=limit)
    return order[page.items].tolist(), page.next


def per_million(hits: float, words: float) -> float:
    return round(1e6 * hits / words, 3) if words else 0.0
