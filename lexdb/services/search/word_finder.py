"""Lines from the word index, which also sorts and samples them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from sqlalchemy import bindparam, select

from lexdb.db.packed_blocks import WORD
from lexdb.db.packed_words import Array, unpack_places
from lexdb.db.packing import unpack_spans
from lexdb.db.tables.documents import passages, tags
from lexdb.db.tables.words import passage_words
from lexdb.errors import InputError
from lexdb.services.documents.tag_rows import TAG_COLUMNS
from lexdb.services.search.blocks import Block
from lexdb.services.search.hits import Hit, read_hits, read_sources, untagged_row
from lexdb.services.search.matches import Found, Search
from lexdb.services.search.numbers import among, joined
from lexdb.types import Sense

SORTED_WORDS = 6

_row = passage_words.c
_PASSAGES = select(_row.id, _row.places, passages.c.first_sentence, passages.c.sentences).join(
    passages, (passages.c.document_id == _row.document_id) & (passages.c.number == _row.number)
)
_TAGS = select(*TAG_COLUMNS).where(
    tags.c.run_id == bindparam("run"), tags.c.start.in_(bindparam("starts", expanding=True))
)


class WordFinder:
    def __init__(
        self, search: Search, sort: str = "position", sample: int | None = None, seed: int = 0
    ) -> None:
        self._search, self._sort, self._found = search, sort, search.found
        self._senses: dict[int, Sense] = {}
        self.unrated = search.unrated
        self.unsampled = sum(len(each.starts) for each in self._found)
        if sample and sample < self.unsampled:
            lots = [_lots(each, seed) for each in self._found]
            highest = np.partition(joined(lots), sample - 1)[sample - 1]
            self._found = [each.only(its <= highest) for each, its in zip(self._found, lots, strict=True)]
        ids = joined([each.block.document_ids for each in self._found])
        counts = joined([each.per_document() for each in self._found])
        order = ids.argsort(kind="stable")
        order = order[counts[order] > 0]
        self.document_ids, self.counts, self.total = ids[order], counts[order], int(counts.sum())
        # Hits are numbered block by block, and this has the number of each document's first.
        self._firsts = (counts.cumsum() - counts)[order]

    def hits(self, batch: int, after: tuple[int, int, int] | None = None) -> Iterator[Hit]:
        """In the order of the sort, past a hit's (document, start, end), read `batch` at a time."""
        order = np.arange(self.total) + np.repeat(
            self._firsts - (self.counts.cumsum() - self.counts), self.counts
        )
        last = self._locate(*after) if after else None
        if after and not last:
            if self._sort != "position":
                raise InputError(
                    "The document at which the last page ended is gone. Start from the first page."
                )
            order = order[self.counts[: self.document_ids.searchsorted(after[0])].sum() :]
        if self._sort != "position" or last:
            keys = [joined(column)[order] for column in zip(*map(self._keys, self._found), strict=True)]
            if last and keys:
                is_later = np.zeros(len(order), bool)
                for key, [bound] in zip(keys[::-1], self._keys(last)[::-1], strict=True):
                    is_later = (key > bound) | ((key == bound) & is_later)
                order, keys = order[is_later], [key[is_later] for key in keys]
            if words := keys[:-1]:
                yield from self._read_sorted(order, words, batch)
                return
        for first in range(0, len(order), batch):
            yield from self._read(order[first : first + batch])

    def _read_sorted(self, order: Array, keys: Sequence[Array], batch: int) -> Iterator[Hit]:
        """The first page seldom needs all the others sorted."""
        is_early = keys[0] <= np.partition(keys[0], batch)[batch] if batch < len(order) else order >= 0
        for part in (is_early, ~is_early):
            ordered = order[part][np.lexsort([key[part] for key in reversed(keys)])]
            for first in range(0, len(ordered), batch):
                yield from self._read(ordered[first : first + batch])

    def _keys(self, found: Found) -> list[Array]:
        """The words that order each line, nearest first and in pairs; and then its place."""
        block, keys = found.block, []
        if self._sort != "position":
            ranks = self._ranks.take(block.forms)
            is_own = self._sort == "word"
            origin = found.ends - 1 if self._sort == "right" else found.starts
            if is_own:
                first_word = next(block.walk(origin, 1, False))
                origin = np.where(block.marks_at(origin) & WORD, origin, first_word)
            walk = block.walk(origin, -1 if self._sort == "left" else 1, False)
            places = [origin if is_own and not n else next(walk) for n in range(SORTED_WORDS)]
            words = [ranks.take(block.tokens[each]).astype(np.uint64) for each in places]
            keys = [first << 32 | second for first, second in zip(words[::2], words[1::2], strict=True)]
        return [*keys, _places(found)]

    @cached_property
    def _ranks(self) -> Array:
        return self._search.vocabulary().ranks()

    def _locate(self, document_id: int, start: int, end: int) -> Found | None:
        """The tokens of a span, which need be no hit any longer."""
        block = next((each for each in self._search.blocks if document_id in each.document_ids), None)
        if block is None:
            return None
        positions = []
        for offset in (start, end - 1):
            query = _PASSAGES.where(_row.document_id == document_id, passages.c.start <= offset)
            row = self._search.connection.execute(query.order_by(_row.number.desc()).limit(1)).one()
            index = unpack_places(row.places)[:, 0].searchsorted(offset, "right") - 1
            positions.append(block.passage_starts[block.passage_ids == row.id] + max(index, 0))
        return Found(
            block, positions[0], positions[1] + 1 if self._search.pattern else block.tag_ends(positions[0])
        )

    def _read(self, numbers: Array) -> list[Hit]:
        connection = self._search.connection
        sizes = np.cumsum([0, *(len(each.starts) for each in self._found)])
        tokens = []
        for number, index in zip(numbers, sizes.searchsorted(numbers, "right") - 1, strict=True):
            found, own = self._found[index], number - sizes[index]
            block, first, last = found.block, found.starts[own], found.ends[own] - 1
            document_id = int(block.document_ids[block.document_at(first)])
            tokens.append((document_id, _in_passage(block, first), _in_passage(block, last)))
        needed = {id_ for _, *ends in tokens for id_, _ in ends}
        stored = {row.id: row for row in connection.execute(_PASSAGES.where(among(_row.id, needed)))}
        places = {id_: unpack_places(row.places) for id_, row in stored.items()}
        spans = [
            (id_, int(places[a][i, 0]), int(places[b][j, 1]), stored[a]) for id_, (a, i), (b, j) in tokens
        ]
        sources, starts = read_sources(connection, {span[0] for span in spans}), defaultdict(list)
        for document_id, start, *_ in spans:
            starts[sources[document_id].run_id].append(start)
        tagged = {
            (run, row.start): row
            for run, its_starts in starts.items()
            for row in connection.execute(_TAGS, {"run": run, "starts": its_starts})
        }
        rows: list[Sequence[Any]] = []
        for document_id, start, end, passage in spans:
            tag = tagged.get((sources[document_id].run_id, start))
            # The word index has only the first part of a split multiword.
            if tag and (not self._search.pattern or tag.length == end - start):
                rows.append(tag)
                continue
            sentence = bisect_right([first for first, _ in unpack_spans(passage.sentences)], start) - 1
            rows.append(
                untagged_row(sources[document_id], start, end, passage.first_sentence + max(sentence, 0))
            )
        return read_hits(connection, rows, sources.values(), self._senses)


def _in_passage(block: Block, position: int) -> tuple[int, int]:
    """The id of the row that holds a token, and the token's index there."""
    index = block.passage_starts.searchsorted(position, "right") - 1
    return int(block.passage_ids[index]), int(position - block.passage_starts[index])


def _places(found: Found) -> Array:
    """One number for each hit's document and token."""
    block, counts = found.block, found.per_document()
    return np.asarray(np.repeat((block.document_ids << 32) - block.bounds[:-1], counts) + found.starts)


def _lots(found: Found, seed: int) -> Array:
    """A different random number for each place, by SplitMix64, so a line stays drawn when others change."""
    lots = (
        _places(found).astype(np.uint64) + np.uint64(seed * 0x9E3779B97F4A7C15 % 2**64)
    ) * 0x9E3779B97F4A7C15
    lots = (lots ^ lots >> 30) * 0xBF58476D1CE4E5B9
    lots = (lots ^ lots >> 27) * 0x94D049BB133111EB
    return np.asarray(lots ^ lots >> 31)
