"""Stored tags, streamed in an outside format."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from sqlalchemy import func, select

from lexdb.db.bulk import batched
from lexdb.db.portable import snapshot
from lexdb.db.tables.documents import documents
from lexdb.errors import InputError, NotFoundError
from lexdb.formats.exports import conllu, csv, jsonl, semcor, unified, webanno
from lexdb.formats.exports.sentences import TaggedPassage
from lexdb.services.documents.collections import get_collection
from lexdb.services.documents.reader import read_passages, read_tags, unavailable
from lexdb.services.documents.stored import get_document, read_document
from lexdb.services.workspace import Workspace
from lexdb.types import Sense, Tag

_RECORDS_PER_PIECE = 200


@dataclass(frozen=True)
class Format:
    title: str
    extension: str
    media_type: str
    write: Callable[[Iterable[TaggedPassage]], Iterator[str]]


def tags_of(passages: Iterable[TaggedPassage]) -> Iterator[Tag]:
    return (tag for passage in passages for tag in passage.tags)


FORMATS = {
    "jsonl": Format("JSON Lines", "jsonl", "application/x-ndjson", lambda each: jsonl.write(tags_of(each))),
    "csv": Format("CSV", "csv", "text/csv", lambda each: csv.write(tags_of(each))),
    "conllu": Format("CoNLL-U", "conllu", "text/plain", conllu.write),
    "xml": Format("Unified WSD XML", "data.xml", "application/xml", unified.write_corpus),
    "key": Format("Key file for the unified XML", "gold.key.txt", "text/plain", unified.write_keys),
    "semcor": Format("SemCor XML", "semcor.xml", "application/xml", semcor.write),
    "webanno": Format("WebAnno TSV", "tsv", "text/tab-separated-values", webanno.write),
}


@dataclass(frozen=True)
class Export:
    filename: str
    media_type: str
    pieces: Iterator[str]  # to be written as UTF-8, with line ends left as they are
    untagged: int = 0  # documents left out because they have no complete run


def export_document(workspace: Workspace, document_id: int, format: str) -> Export:
    document = get_document(workspace, document_id)
    if document.run_id is None:
        raise unavailable(document, "tags")
    return _export(document.name.rpartition("/")[2], format, stored_passages(workspace, [document_id]))


def export_collection(workspace: Workspace, name: str, format: str) -> Export:
    collection = get_collection(workspace, name)
    inside = documents.c.collection_id == collection.id
    with snapshot(workspace.database) as connection:
        tagged = select(documents.c.id).where(inside, documents.c.run_id.is_not(None))
        ids = connection.scalars(tagged.order_by(documents.c.id)).all()
        total = connection.execute(select(func.count()).where(inside)).scalar_one()
    return _export(collection.name, format, stored_passages(workspace, ids), untagged=total - len(ids))


def stored_tags(workspace: Workspace, document_ids: Iterable[int]) -> Iterator[Tag]:
    return tags_of(stored_passages(workspace, document_ids))


def stored_passages(workspace: Workspace, document_ids: Iterable[int]) -> Iterator[TaggedPassage]:
    """Each document's tags come from one run, even if it is re-tagged meanwhile."""
    senses: dict[int, Sense] = {}
    for document_id in document_ids:
        with snapshot(workspace.database) as connection:
            try:
                document = read_document(connection, document_id)
            except NotFoundError:
                continue  # deleted since the export began
            for passage in read_passages(connection, document_id, 0, document.passages or 0):
                yield TaggedPassage(document.name, passage, read_tags(connection, document, passage, senses))


def _export(name: str, format: str, passages: Iterator[TaggedPassage], untagged: int = 0) -> Export:
    if format not in FORMATS:
        raise InputError(f"There is no export format {format!r}. Choose from {', '.join(FORMATS)}.")
    chosen = FORMATS[format]
    pieces = map("".join, batched(chosen.write(passages), _RECORDS_PER_PIECE))
    return Export(f"{name}.{chosen.extension}", chosen.media_type, pieces, untagged)
