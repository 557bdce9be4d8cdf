"""Stored tags, streamed in an outside format. All of one export comes from one snapshot."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from lexdb.db.bulk import batched
from lexdb.db.portable import snapshot
from lexdb.db.tables.documents import documents, originals
from lexdb.errors import InputError
from lexdb.files import whole_files
from lexdb.formats.documents.kinds import kind_of
from lexdb.formats.exports import conllu, csv, jsonl, semcor, ssml, unified, webanno
from lexdb.formats.exports.sentences import TaggedPassage
from lexdb.services.documents.collections import get_collection
from lexdb.services.documents.reader import unavailable
from lexdb.services.documents.stored import get_document
from lexdb.services.documents.tagged_passages import IS_CORRECTED, IS_TAGGED, tagged_passages
from lexdb.services.tagging.sounds import with_sounds
from lexdb.services.workspace import Workspace
from lexdb.types import Tag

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
    "ssml": Format("SSML, for speech", "ssml", "application/ssml+xml", ssml.write),
}


@dataclass(frozen=True)
class Export:
    filename: str
    media_type: str
    pieces: Iterator[str]  # to be written as UTF-8, with line ends left as they are
    untagged: int = 0  # documents left out because they have no complete run


def export_document(workspace: Workspace, document_id: int, format: str, *, checked: bool = False) -> Export:
    """With `checked`, only what a person confirmed or changed, and the spans where no sense fits."""
    document = get_document(workspace, document_id)
    if document.run_id is None:
        raise unavailable(document, "tags")
    name = document.name.rpartition("/")[2]
    return _export(workspace, name, documents.c.id == document_id, format, checked)


def export_collection(workspace: Workspace, name: str, format: str, *, checked: bool = False) -> Export:
    collection = get_collection(workspace, name)
    return _export(workspace, collection.name, documents.c.collection_id == collection.id, format, checked)


def save_collection(
    workspace: Workspace, name: str, paths: Mapping[str, Path], *, checked: bool = False
) -> int:
    """Write a file for each format, all or none. Returns how many documents were left out as untagged."""
    inside = documents.c.collection_id == get_collection(workspace, name).id
    with snapshot(workspace.database) as connection, whole_files(*paths.values()) as files:
        for format, file in zip(paths, files, strict=True):
            file.writelines(
                piece.encode() for piece in _pieces(workspace, connection, inside, format, checked)
            )
        return _untagged(connection, inside)


def stored_tags(workspace: Workspace, document_ids: Iterable[int]) -> Iterator[Tag]:
    """In the order of the ids."""
    with snapshot(workspace.database) as connection:
        for document_id in document_ids:
            yield from tags_of(tagged_passages(connection, documents.c.id == document_id))


def _export(
    workspace: Workspace, name: str, which: ColumnElement[bool], format: str, checked: bool
) -> Export:
    if format not in FORMATS:
        raise InputError(f"There is no export format {format!r}. Choose from {', '.join(FORMATS)}.")

    def count_and_pieces() -> Iterator[Any]:
        with snapshot(workspace.database) as connection:
            yield _untagged(connection, which)
            yield from _pieces(workspace, connection, which, format, checked)

    chosen, stream = FORMATS[format], count_and_pieces()
    filename = f"{name}{'.checked' if checked else ''}.{chosen.extension}"
    return Export(filename, chosen.media_type, stream, untagged=next(stream))


def _pieces(
    workspace: Workspace, connection: Connection, which: ColumnElement[bool], format: str, checked: bool
) -> Iterator[str]:
    passages = tagged_passages(connection, which, checked=checked)
    if format == "csv":
        fields = _metadata_fields(connection, which & IS_TAGGED & (IS_CORRECTED if checked else True))
        records = csv.write(tags_of(passages), fields=fields)
    elif format == "conllu":
        records = conllu.write(_with_treebank(connection, each) for each in passages)
    elif format == "ssml":
        records = ssml.write(with_sounds(workspace, passages, tagged_only=checked))
    else:
        records = FORMATS[format].write(passages)
    return map("".join, batched(records, _RECORDS_PER_PIECE))


def _with_treebank(connection: Connection, each: TaggedPassage) -> TaggedPassage:
    """A document that came as CoNLL-U goes out as its own file."""
    if each.passage.start or each.passage.tokens is None:
        return each
    content = connection.scalar(
        select(originals.c.content).where(originals.c.document_id == each.document_id)
    )
    return (
        each._replace(treebank=content) if content and kind_of(each.document, content) == "conllu" else each
    )


def _metadata_fields(connection: Connection, which: ColumnElement[bool]) -> Sequence[str]:
    query = select(documents.c.metadata).where(which).order_by(documents.c.id)
    found = connection.scalars(query.execution_options(yield_per=1000))
    return list(dict.fromkeys(name for metadata in found for name in metadata))


def _untagged(connection: Connection, which: ColumnElement[bool]) -> int:
    return connection.execute(select(func.count()).where(which, ~IS_TAGGED)).scalar_one()
