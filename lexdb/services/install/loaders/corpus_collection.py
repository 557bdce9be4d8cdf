"""Storing a tagged corpus as a read-only collection too, which the reader, search and profiles can open."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, insert, update

from lexdb.db.bulk import batched, insert_rows
from lexdb.db.packing import BASES, pack_scores, pack_spans
from lexdb.db.tables.counts import label_counts
from lexdb.db.tables.documents import collections, documents, passages, runs, tags
from lexdb.services.documents.collections import GOLD_METHOD
from lexdb.services.documents.labels import label_ids, label_key
from lexdb.services.install.loaders.progress import reported
from lexdb.services.resources.catalogue import Load, ResourceInfo
from lexdb.services.resources.collection_names import CORPUS_PREFIX
from lexdb.text.gold import GoldPassage, gold_passages
from lexdb.text.own_labels import own_sense
from lexdb.types import Lexicon, Progress, Sense, TaggedDocument, TaggedToken

_DOCUMENTS_PER_INSERT = 50
_EVIDENCE, _CERTAIN = BASES.index("evidence"), 1000

_Gold = tuple[str, str | None]  # a label and its token's lemma, as two words may share a corpus's own label
_Row = tuple[Any, ...]


def gold_senses(
    lexicon: Lexicon, corpus: str, tokens: Sequence[TaggedToken], keys: Mapping[str, str]
) -> dict[_Gold, Sense]:
    """The sense of each label, except keys that the wordnet lacks. `keys` has the wordnet's spellings."""
    known = lexicon.senses_by_id(set(keys.values()))
    senses: dict[_Gold, Sense] = {}
    for token in tokens:
        for label in token.labels:
            if label in keys:
                senses[label, token.lemma] = known[keys[label]]
            elif "%" not in label and token.lemma and token.word_class:
                senses[label, token.lemma] = own_sense(corpus, token.lemma, token.word_class, label)
    return senses


def add_collection(
    load: Load,
    info: ResourceInfo,
    corpus: Sequence[TaggedDocument],
    senses: Mapping[_Gold, Sense],
    lexicon: Lexicon,
    progress: Progress,
) -> None:
    connection, created = load.connection, {"created_at": time.time()}
    own = {"name": CORPUS_PREFIX + info.name, "language": info.language, "resource_id": load.resource_id}
    collection_id = connection.scalar(insert(collections).values(own | created).returning(collections.c.id))
    ids = label_ids(connection, senses.values())
    labels = {gold: ids[label_key(sense)] for gold, sense in senses.items()}
    run = {"method": GOLD_METHOD, "options": {}, "versions": {lexicon.inventory: lexicon.version}, **created}
    uses: Counter[int] = Counter()
    batches = list(batched(enumerate(corpus), _DOCUMENTS_PER_INSERT))
    for batch in reported(batches, f"Indexing {info.title}", progress):
        texts = [list(gold_passages(document)) for _, document in batch]
        found = [list(_tags(text, labels)) for text in texts]
        described = [
            {"collection_id": collection_id, "name": document.name, "checksum": str(number), **created}
            | _measures(text)
            for (number, document), text in zip(batch, texts, strict=True)
        ]
        _store(connection, described, run, texts, found)
        uses.update(row[3] for rows in found for row in rows)
    insert_rows(connection, label_counts, ((collection_id, *pair) for pair in sorted(uses.items())))


def _measures(text: Sequence[GoldPassage]) -> dict[str, Any]:
    return {
        "size": sum(len(passage.text.encode()) for passage, _ in text),
        "characters": sum(len(passage.text) for passage, _ in text),
        "passages": len(text),
        "metadata": {},
        "state": "tagged",
    }


def _tags(text: Sequence[GoldPassage], labels: Mapping[_Gold, int]) -> Iterator[_Row]:
    """Rows of `tags` without their run. A word's first label is its tag, and any others are alternatives."""
    for passage, words in text:
        sentence = 0
        for start, end, token in words:
            # A name that is tagged only as a person, group or location is no use of those words.
            if not token.labels or token.name_class:
                continue
            while passage.sentences[sentence][1] <= start:
                sentence += 1
            if ids := [labels[gold] for label in token.labels if (gold := (label, token.lemma)) in labels]:
                others = pack_scores((other, 1) for other in ids[1:]) if len(ids) > 1 else None
                number = passage.first_sentence + sentence
                yield start, end - start, number, ids[0], _EVIDENCE, _CERTAIN, others, None


def _store(
    connection: Connection,
    described: Sequence[Mapping[str, Any]],
    run: Mapping[str, Any],
    texts: Sequence[Sequence[GoldPassage]],
    found: Sequence[Sequence[_Row]],
) -> None:
    adding = insert(documents).returning(documents.c.id, sort_by_parameter_order=True)
    document_ids = connection.scalars(adding, described).all()
    rows = [
        {**run, "document_id": id_, "tags": len(its)} for id_, its in zip(document_ids, found, strict=True)
    ]
    run_ids = connection.scalars(insert(runs).returning(runs.c.id, sort_by_parameter_order=True), rows).all()
    theirs = (runs.c.document_id == documents.c.id) & documents.c.id.in_(document_ids)
    connection.execute(update(documents).where(theirs).values(run_id=runs.c.id))
    pages = (
        (id_, number, each.start, each.first_sentence, pack_spans(each.sentences), None, each.text, None)
        for id_, text in zip(document_ids, texts, strict=True)
        for number, (each, _) in enumerate(text)
    )
    insert_rows(connection, passages, pages)
    insert_rows(
        connection, tags, ((id_, *row) for id_, its in zip(run_ids, found, strict=True) for row in its)
    )
