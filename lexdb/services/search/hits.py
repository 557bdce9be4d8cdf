"""Concordance lines: tags with the text around them."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

from lexdb.db.tables.documents import passages
from lexdb.services.documents.labels import read_labels
from lexdb.services.documents.tag_rows import tag_of_row
from lexdb.services.resources.wordnet_reader import AnyRow
from lexdb.services.search.scope import among
from lexdb.types import Sense, Span, Tag

CONTEXT = 100  # characters on each side, at most

_BROKEN_START = re.compile(r"\A\S{0,30}\s")
_BROKEN_END = re.compile(r"\s\S{0,30}\Z")
_TEXTS = select(passages.c.start, passages.c.text).where(
    passages.c.document_id == bindparam("document"), passages.c.start.in_(bindparam("starts", expanding=True))
)


class DocumentHits(NamedTuple):
    """How often a search hits one document."""

    id: int
    name: str
    collection: str
    read_only: bool
    run_id: int
    method: str
    tags: int
    hits: int
    unrated: int  # further tags that a filter on confidence left out, because they have none

    @property
    def per_thousand(self) -> float:
        return round(1000 * self.hits / max(self.tags, self.hits), 2)


@dataclass(frozen=True, slots=True, kw_only=True)
class Hit(Tag):
    """`left`, `text` and `right` together are a slice of the document."""

    document_id: int
    collection: str
    read_only: bool
    left: str
    right: str

    def as_json(self) -> dict[str, Any]:
        tag = Tag.as_json(self)
        del tag["alternatives"]
        line = {"left": self.left, "text": self.text, "right": self.right}
        return line | {"collection": self.collection, "document_id": self.document_id} | tag


def read_hits(
    connection: Connection,
    rows: Sequence[AnyRow],
    of_run: Mapping[int, DocumentHits],
    senses: dict[int, Sense],
) -> Iterator[Hit]:
    """Lines for rows of `TAG_COLUMNS` that come run by run. `senses` gathers labels as they are read."""
    senses |= read_labels(connection, {row.label_id for row in rows}.difference(senses))
    starts = passage_starts(connection, [of_run[run].id for run in {row.run_id for row in rows}])
    for run, group in groupby(rows, lambda row: row.run_id):
        document, its_rows = of_run[run], list(group)
        spans = [(row.start, row.start + row.length) for row in its_rows]
        lines = read_lines(connection, document.id, starts[document.id], spans)
        for row, (left, text, right) in zip(its_rows, lines, strict=True):
            yield tag_of_row(
                Hit,
                row,
                senses,
                document.name,
                document.method,
                text,
                document_id=document.id,
                collection=document.collection,
                read_only=document.read_only,
                left=left,
                right=right,
            )


def passage_starts(connection: Connection, document_ids: Sequence[int]) -> dict[int, list[int]]:
    place = passages.c["document_id", "start"]
    query = select(*place).where(among(passages.c.document_id, document_ids)).order_by(*place)
    starts = defaultdict(list)
    for document_id, start in connection.execute(query).all():
        starts[document_id].append(start)
    return starts


def read_lines(
    connection: Connection, document_id: int, starts: Sequence[int], spans: Sequence[Span]
) -> Iterator[tuple[str, str, str]]:
    """Each span's left context, text and right context, which may reach into the next passage."""
    windows = [(max(start - CONTEXT, 0), end + CONTEXT) for start, end in spans]
    needed = [starts[bisect_right(starts, low) - 1 : bisect_left(starts, high)] for low, high in windows]
    which = {"document": document_id, "starts": list({start for some in needed for start in some})}
    texts = dict(connection.execute(_TEXTS, which).all())
    for (start, end), (low, high), some in zip(spans, windows, needed, strict=True):
        window = "".join([texts[first][max(low - first, 0) : high - first] for first in some])
        left, text, right = window[: start - low], window[start - low : end - low], window[end - low :]
        yield (
            _BROKEN_START.sub("", left) if low else left,
            text,
            _BROKEN_END.sub("", right) if len(right) == CONTEXT else right,
        )
