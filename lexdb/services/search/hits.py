"""Concordance lines: hits with the text around them."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

from lexdb.db.packing import BASES
from lexdb.db.tables.documents import collections, documents, passages, runs
from lexdb.services.documents.checks import checked_tags
from lexdb.services.documents.labels import read_labels
from lexdb.services.documents.tag_rows import tag_of_row
from lexdb.services.resources.collection_names import IS_CORPUS
from lexdb.services.search.numbers import among
from lexdb.types import NO_SENSE, Sense, Span, Tag

CONTEXT = 100  # characters on each side, at most

_BROKEN_START = re.compile(r"\A\S{0,30}\s")
_BROKEN_END = re.compile(r"\s\S{0,30}\Z")
_TEXTS = select(passages.c.start, passages.c.text).where(
    passages.c.document_id == bindparam("document"), passages.c.start.in_(bindparam("starts", expanding=True))
)
_UNTAGGED: dict[str, Any] = {"basis": None}
_LABEL, _BASIS = 4, 5  # among `TAG_COLUMNS`


class Source(NamedTuple):
    """A document that has hits."""

    id: int
    name: str
    collection: str
    read_only: bool
    run_id: int
    method: str
    tags: int
    metadata: Mapping[str, Any]


@dataclass(frozen=True, slots=True, kw_only=True)
class Hit(Tag):
    """`left`, `text` and `right` together are a slice of the document."""

    collection: str
    read_only: bool
    left: str
    right: str

    @property
    def is_tag(self) -> bool:
        """A phrase or an untagged word is none, and has no sense or basis."""
        return self.sense is not NO_SENSE

    def as_json(self) -> dict[str, Any]:
        tag = Tag.as_json(self)
        del tag["alternatives"]
        line = {"left": self.left, "text": self.text, "right": self.right}
        return line | {"collection": self.collection, "document_id": self.document_id} | tag


def read_sources(connection: Connection, document_ids: Collection[int]) -> dict[int, Source]:
    query = (
        select(documents.c.id, documents.c.name, collections.c.name, IS_CORPUS)
        .add_columns(*runs.c["id", "method", "tags"], documents.c.metadata)
        .select_from(documents.join(collections).join(runs, runs.c.id == documents.c.run_id))
        .where(among(documents.c.id, document_ids))
    )
    return {row[0]: Source(*row) for row in connection.execute(query)}


def untagged_row(source: Source, start: int, end: int, sentence: int) -> tuple[Any, ...]:
    return source.run_id, start, end - start, sentence, 0, 0, None, None


def read_hits(
    connection: Connection, rows: Sequence[Sequence[Any]], sources: Iterable[Source], senses: dict[int, Sense]
) -> list[Hit]:
    """Lines for rows of `TAG_COLUMNS`, in their order. `senses` gathers labels as they are read."""
    senses |= {0: NO_SENSE} | read_labels(connection, {row[_LABEL] for row in rows}.difference(senses))
    of_run = {source.run_id: source for source in sources}
    corrected = {of_run[row[0]].id for row in rows if BASES[row[_BASIS]] == "corrected"}
    said = checked_tags(connection, corrected) if corrected else {}
    checks = {(id_, tag.start): tag.check for id_, its in said.items() for tag in its}
    spans = defaultdict(list)
    for run, start, length, *_ in rows:
        spans[of_run[run].id].append((start, start + length))
    starts = passage_starts(connection, list(spans))
    # Documents of one passage, such as the rows of a table, are read together.
    short = among(passages.c.document_id, [id_ for id_ in spans if len(starts[id_]) == 1])
    whole = connection.execute(select(*passages.c["document_id", "start", "text"]).where(short))
    lines = {id_: _lines([start], spans[id_], {start: text}) for id_, start, text in whole}
    for id_ in spans.keys() - lines.keys():
        lines[id_] = read_lines(connection, id_, starts[id_], spans[id_])
    hits = []
    for row in rows:
        source = of_run[row[0]]
        left, text, right = next(lines[source.id])
        more = {
            "document_id": source.id,
            "metadata": source.metadata,
            "check": checks.get((source.id, row[1])) if row[_LABEL] else None,
            "collection": source.collection,
            "read_only": source.read_only,
        }
        hit = tag_of_row(Hit, row, senses, source.name, source.method, text, left=left, right=right, **more)
        hits.append(hit if hit.is_tag else replace(hit, **_UNTAGGED))
    return hits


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
    needed = {start for span in spans for start in _window(starts, span)[2]}
    texts = connection.execute(_TEXTS, {"document": document_id, "starts": list(needed)})
    return _lines(starts, spans, dict(texts.all()))


def _window(starts: Sequence[int], span: Span) -> tuple[int, int, Sequence[int]]:
    """Where a line begins and ends, and the starts of the passages that it touches."""
    low, high = max(span[0] - CONTEXT, 0), span[1] + CONTEXT
    return low, high, starts[bisect_right(starts, low) - 1 : bisect_left(starts, high)]


def _lines(
    starts: Sequence[int], spans: Sequence[Span], texts: Mapping[int, str]
) -> Iterator[tuple[str, str, str]]:
    for start, end in spans:
        low, high, some = _window(starts, (start, end))
        window = "".join([texts[first][max(low - first, 0) : high - first] for first in some])
        left, text, right = window[: start - low], window[start - low : end - low], window[end - low :]
        yield (
            _BROKEN_START.sub("", left) if low else left,
            text,
            _BROKEN_END.sub("", right) if len(right) == CONTEXT else right,
        )
