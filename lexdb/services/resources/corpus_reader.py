"""Reading a sense-tagged corpus."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from operator import itemgetter

from sqlalchemy import Connection, select

from lexdb.db.bulk import batched
from lexdb.db.database import Database
from lexdb.db.tables.corpora import corpus_documents, corpus_labels, corpus_sentences, corpus_tokens
from lexdb.types import TaggedDocument, TaggedToken


@dataclass(frozen=True, slots=True)
class Example:
    """One use of a label: the token at `position` in a sentence."""

    document: str
    sentence: int
    tokens: list[TaggedToken]
    position: int


@dataclass(frozen=True)
class StoredCorpus:
    database: Database
    resource_id: int
    name: str
    checksum: str

    def documents(self) -> Iterator[TaggedDocument]:
        """In the order of loading. Equal tokens may be one object."""
        sentences = corpus_sentences.c
        query = (
            select(sentences.id, corpus_documents.c.name)
            .join(corpus_documents)
            .where(corpus_documents.c.resource_id == self.resource_id)
            .order_by(sentences.id)
        )
        with self.database.read() as connection:
            rows = _in_batches(connection, dict(connection.execute(query).all()))
            for name, group in groupby(rows, itemgetter(0)):
                yield TaggedDocument(name, [sentence for _, sentence in group])

    def examples(self, label: str, limit: int) -> list[Example]:
        """The first uses of a sense key or other label."""
        labels, sentences = corpus_labels.c, corpus_sentences.c
        query = (
            select(corpus_documents.c.name, sentences.position, labels.sentence_id, labels.position)
            .join_from(corpus_labels, corpus_sentences, sentences.id == labels.sentence_id)
            .join(corpus_documents)
            .where(labels.label == label, corpus_documents.c.resource_id == self.resource_id)
            .order_by(labels.sentence_id, labels.position)
            .limit(limit)
        )
        with self.database.read() as connection:
            uses = connection.execute(query).all()
            tokens = _SentenceReader(connection).read({use.sentence_id for use in uses})
        return [Example(name, number, tokens[key], position) for name, number, key, position in uses]


def _in_batches(connection: Connection, names: Mapping[int, str]) -> Iterator[tuple[str, list[TaggedToken]]]:
    """Each sentence with its document's name. A lexical sample has thousands of tiny documents."""
    reader = _SentenceReader(connection)
    for ids in batched(names, 500):
        yield from ((names[id_], sentence) for id_, sentence in reader.read(ids).items())


class _SentenceReader:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._token = cache(TaggedToken)

    def read(self, ids: Collection[int]) -> dict[int, list[TaggedToken]]:
        label_rows = (
            select(*corpus_labels.c["sentence_id", "position", "label"])
            .where(corpus_labels.c.sentence_id.in_(ids))
            .order_by(*corpus_labels.primary_key)
        )
        token_rows = (
            select(corpus_tokens)
            .where(corpus_tokens.c.sentence_id.in_(ids))
            .order_by(*corpus_tokens.primary_key)
        )
        labels: dict[tuple[int, int], tuple[str, ...]] = {}
        for sentence, position, label in self._connection.execute(label_rows).all():
            labels[sentence, position] = (*labels.get((sentence, position), ()), label)
        sentences = defaultdict(list)
        rows = self._connection.execute(token_rows).all()
        for sentence, position, text, pos, lemma, word_class, name_class, instance in rows:
            gold = labels.get((sentence, position), ())
            sentences[sentence].append(self._token(text, pos, lemma, word_class, gold, name_class, instance))
        return sentences
