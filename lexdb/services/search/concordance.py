"""The concordance: a page of lines, all of them as a file, or the documents that have most."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import select

from lexdb.db.bulk import batched
from lexdb.db.portable import MAX_INTEGER
from lexdb.db.tables.documents import documents, runs
from lexdb.errors import InputError
from lexdb.formats.exports import csv, jsonl
from lexdb.services.paging import PAGE_SIZE
from lexdb.services.search.finder import TagFinder
from lexdb.services.search.hits import Hit, read_sources
from lexdb.services.search.matches import Search, answered, opened, require_meaning
from lexdb.services.search.numbers import among, read_arrays
from lexdb.services.search.query import Condition, Query
from lexdb.services.search.reports import Download, Report, download_of, paged
from lexdb.services.search.word_finder import WordFinder
from lexdb.services.workspace import Workspace

SORTS = {"position": "Place in the text", "left": "Left context", "word": "Word", "right": "Right context"}
DOWNLOAD_FORMATS = ("csv", "jsonl")
LINE_OPTIONS = {
    "sort": Condition(str, "By position if left out", choices=tuple(SORTS)),
    "sample": Condition(int, "Only so many lines, drawn at random", "N", limits=(1, MAX_INTEGER)),
    "seed": Condition(int, "Another number draws another sample", "N", limits=(0, MAX_INTEGER)),
}
RANKING_OPTIONS = {"order": Condition(str, "By hits if left out", choices=("hits", "rate"))}

_BATCH = 1000
_CURSOR = re.compile(r"([0-9]{1,10})-([0-9]{1,10})-([0-9]{1,10})")
_CSV_COLUMNS = ("collection", "document", "left", "text", "right")


@dataclass(frozen=True)
class Concordance:
    title: str
    gloss: str | None
    lemma: str | None  # if a sense was asked for
    total: int
    documents: int
    unrated: int  # further tags that a filter on confidence left out, because they have none
    hits: list[Hit]
    next: str | None
    unsampled: int  # the hits that a sample was drawn from; without one, `total`


class DocumentHits(NamedTuple):
    id: int
    name: str
    collection: str
    hits: int
    per_thousand: float  # of its tags
    metadata: Any

    def as_json(self) -> dict[str, Any]:
        return self._asdict()


@dataclass(frozen=True)
class Ranking(Report[DocumentHits]):
    columns = DocumentHits._fields[:-1]

    def records(self) -> list[dict[str, Any]]:
        own = [{name: getattr(row, name) for name in self.columns} for row in self.items]
        return [
            record
            | {f"metadata.{name}" if name in record else name: value for name, value in row.metadata.items()}
            for record, row in zip(own, self.items, strict=True)
        ]


def search(
    workspace: Workspace, query: Query, *, cursor: str | None = None, limit: int = PAGE_SIZE, **options: Any
) -> Concordance:
    """Takes `LINE_OPTIONS`. A cursor names a place in the text, so correcting lines skips no later one."""
    place = _place(cursor) if cursor else None

    def answer(search: Search) -> Concordance:
        finder = _finder(search, **options)
        hits = list(islice(finder.hits(limit + 1, place), limit + 1))
        end = hits[limit - 1] if len(hits) > limit else None
        return Concordance(
            title=search.title,
            gloss=next((meaning.gloss for meaning in search.meanings if meaning.gloss), None),
            lemma=next((meaning.lemma for meaning in search.meanings), None),
            total=finder.total,
            documents=len(finder.document_ids),
            unrated=finder.unrated,
            hits=hits[:limit],
            next=f"{end.document_id}-{end.start}-{end.end}" if end else None,
            unsampled=finder.unsampled,
        )

    return answered(workspace, query, answer)


def all_hits(workspace: Workspace, query: Query, sort: str = "position", **options: Any) -> Iterator[Hit]:
    """Streamed, as they were at one moment. A query that cannot be answered fails at the call."""
    return _begun(workspace, query, False, sort=sort, **options)[1]


def download(
    workspace: Workspace,
    query: Query,
    format: str,
    sort: str = "position",
    limit: int | None = None,
    **options: Any,
) -> Download:
    fields, hits = _begun(workspace, query, format == "csv", sort=sort, **options)
    rest = (name for name in csv.COLUMNS if name not in (*_CSV_COLUMNS, "alternatives"))
    hits = islice(hits, limit)
    lines = jsonl.write(hits) if format == "jsonl" else csv.write(hits, (*_CSV_COLUMNS, *rest), fields)
    return download_of("concordance", format, map("".join, batched(lines, 200)))


def rank_documents(
    workspace: Workspace,
    query: Query,
    *,
    order: str = "hits",
    cursor: int | None = None,
    limit: int | None = PAGE_SIZE,
) -> Ranking:
    """The documents with most hits, or with most for their size."""
    RANKING_OPTIONS["order"].check("order", order)

    def answer(search: Search) -> Ranking:
        finder = _finder(search)
        ids, hits = finder.document_ids, finder.counts
        which = among(documents.c.collection_id, search.scope.collection_ids), runs.c.id == documents.c.run_id
        everyone, tags = read_arrays(search.connection, [documents.c.id, runs.c.tags], *which)
        rates = (1000 * hits / np.maximum(tags[everyone.searchsorted(ids)], hits)).round(2)
        ranked, following = paged(
            np.lexsort((-rates, -hits) if order == "hits" else (-hits, -rates)), cursor, limit
        )
        sources = read_sources(search.connection, ids[ranked])
        rows = [
            DocumentHits(
                source.id, source.name, source.collection, int(hits[i]), float(rates[i]), source.metadata
            )
            for i, source in ((i, sources[ids[i]]) for i in ranked)
        ]
        return Ranking(rows, following, len(ids), search.title)

    return answered(workspace, query, answer)


def _finder(
    search: Search, sort: str = "position", sample: int | None = None, seed: int | None = None
) -> TagFinder | WordFinder:
    require_meaning(search.query)
    LINE_OPTIONS["sort"].check("sort", sort)
    if seed is not None and not sample:
        raise InputError("A seed draws a sample. Give the sample's size too.", "sample")
    if search.query.needs_words or sort != "position" or sample:
        return WordFinder(search, sort, sample, seed or 0)
    return TagFinder(search)


def _begun(
    workspace: Workspace, query: Query, with_fields: bool, **options: Any
) -> tuple[Sequence[str], Iterator[Hit]]:
    """The names in the hits' metadata, and the hits."""
    fields: dict[str, None] = {}

    def stream() -> Iterator[Hit]:
        with opened(workspace, query, lambda search: (search, _finder(search, **options))) as (
            search,
            finder,
        ):
            for ids in batched(finder.document_ids if with_fields else (), _BATCH):
                described = (
                    select(documents.c.metadata).where(among(documents.c.id, ids)).order_by(documents.c.id)
                )
                fields.update(dict.fromkeys(chain.from_iterable(search.connection.scalars(described))))
            yield from finder.hits(_BATCH)

    hits = stream()
    first = list(islice(hits, 1))
    return list(fields), chain(first, hits)


def _place(cursor: str) -> tuple[int, int, int]:
    if match := _CURSOR.fullmatch(cursor):
        document_id, start, end = map(int, match.groups())
        if document_id <= MAX_INTEGER and start < end <= MAX_INTEGER:
            return document_id, start, end
    raise InputError("The cursor is not one that a search gave. Start from the first page.")
