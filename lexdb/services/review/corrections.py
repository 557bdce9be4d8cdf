"""Correcting tags, and undoing that. A correction belongs to a span of the text, so it outlives any run."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from sqlalchemy import Connection, insert, select

from lexdb.db.packing import unpack_spans
from lexdb.db.portable import now, snapshot
from lexdb.db.tables.corrections import corrections
from lexdb.db.tables.documents import tags
from lexdb.errors import ConflictError, InputError, LimitError, NotFoundError
from lexdb.services.documents import correction_log as log
from lexdb.services.documents.checks import senses_of, tag_of_change
from lexdb.services.documents.collections import check_writable, lock_collection
from lexdb.services.documents.correction_log import Change
from lexdb.services.documents.counts import recounting
from lexdb.services.documents.labels import label_ids, label_key
from lexdb.services.documents.reader import read_sentence, unavailable
from lexdb.services.documents.stored import Document, read_document
from lexdb.services.lexicon.added_senses import removed_labels
from lexdb.services.lexicon.queries import find_sense
from lexdb.services.paging import PAGE_SIZE, Page, newest_first
from lexdb.services.resources.wordnets import get_lexicon, run_selector
from lexdb.services.workspace import Workspace
from lexdb.types import NO_SENSE, Passage, Sense, Span, Tag

MAX_PLACES = 1000
MAX_SPAN = 200


@dataclass(frozen=True)
class Place:
    document_id: int
    start: int
    end: int
    version: int | None = None  # the document's, as the editor saw it; None overwrites whatever is there
    parts: Sequence[Span] | None = None  # None keeps those of a split multiword with the same span


@dataclass(frozen=True)
class Correction:
    change: Change
    document: Document
    tag: Tag

    @property
    def sense(self) -> Sense | None:
        """None where no sense fits."""
        return None if self.tag.sense is NO_SENSE else self.tag.sense

    def as_json(self) -> dict[str, Any]:
        change = self.change
        return self.tag.as_json() | {
            "version": change.id,
            "undoes": change.undoes,
            "created_at": change.created_at,
        }


@dataclass(frozen=True)
class _Site:
    """A place, checked against its document."""

    document: Document
    sentence: Passage
    parts: tuple[Span, ...]
    text: str
    changes: Sequence[Change]  # all that the sentence has had


def correct(
    workspace: Workspace, places: Sequence[Place], sense_id: str | None, author: str | None
) -> list[Correction]:
    """Give all the places a sense, by key or id, or change none. With no sense, say that none fits."""
    documents = _writable_documents(workspace, places)
    wordnets = {each.id: run_selector(each.versions or {}) for each in documents}
    senses = {
        name: _sense(workspace, name, sense_id) for name in set(wordnets.values()) if sense_id is not None
    }

    def write(connection: Connection, site: _Site) -> Correction:
        sense = senses.get(wordnets[site.document.id])
        label = label_ids(connection, [sense])[label_key(sense)] if sense else None
        change = _append(connection, site, label, None, author)
        return next(_with_senses(connection, site.document, [change]))

    return _edit(workspace, documents, places, write)


def undo(workspace: Workspace, places: Sequence[Place], author: str | None) -> list[Correction]:
    """Bring back what each place had before its last correction: an earlier one, or the method's tag."""

    def write(connection: Connection, site: _Site) -> Correction:
        span = site.parts[0][0], site.parts[-1][1]
        last = next((each for each in log.standing(site.changes) if (each.start, each.end) == span), None)
        if last is None:
            raise NotFoundError(f"“{site.text}” in {site.document.name} has no correction to undo.")
        change = _append(connection, replace(site, parts=last.parts), last.label_id, last.id, author)
        _undo_removed_senses(connection, site, author)
        return next(_with_senses(connection, site.document, [change]))

    return _edit(workspace, _writable_documents(workspace, places), places, write)


def list_corrections(
    workspace: Workspace, document_id: int, *, cursor: int | None = None, limit: int = PAGE_SIZE
) -> tuple[Page[Correction], int]:
    """A document's corrections and undoings, newest first, and its version."""
    query = select(corrections).where(corrections.c.document_id == document_id)
    with snapshot(workspace.database) as connection:
        document = read_document(connection, document_id)
        page = newest_first(connection, query, corrections.c.id, log.as_change, cursor, limit)
        found = list(_with_senses(connection, document, page.items))
        return Page(found, page.next), log.document_version(connection, document_id)


def check_number(places: Sequence[Place]) -> None:
    if not places:
        raise InputError("Nothing is selected. Select at least one word or line.")
    if len(places) > MAX_PLACES:
        raise LimitError(f"At most {MAX_PLACES:,} tags can be corrected at once. Send them in several parts.")


def _writable_documents(workspace: Workspace, places: Sequence[Place]) -> list[Document]:
    check_number(places)
    with workspace.database.read() as connection:
        found = [read_document(connection, id_) for id_ in {place.document_id for place in places}]
    for document in found:
        check_writable(document)
        if document.run_id is None:
            raise unavailable(document, "tags")
    return found


def _sense(workspace: Workspace, wordnet: str, sense_id: str) -> Sense:
    lexicon = get_lexicon(workspace, wordnet)
    if sense := find_sense(lexicon, sense_id):
        return sense
    raise InputError(f"{lexicon.title} has no sense {sense_id!r}. Look the word up to see its senses' keys.")


def _edit(
    workspace: Workspace,
    documents: Sequence[Document],
    places: Sequence[Place],
    write: Callable[[Connection, _Site], Correction],
) -> list[Correction]:
    ids = [document.id for document in documents]
    # A tag that a place overlaps may begin before it, but not before its sentence.
    with workspace.database.read() as connection:
        by_id = dict(zip(ids, documents, strict=True))
        sentences = [read_sentence(connection, by_id[place.document_id], place.start) for place in places]
    near = tags.c.start.between(min(each.start for each in sentences), max(each.end for each in sentences))
    with workspace.database.write() as connection:
        # Jobs are made under this lock too, so each correction is wholly before or after a job's start.
        for collection_id in sorted({document.collection_id for document in documents}):
            lock_collection(connection, collection_id)
        with recounting(connection, ids, near):
            current = {id_: read_document(connection, id_) for id_ in ids}
            sites = [
                _site(connection, current[place.document_id], sentence, place)
                for place, sentence in zip(places, sentences, strict=True)
            ]
            _refuse_overlaps(sites)
            written = [write(connection, site) for site in sites]
            for id_, start, end in {(s.document.id, s.sentence.start, s.sentence.end) for s in sites}:
                log.lay_over(connection, id_, current[id_].run_id or 0, (start, end))
    return written


def _site(connection: Connection, document: Document, sentence: Passage, place: Place) -> _Site:
    if not place.start < place.end <= min(sentence.end, place.start + MAX_SPAN):
        raise InputError(f"A span must have 1 to {MAX_SPAN} characters, all in one sentence.")
    changes = log.changes_within(connection, document.id, (sentence.start, sentence.end))
    parts = _checked_parts(
        sentence, place, place.parts or _present_parts(connection, document, place, changes)
    )
    unseen = [each for each in changes if place.version is not None and each.id > place.version]
    if clash := next((each for each in reversed(unseen) if log.overlap(each.parts, parts)), None):
        raise ConflictError(
            f"{clash.author or 'Someone'} has changed “{clash.text}” in {document.name} since you saw it. "
            "Look at it again before you correct it."
        )
    return _Site(document, sentence, parts, sentence.slice(place.start, place.end), changes)


def _present_parts(
    connection: Connection, document: Document, place: Place, changes: Sequence[Change]
) -> Sequence[Span]:
    for change in log.standing(changes):
        if (change.start, change.end) == (place.start, place.end):
            return change.parts
    same = (tags.c.start == place.start) & (tags.c.length == place.end - place.start)
    packed = connection.scalar(select(tags.c.parts).where(tags.c.run_id == document.run_id, same))
    return unpack_spans(packed) if packed else [(place.start, place.end)]


def _checked_parts(sentence: Passage, place: Place, parts: Sequence[Span]) -> tuple[Span, ...]:
    """Parts with nothing but spaces between them are one."""
    offsets = [offset for part in parts for offset in part]
    if (offsets[0], offsets[-1]) != (place.start, place.end) or any(a > b for a, b in pairwise(offsets)):
        raise InputError("The parts must be in order, from the span's start to its end.")
    if any(not (text := sentence.slice(*part)) or text != text.strip() for part in parts):
        raise InputError("A span cannot begin or end with a space. Offsets count code points.")
    joined = [(parts[0][0], parts[0][1])]
    for start, end in parts[1:]:
        is_apart = sentence.slice(joined[-1][1], start).strip()
        joined.append((start if is_apart else joined.pop()[0], end))
    return tuple(joined)


def _refuse_overlaps(sites: Sequence[_Site]) -> None:
    parts = sorted((site.document.id, *part) for site in sites for part in site.parts)
    if any(a[0] == b[0] and b[1] < a[2] for a, b in pairwise(parts)):
        raise InputError("Two of the spans overlap. Give each once.")


def _undo_removed_senses(connection: Connection, site: _Site, author: str | None) -> None:
    """An undo must not bring back a correction whose added sense has been removed since."""
    while True:
        changes = log.changes_within(connection, site.document.id, (site.sentence.start, site.sentence.end))
        in_force = log.standing(changes)
        removed = removed_labels(connection, {each.label_id for each in in_force if each.label_id})
        if not removed:
            return
        for each in in_force:
            if each.label_id in removed:
                _append(
                    connection,
                    replace(site, parts=each.parts, text=each.text),
                    each.label_id,
                    each.id,
                    author,
                )


def _original_label(connection: Connection, site: _Site) -> int | None:
    """A run learns from corrections, so a span that has one keeps what the method said before it."""
    for change in log.standing(site.changes):
        if change.parts == site.parts:
            return change.original_label_id
    sentence = site.sentence.start, site.sentence.end
    return log.method_label(connection, site.document.run_id or 0, sentence, site.parts)


def _append(
    connection: Connection, site: _Site, label: int | None, undoes: int | None, author: str | None
) -> Change:
    statement = insert(corrections).values(
        document_id=site.document.id,
        start=site.parts[0][0],
        length=len(site.text),
        sentence=site.sentence.first_sentence,
        parts=log.packed_parts(site.parts),
        text=site.text,
        label_id=label,
        undoes=undoes,
        author=author,
        original_label_id=_original_label(connection, site),
        created_at=now(connection),
    )
    return log.as_change(connection.execute(statement.returning(corrections)).one())


def _with_senses(
    connection: Connection, document: Document, changes: Sequence[Change]
) -> Iterator[Correction]:
    senses = senses_of(connection, changes)
    return (Correction(change, document, tag_of_change(change, document, senses)) for change in changes)
