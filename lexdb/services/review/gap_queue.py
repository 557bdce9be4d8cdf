"""The review queue's words with no sense, grouped by lemma."""

from collections import Counter
from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from lexdb.db.packing import REASONS
from lexdb.db.portable import equals, snapshot
from lexdb.db.tables.corrections import corrections
from lexdb.db.tables.documents import documents, runs
from lexdb.db.tables.gaps import gaps
from lexdb.lang.en.morphology import uninflect
from lexdb.services.documents.collections import check_writable, get_collection
from lexdb.services.documents.correction_log import overlap, read_changes, standing
from lexdb.services.documents.gaps import MAX_WORD
from lexdb.services.documents.ignored_words import ignored_in
from lexdb.services.documents.reader import read_sentence
from lexdb.services.documents.stored import Document, read_document
from lexdb.services.paging import PAGE_SIZE, Page, page_of
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.review.corrections import Place
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Pos, Reason

LINES_SHOWN = 3
_CONTEXT = 120  # characters on each side, in a sentence that is longer

_CURRENT = gaps.join(documents, documents.c.run_id == gaps.c.run_id)


class GapWord(NamedTuple):
    lemma: str
    pos: Pos
    reason: Reason


@dataclass(frozen=True)
class GapLine:
    document: Document
    start: int
    end: int
    left: str
    text: str
    right: str


@dataclass(frozen=True)
class GapGroup:
    word: GapWord
    count: int
    lines: Sequence[GapLine]


class Backlog(NamedTuple):
    """Documents that were tagged before some moment, and how the last of them was."""

    documents: int
    method: str
    options: Mapping[str, Any]


class _Tally(NamedTuple):
    counts: Counter[GapWord]
    stems: dict[GapWord, GapWord]  # for a word that is counted under another


class Scope:
    """A collection, or one document of it."""

    def __init__(self, workspace: Workspace, collection: str, document_id: int | None = None) -> None:
        self.workspace = workspace
        self.collection = get_collection(workspace, collection)
        check_writable(self.collection)
        self.document_id = document_id
        self.documents: ColumnElement[bool] = documents.c.collection_id == self.collection.id
        if document_id is not None:
            self.documents &= equals(documents.c.id, document_id)


class OpenGaps:
    """The gaps of a scope that no correction covers. Give it a snapshot."""

    def __init__(self, connection: Connection, scope: Scope) -> None:
        self._connection = connection
        self._scope = scope
        # A current run's gaps never change, so they are counted again only when the runs are others.
        run = documents.c.run_id
        state = select(func.count(run), func.sum(run), func.max(run)).where(scope.documents)
        self._tally = scope.workspace.keep(
            ("gaps", scope.collection.id, scope.document_id is None),
            tuple(connection.execute(state).one()),
            self._count,
        )
        self._covered = self._find_covered()

    def counts(self) -> Counter[GapWord]:
        counts = self._tally.counts.copy()
        counts.subtract(self._tally.stems.get(word, word) for word in self._covered.values())
        return counts

    def places(self, word: GapWord, most: int | None = None) -> list[Place]:
        with closing(self._places(word)) as found:
            return list(islice(found, most))

    def _places(self, word: GapWord) -> Generator[Place, None, None]:
        forms = sorted(form.lemma for form, stem in self._tally.stems.items() if stem == word)
        for form in (word.lemma, *forms):
            query = select(documents.c.id, gaps.c.start, gaps.c.length).select_from(_CURRENT)
            query = query.where(self._scope.documents, gaps.c.lemma == form, gaps.c.pos == word.pos)
            query = query.where(gaps.c.reason == REASONS.index(word.reason))
            query = query.order_by(gaps.c.run_id, gaps.c.start).execution_options(yield_per=100)
            with self._connection.execute(query) as rows:
                for document_id, start, length in rows:
                    if (document_id, start) not in self._covered:
                        yield Place(document_id, start, start + length)

    def _count(self) -> _Tally:
        """An unknown word has no lemma to go by, so it joins any other that it is a form of."""
        columns = gaps.c["lemma", "pos", "reason"]
        query = select(*columns, func.count()).select_from(_CURRENT).where(self._scope.documents)
        rows: Sequence[Any] = self._connection.execute(query.group_by(*columns)).all()
        english = get_lexicon(self._scope.workspace) if self._scope.collection.language == ENGLISH else None
        tally = _Tally(Counter(), {})
        for lemma, pos, reason, count in sorted(rows, key=lambda row: len(row[0])):
            word = GapWord(lemma, pos, REASONS[reason])
            if english and word.reason == "unknown":
                stems = (word._replace(lemma=stem) for stem in uninflect(lemma, pos, english))
                if stem := next((stem for stem in stems if stem in tally.counts), None):
                    tally.stems[word] = stem
                    word = stem
            tally.counts[word] = tally.counts.get(word, 0) + count
        return tally

    def _find_covered(self) -> dict[tuple[int, int], GapWord]:
        theirs = corrections.c.document_id.in_(select(documents.c.id).where(self._scope.documents))
        in_force = {change.id: change for change in standing(read_changes(self._connection, theirs))}
        near = gaps.c.start.between(
            corrections.c.start - MAX_WORD, corrections.c.start + corrections.c.length
        )
        query = (
            select(corrections.c.id, *gaps.c["start", "length", "lemma", "pos", "reason"])
            .join_from(corrections, documents)
            .join(gaps, (gaps.c.run_id == documents.c.run_id) & near)
            .where(theirs)
        )
        return {
            (change.document_id, start): GapWord(lemma, pos, REASONS[reason])
            for id_, start, length, lemma, pos, reason in (
                self._connection.execute(query) if in_force else ()
            )
            if (change := in_force.get(id_)) and overlap([(start, start + length)], change.parts)
        }


def gap_queue(
    scope: Scope, reasons: Collection[Reason] = REASONS, *, cursor: int | None = None, limit: int = PAGE_SIZE
) -> Page[GapGroup]:
    """The commonest first, and names after all the others. Ignored words are left out."""
    ignored = ignored_in(scope.workspace, scope.collection.name)
    with snapshot(scope.workspace.database) as connection:
        found = OpenGaps(connection, scope)
        ranked = sorted(
            (word.reason == "name", -count, word)
            for word, count in found.counts().items()
            if count and word.reason in reasons and not ignored.has(word.lemma, word.reason == "name")
        )
        page = page_of(ranked, cursor=cursor, limit=limit)
        groups = [
            GapGroup(word, -count, list(lines_of(connection, found.places(word, LINES_SHOWN))))
            for _, count, word in page.items
        ]
    return Page(groups, page.next)


def lines_of(connection: Connection, places: Sequence[Place]) -> Iterator[GapLine]:
    known = {id_: read_document(connection, id_) for id_ in {place.document_id for place in places}}
    for place in places:
        document, start, end = known[place.document_id], place.start, place.end
        sentence = read_sentence(connection, document, start)
        left, right = sentence.slice(sentence.start, start), sentence.slice(end, sentence.end)
        if len(left) > _CONTEXT:
            left = "… " + left[-_CONTEXT:].split(" ", 1)[-1]
        if len(right) > _CONTEXT:
            right = right[:_CONTEXT].rsplit(" ", 1)[0] + " …"
        yield GapLine(document, start, end, left, sentence.slice(start, end), right)


def tagged_before(scope: Scope, moment: float) -> Backlog | None:
    """Documents that are waiting to be tagged again do not count."""
    query = select(runs.c.method, runs.c.options).join(documents, documents.c.run_id == runs.c.id)
    query = query.where(scope.documents, documents.c.state == "tagged", runs.c.created_at < moment)
    with snapshot(scope.workspace.database) as connection:
        count = connection.scalar(query.with_only_columns(func.count(runs.c.id)))
        last = connection.execute(query.order_by(runs.c.id.desc()).limit(1)).first()
    return Backlog(count or 0, *last) if last else None
