"""Reading any corpus, or a user's collection, as running text."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, Select, select

from lexdb.db.bulk import batched
from lexdb.db.database import Database
from lexdb.db.tables.corpora import sentence_pairs, text_passages
from lexdb.db.tables.documents import documents, passages
from lexdb.text.corpora import RawPassage
from lexdb.types import TaggedCorpus

_SENTENCES_PER_PASSAGE = 50


@dataclass(frozen=True)
class StoredText:
    name: str
    language: str
    checksum: str
    read: Callable[[], Iterator[RawPassage]]

    def passages(self) -> Iterator[RawPassage]:
        return self.read()


def text_corpus(database: Database, resource_id: int) -> Iterator[RawPassage]:
    row = text_passages.c
    query = select(row.document, row.text).where(row.resource_id == resource_id).order_by(row.position)
    return (RawPassage(*columns) for columns in _stream(database, query))


def tagged_text(corpus: TaggedCorpus) -> Iterator[RawPassage]:
    """The words alone, one sentence a line."""
    for document in corpus.documents():
        for sentences in batched(document.sentences, _SENTENCES_PER_PASSAGE):
            lines = (" ".join(token.text for token in sentence) for sentence in sentences)
            yield RawPassage(document.name, "\n".join(lines).replace("_", " "))


def parallel_side(database: Database, resource_id: int, name: str, side: Column[str]) -> Iterator[RawPassage]:
    query = (
        select(side).where(sentence_pairs.c.resource_id == resource_id).order_by(sentence_pairs.c.position)
    )
    for rows in batched(_stream(database, query), _SENTENCES_PER_PASSAGE):
        yield RawPassage(name, "\n".join(text for (text,) in rows))


def collection_text(database: Database, collection_id: int) -> Iterator[RawPassage]:
    query = (
        select(documents.c.name, passages.c.text, documents.c.id, passages.c.start)
        .join_from(documents, passages)
        .where(documents.c.collection_id == collection_id, documents.c.passages.is_not(None))
        .order_by(documents.c.id, passages.c.number)
    )
    return (RawPassage(*columns) for columns in _stream(database, query))


def collection_checksum(database: Database, collection_id: int) -> str:
    query = (
        select(documents.c.checksum)
        .where(documents.c.collection_id == collection_id, documents.c.passages.is_not(None))
        .order_by(documents.c.id)
    )
    with database.read() as connection:
        return hashlib.sha256("".join(connection.scalars(query)).encode()).hexdigest()


def _stream(database: Database, query: Select[*tuple[Any, ...]]) -> Iterator[Any]:
    with database.read() as connection, connection.execute(query.execution_options(yield_per=200)) as result:
        yield from result
