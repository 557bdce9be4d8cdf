"""The word index in memory. A process reads a collection's blocks once, and then those that change."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import Connection, func, select

from lexdb.db.packed_words import Array
from lexdb.db.tables.documents import collections
from lexdb.db.tables.words import passage_words
from lexdb.services.search.blocks import Block
from lexdb.services.search.scope import Scope
from lexdb.services.search.stored_blocks import Reach, Shelf
from lexdb.services.search.vocabulary import Vocabulary
from lexdb.services.workspace import Workspace

_FEW_DOCUMENTS = 5


@dataclass
class _Held:
    version: object = None
    blocks: Mapping[Reach, Block] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)


def get_vocabulary(workspace: Workspace) -> Vocabulary:
    return workspace.keep("vocabulary", None, Vocabulary)


def read_blocks(workspace: Workspace, connection: Connection, scope: Scope) -> list[Block]:
    """As the connection's snapshot has them."""
    held: dict[tuple[int, float], _Held] = workspace.keep("word index", None, dict)
    existing = [(id_, made) for id_, made in connection.execute(select(*collections.c["id", "created_at"]))]
    for gone in held.copy().keys() - set(existing):
        held.pop(gone, None)
    blocks: list[Block] = []
    for key in existing:
        if key[0] not in scope.collection_ids:
            continue
        # A few documents are not worth reading a whole collection for.
        if scope.document_ids is not None and len(scope.document_ids) <= _FEW_DOCUMENTS and key not in held:
            blocks += _refreshed(workspace, connection, key[0], {}, scope.document_ids).values()
        else:
            blocks += _of_collection(workspace, connection, key[0], held.setdefault(key, _Held())).values()
    return [block for block in blocks if scope.keeps(block.document_ids).any()]


def _of_collection(
    workspace: Workspace, connection: Connection, collection_id: int, held: _Held
) -> Mapping[Reach, Block]:
    row = passage_words.c
    query = select(func.count(), func.sum(row.id)).where(row.collection_id == collection_id)
    version = tuple(connection.execute(query).one())
    with held.lock:
        if held.version != version:
            held.blocks = _refreshed(workspace, connection, collection_id, held.blocks)
            held.version = version
        return held.blocks


def _refreshed(
    workspace: Workspace,
    connection: Connection,
    collection_id: int,
    old: Mapping[Reach, Block],
    only: Array | None = None,
) -> dict[Reach, Block]:
    shelf, vocabulary = Shelf(workspace, connection, collection_id, old, only), get_vocabulary(workspace)
    return {
        reach: old.get(reach) or Block(shelf.get(reach), vocabulary, shelf.language)
        for reach in shelf.reaches
    }
