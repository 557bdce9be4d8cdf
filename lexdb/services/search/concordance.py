"""The concordance: a page of lines, all of them as a file, or the documents that have most."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import regex
from sqlalchemy import Connection

from lexdb.db.bulk import batched
from lexdb.db.portable import MAX_INTEGER, snapshot
from lexdb.errors import InputError, LimitError
from lexdb.formats.exports import csv, jsonl
from lexdb.services.documents.export import FORMATS, Export
from lexdb.services.paging import PAGE_SIZE, Page, page_of
from lexdb.services.search.finder import Finder
from lexdb.services.search.hits import DocumentHits, Hit, passage_starts, read_lines
from lexdb.services.search.meanings import Meaning, find_meanings
from lexdb.services.search.query import Query
from lexdb.services.search.scope import Scope, find_scope
from lexdb.services.workspace import Workspace

SORTS = {"position": "Place in the text", "left": "Left context", "word": "Word", "right": "Right context"}
RANKINGS = ("hits", "rate")
DOWNLOAD_FORMATS = ("csv", "jsonl")
MAX_SORTED = 20_000

_BATCH = 1000
_CURSOR = re.compile(r"([0-9]{1,10})-([0-9]{1,10})-([0-9]{1,10})")
_WORD = regex.compile(r"[\p{L}\p{N}\p{M}]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_CSV_COLUMNS = ("collection", "document", "left", "text", "right")

_SortKey = tuple[str, int, int]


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


@dataclass(frozen=True)
class Ranking(Page[DocumentHits]):
    total: int


def search(
    workspace: Workspace,
    query: Query,
    *,
    sort: str = "position",
    cursor: str | None = None,
    limit: int = PAGE_SIZE,
) -> Concordance:
    """A cursor names a place in the text, so that no line is skipped when earlier ones are corrected."""
    scope, meanings = _prepare(workspace, query)
    place = _place(cursor) if cursor else None
    with snapshot(workspace.database) as connection:
        finder = Finder(connection, scope, meanings)
        _check_sort(finder, sort)
        if sort == "position":
            found = finder.hits(limit + 1, place[:2]) if place else finder.hits(limit + 1)
        else:
            last = _key_at(connection, sort, *place) if place else None
            found = (hit for key, hit in _sorted(finder, sort) if last is None or key > last)
        hits = list(islice(found, limit + 1))
    end = hits[limit - 1] if len(hits) > limit else None
    return Concordance(
        title=meanings[0].title if query.sense_key else " · ".join(meaning.title for meaning in meanings),
        gloss=next((meaning.gloss for meaning in meanings if meaning.gloss), None),
        lemma=meanings[0].lemma,
        total=finder.total,
        documents=len(finder.documents),
        unrated=finder.unrated,
        hits=hits[:limit],
        next=f"{end.document_id}-{end.start}-{end.end}" if end else None,
    )


def all_hits(workspace: Workspace, query: Query, sort: str = "position") -> Iterator[Hit]:
    """Streamed, as they were at one moment. A query that cannot be answered fails at the call."""
    scope, meanings = _prepare(workspace, query)
    if sort != "position":
        with snapshot(workspace.database) as connection:
            finder = Finder(connection, scope, meanings)
            _check_sort(finder, sort)
            return (hit for _, hit in _sorted(finder, sort))

    def stream() -> Iterator[Hit]:
        with snapshot(workspace.database) as connection:
            yield from Finder(connection, scope, meanings).hits(_BATCH)

    return stream()


def download(workspace: Workspace, query: Query, format: str, sort: str = "position") -> Export:
    pieces = map("".join, batched(write_hits(all_hits(workspace, query, sort), format), 200))
    return Export(f"concordance.{FORMATS[format].extension}", FORMATS[format].media_type, pieces)


def write_hits(hits: Iterator[Hit], format: str) -> Iterator[str]:
    if format == "jsonl":
        return jsonl.write(hits)
    rest = (name for name in csv.COLUMNS if name not in (*_CSV_COLUMNS, "alternatives"))
    return csv.write(hits, (*_CSV_COLUMNS, *rest))


def rank_documents(
    workspace: Workspace,
    query: Query,
    *,
    order: str = "hits",
    cursor: int | None = None,
    limit: int = PAGE_SIZE,
) -> Ranking:
    """The documents with most hits, or with most for their size."""
    orders: dict[str, Callable[[DocumentHits], tuple[float, float]]] = {
        "hits": lambda document: (document.hits, document.per_thousand),
        "rate": lambda document: (document.per_thousand, document.hits),
    }
    if order not in orders:
        raise InputError(f"Documents cannot be ranked by {order[:60]!r}. Choose from {', '.join(RANKINGS)}.")
    scope, meanings = _prepare(workspace, query)
    with snapshot(workspace.database) as connection:
        found = Finder(connection, scope, meanings).documents
    page = page_of(sorted(found, key=orders[order], reverse=True), cursor=cursor, limit=limit)
    return Ranking(page.items, page.next, len(found))


def _prepare(workspace: Workspace, query: Query) -> tuple[Scope, list[Meaning]]:
    if not query.names_meaning:
        raise InputError("Say what to find: a word, lemma, sense key, synset, supersense or Roget head.")
    scope = find_scope(workspace, query)
    return scope, find_meanings(workspace, scope.lexicon, query)


def _check_sort(finder: Finder, sort: str) -> None:
    if sort not in SORTS:
        raise InputError(f"Lines cannot be sorted by {sort[:60]!r}. Choose from {', '.join(SORTS)}.")
    if sort != "position" and finder.total > MAX_SORTED:
        raise LimitError(
            f"At most {MAX_SORTED:,} lines can be sorted, and there are {finder.total:,}. "
            "Narrow the search, or download them unsorted."
        )


def _sorted(finder: Finder, sort: str) -> list[tuple[_SortKey, Hit]]:
    keyed = (
        ((_words(sort, hit.left, hit.text, hit.right), hit.document_id, hit.start), hit)
        for hit in finder.hits(_BATCH)
    )
    return sorted(keyed, key=lambda pair: pair[0])


def _words(sort: str, left: str, text: str, right: str) -> str:
    """The words that order a line, nearest first, without case, accents or punctuation."""
    side = {"left": left, "word": text + right, "right": right}[sort].casefold()
    words = _WORD.findall(side if side.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", side)))
    return " ".join(reversed(words) if sort == "left" else words)


def _place(cursor: str) -> tuple[int, int, int]:
    if match := _CURSOR.fullmatch(cursor):
        document_id, start, end = map(int, match.groups())
        if document_id <= MAX_INTEGER and start < end <= min(start + 10_000, MAX_INTEGER):
            return document_id, start, end
    raise InputError("The cursor is not one that a search gave. Start from the first page.")


def _key_at(connection: Connection, sort: str, document_id: int, start: int, end: int) -> _SortKey:
    if not (starts := passage_starts(connection, [document_id]).get(document_id)):
        raise InputError("The document at which the last page ended is gone. Start from the first page.")
    [line] = read_lines(connection, document_id, starts, [(start, end)])
    return _words(sort, *line), document_id, start
