"""A few uses of a sense, from a tagged corpus or from users' documents."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from lexdb.db.tables.corpora import corpus_documents, corpus_labels, corpus_sentences, corpus_tokens
from lexdb.db.tables.documents import collections, documents, labels, passages, tags
from lexdb.types import Sense

_CONTEXT = 90  # characters on each side of a use in a document

_QUOTES = {"``": "“", "''": "”", "`": "‘"}
_NEEDLESS_SPACE = re.compile(r" (?=[,.;:!?%)”]|'(?:s|re|ve|ll|d|m)?(?!\w)|n't)|(?<=[(“‘$]) ")


@dataclass(frozen=True, slots=True)
class CorpusUse:
    document: str
    sentence: int
    left: str
    text: str
    right: str


@dataclass(frozen=True, slots=True)
class DocumentUse:
    document: str
    document_id: int
    start: int
    left: str
    text: str
    right: str


def corpus_uses(
    connection: Connection, resource_id: int, keys: Collection[str], limit: int
) -> list[CorpusUse]:
    label, sentence, token = corpus_labels.c, corpus_sentences.c, corpus_tokens.c
    uses = connection.execute(
        select(corpus_documents.c.name, sentence.position, label.sentence_id, label.position)
        .join_from(corpus_labels, corpus_sentences, sentence.id == label.sentence_id)
        .join(corpus_documents)
        .where(label.label.in_(keys), corpus_documents.c.resource_id == resource_id)
        .order_by(label.label, label.sentence_id, label.position)
        .limit(limit)
    ).all()
    if not uses:
        return []
    words = defaultdict(list)
    query = select(token.sentence_id, token.text).where(token.sentence_id.in_([use[2] for use in uses]))
    for id_, text in connection.execute(query.order_by(*corpus_tokens.primary_key)).all():
        words[id_].append(_QUOTES.get(text, text))
    return [CorpusUse(name, number, *_around(words[id_], position)) for name, number, id_, position in uses]


def document_uses(connection: Connection, senses: Sequence[Sense], limit: int) -> list[DocumentUse]:
    """Tags of these senses, which share a wordnet, in the current runs of users' documents."""
    if not senses:
        return []
    found = (
        select(documents.c.name, documents.c.id, tags.c.start, tags.c.length)
        .select_from(labels.join(tags).join(documents, documents.c.run_id == tags.c.run_id).join(collections))
        .where(collections.c.resource_id.is_(None))
        .where(labels.c.sense_id.in_([sense.id for sense in senses]))
        .where(labels.c.inventory == senses[0].inventory, labels.c.version == senses[0].version)
        .limit(limit)
        .subquery()
    )
    earlier = passages.alias()
    opening = select(func.max(earlier.c.start)).where(
        earlier.c.document_id == found.c.id, earlier.c.start <= found.c.start
    )
    query = (
        select(found, passages.c.start, passages.c.text)
        .join(passages, passages.c.document_id == found.c.id)
        .where(passages.c.start == opening.correlate(found).scalar_subquery())
        .order_by(found.c.id, found.c.start)
    )
    return [
        DocumentUse(name, id_, start, *_in_context(text, start - offset, start - offset + length))
        for name, id_, start, length, offset, text in connection.execute(query).all()
    ]


def _around(words: Sequence[str], position: int) -> tuple[str, str, str]:
    before, after = " ".join([*words[:position], ""]), " ".join(["", *words[position + 1 :]])
    left, text, right = (
        _NEEDLESS_SPACE.sub("", part.replace("_", " ")) for part in (before, words[position], after)
    )
    return left, text, right


def _in_context(text: str, start: int, end: int) -> tuple[str, str, str]:
    left, right = text[:start], text[end:]
    if len(left) > _CONTEXT:
        left = "… " + left[-_CONTEXT:].split(" ", 1)[-1]
    if len(right) > _CONTEXT:
        right = right[:_CONTEXT].rsplit(" ", 1)[0] + " …"
    return left, text[start:end], right
