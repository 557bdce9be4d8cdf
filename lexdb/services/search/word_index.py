"""The word index in memory, as arrays to scan. A process reads a collection once, and then what changes."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from sqlalchemy import Connection, and_, func, select

from lexdb.db.packed_words import JOINED, OPENS, Array, unpack_words
from lexdb.db.tables.documents import collections, documents
from lexdb.db.tables.words import passage_words
from lexdb.services.search.numbers import Condition, among, read_arrays, sums
from lexdb.services.search.scope import Scope
from lexdb.services.search.vocabulary import Vocabulary
from lexdb.services.workspace import Workspace

# A block's arrays stay in the processor's cache while it is scanned, and a correction costs one block.
_BLOCK_CHARACTERS = 1_500_000
_FEW_DOCUMENTS = 5

_row = passage_words.c


@dataclass(frozen=True, eq=False)
class Block:
    """The tokens of some whole documents, each followed by one token of form 0."""

    document_ids: Array  # in order
    bounds: Array  # where each document starts, and where the last ends
    words: Array  # in each document
    passage_ids: Array  # of the rows of `passage_words`
    passage_starts: Array
    forms: Array
    labels: Array
    marks: Array

    def document_at(self, positions: Array) -> Array:
        """Indexes into `document_ids`."""
        return self.bounds.searchsorted(positions, "right") - 1

    def tag_ends(self, starts: Array) -> Array:
        ends = starts + 1
        longer = np.flatnonzero(self.marks[ends] & JOINED)
        while len(longer):
            ends[longer] += 1
            longer = longer[self.marks[ends[longer]] & JOINED > 0]
        return ends

    def walk(self, positions: Array, step: int, is_word: Array, in_sentence: bool) -> Iterator[Array]:
        """The next word after each position, and the next, to the left or right. Past the last, it is -1.

        Within a sentence, a multiword counts as one word.
        """
        at = positions.copy()
        while True:
            moving = np.flatnonzero(at >= 0)
            while len(moving):
                here = at[moving] + step
                forms = self.forms[here]
                ended, stops = forms == 0, is_word[forms]
                if in_sentence:
                    ended |= self.marks[here + (step < 0)] & OPENS > 0
                    stops = (stops | (self.labels[here] > 0)) & (self.marks[here] & JOINED == 0)
                at[moving] = np.where(ended, -1, here)
                moving = moving[~(ended | stops)]
            yield at.copy()


@dataclass
class _Held:
    version: object = None
    blocks: Sequence[Block] = ()
    lock: threading.Lock = field(default_factory=threading.Lock)


class UnindexedError(Exception):
    """Some of these documents need `complete_index` first."""

    def __init__(self, documents: Condition) -> None:
        self.documents = documents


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
            blocks += _refreshed(workspace, connection, key[0], (), scope.document_ids)
        else:
            blocks += _of_collection(workspace, connection, key[0], held.setdefault(key, _Held()))
    return [block for block in blocks if scope.keeps(block.document_ids).any()]


def _of_collection(
    workspace: Workspace, connection: Connection, collection_id: int, held: _Held
) -> Sequence[Block]:
    query = select(func.count(), func.sum(_row.id)).where(_row.collection_id == collection_id)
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
    old: Sequence[Block],
    only: Array | None = None,
) -> list[Block]:
    tagged = [
        documents.c.collection_id == collection_id,
        documents.c.run_id.is_not(None),
        documents.c.passages > 0,
    ]
    rows = [_row.collection_id == collection_id]
    if only is not None:
        tagged.append(among(documents.c.id, only))
        rows.append(among(_row.document_id, only))
    ids, passages, sizes = read_arrays(connection, [*documents.c["id", "passages", "characters"]], *tagged)
    owners, row_ids = read_arrays(connection, [_row.document_id, _row.id], *rows)
    if len(row_ids) < passages.sum():
        raise UnindexedError(and_(*tagged))
    blocks, is_held = [], np.zeros(len(ids), bool)
    for block in old:
        reach = block.document_ids[0], block.document_ids[-1] + 1
        is_same = np.array_equal(
            np.sort(row_ids[slice(*owners.searchsorted(reach))]), np.sort(block.passage_ids)
        )
        place = slice(*ids.searchsorted(reach))
        # A small block is read again with what follows it, so that uploads do not leave many.
        if is_same and (sizes[place].sum() > _BLOCK_CHARACTERS / 4 or is_held[place.stop :].size == 0):
            blocks.append(block)
            is_held[place] = True
    new = np.flatnonzero(~is_held)
    is_first = np.diff(new, prepend=-2) > 1
    is_first |= np.diff(sizes[new].cumsum() // _BLOCK_CHARACTERS, prepend=0) > 0
    for first, stop in pairwise([*np.flatnonzero(is_first), len(new)]):
        reach_of_block = _row.document_id.between(int(ids[new[first]]), int(ids[new[stop - 1]]))
        blocks.append(_read(get_vocabulary(workspace), connection, reach_of_block, *rows))
    return sorted(blocks, key=lambda block: block.document_ids[0])


def _read(vocabulary: Vocabulary, connection: Connection, *which: Condition) -> Block:
    query = (
        select(_row.id, _row.document_id, _row.words).where(*which).order_by(_row.document_id, _row.number)
    )
    row_ids, owners, packed = zip(*connection.execute(query).all(), strict=True)
    tokens, forms, sizes = unpack_words(packed)
    tokens["form"] = vocabulary.forms.number(forms)[tokens["form"]]
    document_ids, document_of = np.unique(owners, return_inverse=True)
    ends = sums(document_of, sizes, len(document_ids)).cumsum()
    bounds = np.append(0, ends + np.arange(1, len(ends) + 1))
    all_forms = _narrowed(np.insert(tokens["form"], ends, 0))
    return Block(
        document_ids=document_ids,
        bounds=bounds,
        words=np.add.reduceat(vocabulary.is_word()[all_forms], bounds[:-1], dtype=int),
        passage_ids=np.array(row_ids),
        passage_starts=sizes.cumsum() - sizes + document_of,
        forms=all_forms,
        labels=_narrowed(np.insert(tokens["label"], ends, 0)),
        marks=np.insert(tokens["marks"], ends, OPENS),
    )


def _narrowed(numbers: Array) -> Array:
    return numbers.astype(np.min_scalar_type(numbers.max()))
