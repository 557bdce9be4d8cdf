"""Tags in their sentences, for going through them: the review queue, and lines chosen in a concordance."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, case, func, select

from lexdb.db.packing import BASES
from lexdb.db.portable import MAX_INTEGER, equals, snapshot
from lexdb.db.tables.documents import documents, tags
from lexdb.errors import ConflictError, InputError
from lexdb.services.documents.collections import check_writable, get_collection
from lexdb.services.documents.correction_log import CORRECTED, document_version
from lexdb.services.documents.reader import read_sentence, read_tags
from lexdb.services.documents.stored import Document, read_document
from lexdb.services.paging import PAGE_SIZE, Page
from lexdb.services.review.corrections import Place, check_number
from lexdb.services.workspace import Workspace
from lexdb.types import Passage, Sense, Tag

_CONTEXT = 300  # characters on each side, in a sentence that is longer

# Where a method gives no confidence, its back-offs come first and its only senses last.
_CERTAINTY = func.coalesce(
    tags.c.confidence,
    case({BASES.index("fallback"): 0, BASES.index("evidence"): 500}, value=tags.c.basis, else_=1000),
)


@dataclass(frozen=True)
class Line:
    document: Document
    version: int
    tag: Tag
    context: Passage

    @property
    def left(self) -> str:
        return self.context.slice(max(self.context.start, self.tag.start - _CONTEXT), self.tag.start)

    @property
    def right(self) -> str:
        return self.context.slice(self.tag.end, self.tag.end + _CONTEXT)

    def as_json(self) -> dict[str, Any]:
        extra = {"document_id": self.document.id, "version": self.version}
        return self.tag.as_json() | extra | {"left": self.left, "right": self.right}


def review_queue(
    workspace: Workspace,
    collection: str,
    *,
    document_id: int | None = None,
    cursor: int | None = None,
    limit: int = PAGE_SIZE,
) -> Page[Line]:
    """Uncorrected tags, least certain first. The cursor counts those passed over: corrected ones leave."""
    found, skipped = get_collection(workspace, collection), cursor or 0
    check_writable(found)
    if not 0 <= skipped <= MAX_INTEGER:
        raise InputError("The cursor is not one that the queue gave. Start from its beginning.")
    query = (
        select(documents.c.id, tags.c.start, tags.c.start + tags.c.length)
        .join_from(documents, tags, tags.c.run_id == documents.c.run_id)
        .where(documents.c.collection_id == found.id, tags.c.basis != CORRECTED)
        .order_by(_CERTAINTY, documents.c.id, tags.c.start)
    )
    if document_id is not None:
        query = query.where(equals(documents.c.id, document_id))
    with snapshot(workspace.database) as connection:
        places = [Place(*row) for row in connection.execute(query.offset(skipped).limit(limit + 1))]
        return Page(_lines(connection, places[:limit]), skipped + limit if len(places) > limit else None)


def lines_at(workspace: Workspace, places: Sequence[Place]) -> list[Line]:
    check_number(places)
    with snapshot(workspace.database) as connection:
        return _lines(connection, places)


def _lines(connection: Connection, places: Sequence[Place]) -> list[Line]:
    known = {
        id_: (read_document(connection, id_), document_version(connection, id_))
        for id_ in {place.document_id for place in places}
    }
    senses: dict[int, Sense] = {}
    lines = []
    for place in places:
        document, version = known[place.document_id]
        sentence = read_sentence(connection, document, place.start)
        present = read_tags(connection, document, sentence, senses)
        tag = next((tag for tag in present if (tag.start, tag.end) == (place.start, place.end)), None)
        if tag is None:
            raise ConflictError(f"A tag in {document.name} has changed since it was listed. List them again.")
        lines.append(Line(document, version, tag, sentence))
    return lines
