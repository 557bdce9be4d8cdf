"""Drawing a sample. The same seed draws the same tags, as long as the texts and their tags are the same."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sqlalchemy import Connection, insert, select

from lexdb.db.portable import MAX_INTEGER, now
from lexdb.db.tables.corrections import displaced_tags
from lexdb.db.tables.documents import collections, documents, passages, runs, tags
from lexdb.db.tables.samples import sample_annotators, sample_items, samples
from lexdb.errors import ConflictError, InputError, LimitError, NotFoundError
from lexdb.services.accounts.roles import Account
from lexdb.services.accounts.users import account_named
from lexdb.services.documents.collections import check_writable, get_collection, lock_collection
from lexdb.services.documents.correction_log import CORRECTED
from lexdb.services.documents.stored import get_document
from lexdb.services.samples.population import find_population
from lexdb.services.samples.stored import Sample, read_sample
from lexdb.services.samples.strata import allot, divide
from lexdb.services.search.matches import Search, answered
from lexdb.services.search.numbers import among
from lexdb.services.search.query import Query
from lexdb.services.workspace import Workspace

USUAL_SIZE = 200
MAX_SIZE = 5000
MAX_ANNOTATORS = 50
MAX_NAME = 100


@dataclass(frozen=True)
class Design:
    size: int = USUAL_SIZE  # all the tags, if there are fewer
    seed: int | None = None  # a new one if None
    strata: str | None = None  # one of `STRATA`, or a field of the metadata
    equal: bool = False  # as many from each stratum, rather than in proportion
    annotators: Sequence[str] = ()
    hide_suggestion: bool = False
    name: str | None = None

    def __post_init__(self) -> None:
        if self.size < 1:
            raise InputError("The size must be 1 or more.", "size")
        if not 0 <= (self.seed or 0) <= MAX_INTEGER:
            raise InputError(f"The seed must be from 0 to {MAX_INTEGER:,}.", "seed")
        if self.equal and not self.strata:
            raise InputError("Equal numbers need strata. Say what to divide the tags by.", "strata")
        if self.hide_suggestion and not self.annotators:
            raise InputError("A suggestion is hidden from annotators. Name one or more.", "annotators")
        if len(self.annotators) > MAX_ANNOTATORS:
            raise LimitError(f"A sample takes {MAX_ANNOTATORS} annotators at most.", "annotators")
        if len(self.name or "") > MAX_NAME:
            raise LimitError(f"A sample's name may have {MAX_NAME} characters.", "name")


def draw_sample(workspace: Workspace, query: Query, design: Design, lead: Account | None) -> Sample:
    """From the tags that a search finds or, if it names no meaning, from all in its documents."""
    collection_id = _collection_id(workspace, query)
    with workspace.database.read() as connection:
        _accounts(connection, design.annotators)
    seed = secrets.randbelow(1_000_000) if design.seed is None else design.seed
    items, population = answered(workspace, query, lambda search: _draw(search, design, seed))
    with workspace.database.write() as connection:
        _keep_documents(connection, {item["document_id"] for item in items})
        statement = insert(samples).values(
            collection_id=collection_id,
            name=" ".join((design.name or "").split()) or None,
            search=describe_search(query),
            seed=seed,
            strata=design.strata or None,
            equal=design.equal,
            population=population,
            drawn=len(items),
            hide_suggestion=design.hide_suggestion,
            lead_id=lead.id if lead else None,
            created_at=now(connection),
        )
        sample_id = connection.execute(statement.returning(samples.c.id)).scalar_one()
        rows = [item | {"sample_id": sample_id, "number": number} for number, item in enumerate(items, 1)]
        connection.execute(insert(sample_items), rows)
        for account in _accounts(connection, design.annotators):
            annotator = {"sample_id": sample_id, "account_id": account.id, "name": account.name}
            connection.execute(insert(sample_annotators), annotator)
        return read_sample(connection, sample_id)


def describe_search(query: Query) -> str:
    """Its conditions but the collection, in words."""
    return ", ".join(
        f"{name.replace('_', ' ')} {value}".removesuffix(" true")
        for name, given in query.as_arguments().items()
        if name != "collection"
        for value in (given if isinstance(given, list | tuple) else [given])
    )


def _collection_id(workspace: Workspace, query: Query) -> int | None:
    name = query.collection
    if not name and query.document_id is not None:
        name = get_document(workspace, query.document_id).collection
    if not name:
        return None
    collection = get_collection(workspace, name)
    check_writable(collection)
    return collection.id


def _accounts(connection: Connection, names: Sequence[str]) -> list[Account]:
    try:
        return list(dict.fromkeys(account_named(connection, name) for name in names))
    except NotFoundError as error:
        raise InputError(str(error), "annotators") from error


def _draw(search: Search, design: Design, seed: int) -> tuple[list[dict[str, Any]], int | None]:
    population = find_population(search, seed)
    total = len(population.starts)
    if not total:
        raise InputError("There is no tag to draw. Widen the search, or wait until the texts are tagged.")
    if min(design.size, total) > MAX_SIZE:
        raise LimitError(f"A sample holds {MAX_SIZE:,} tags at most. Draw a smaller one.", "size")
    names, strata = divide(search.connection, population, design.strata)
    random, sizes = np.random.default_rng(seed), np.bincount(strata)
    counts = allot(sizes, min(design.size, total), design.equal, random)
    members, firsts = strata.argsort(kind="stable"), sizes.cumsum() - sizes
    chosen = [
        members[firsts[stratum] + random.choice(sizes[stratum], counts[stratum], replace=False)]
        for stratum in np.flatnonzero(counts)
    ]
    items = []
    # In random order, so that any first part of the sample is a sample too.
    for index in random.permutation(np.concatenate(chosen)):
        stratum = strata[index]
        item = _copy(search.connection, int(population.document_ids[index]), int(population.starts[index]))
        weight = float(sizes[stratum] / counts[stratum]) if design.equal else 1.0
        items.append(item | {"stratum": names[stratum] or None, "weight": weight})
    return items, total if population.is_whole else None


def _copy(connection: Connection, document_id: int, start: int) -> dict[str, Any]:
    own = [
        select(*table.c["start", "length", "parts", "label_id", "basis", "confidence"], runs.c.method)
        .select_from(documents.join(runs, runs.c.id == documents.c.run_id).join(table))
        .where(documents.c.id == document_id, table.c.start == start, table.c.basis != CORRECTED)
        for table in (tags, displaced_tags)
    ]
    tag = connection.execute(own[0]).first() or connection.execute(own[1]).one()
    before = select(passages.c.start, passages.c.text).where(
        passages.c.document_id == document_id, passages.c.start <= start
    )
    first, text = connection.execute(before.order_by(passages.c.start.desc()).limit(1)).one()
    return {**tag._mapping, "document_id": document_id, "text": text[start - first :][: tag.length]}


def _keep_documents(connection: Connection, ids: set[int]) -> None:
    """Hold off their deletion until the sample is stored."""
    theirs = select(documents.c.collection_id).where(among(documents.c.id, ids))
    holding = select(collections.c.id).where(collections.c.id.in_(theirs)).order_by(collections.c.id)
    for collection_id in connection.scalars(holding).all():
        lock_collection(connection, collection_id)
    if len(connection.scalars(theirs).all()) < len(ids):
        raise ConflictError("A document was deleted while the sample was drawn. Draw it again.")
