"""A query at work in one snapshot: its documents, its labels and, from the word index, its hits."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from sqlalchemy import Connection, select

from lexdb.db.packed_blocks import WORD
from lexdb.db.packed_words import JOINED, UNRATED, Array
from lexdb.db.portable import snapshot
from lexdb.db.tables.counts import label_counts
from lexdb.db.tables.documents import labels
from lexdb.errors import InputError, NotReadyError
from lexdb.services.documents.words import complete_index
from lexdb.services.search.blocks import Block
from lexdb.services.search.cql import read_cql, read_phrase
from lexdb.services.search.groupings import GROUPINGS, Grouping, Labels, get_grouping, get_labels
from lexdb.services.search.meanings import find_meanings
from lexdb.services.search.numbers import among, joined, read_arrays, sums
from lexdb.services.search.patterns import Matcher
from lexdb.services.search.query import Query
from lexdb.services.search.scope import find_lexicon, find_scope
from lexdb.services.search.stored_blocks import UnindexedError
from lexdb.services.search.vocabulary import Names, Vocabulary
from lexdb.services.search.word_index import get_vocabulary, read_blocks
from lexdb.services.workspace import Workspace

T = TypeVar("T")

WINDOW, MAX_WINDOW = 5, 20
COLLOCATE_KINDS = ("lemma", *GROUPINGS)

_MOST_FRUITLESS = 50  # another search may have indexed each collection just before
# Parallel workers each repeat the count of the tags, and compiling a query takes longer than it saves.
_POSTGRES_SETTINGS = "SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL jit = off"
_NEAR = re.compile(rf"(?:([0-9]{{1,2}})L([0-9]{{1,2}})R:)?(?:({'|'.join(COLLOCATE_KINDS)})=)?(.*)", re.DOTALL)


@dataclass(frozen=True)
class Found:
    """The hits in one block, in order, as ranges of tokens."""

    block: Block
    starts: Array
    ends: Array

    def only(self, which: Array) -> "Found":
        return Found(self.block, self.starts[which], self.ends[which])

    def per_document(self) -> Array:
        return np.diff(self.starts.searchsorted(self.block.bounds))

    def around(self, left: int, right: int) -> Array:
        """A row for each hit: where the words near it in its sentence are, or -1."""
        leftwards = self.block.walk(self.starts, -1, True)
        rightwards = self.block.walk(self.ends - 1, 1, True)
        return np.column_stack([next(walk) for walk in [leftwards] * left + [rightwards] * right])


class Counts(NamedTuple):
    """For each document of a search, in the order of their ids."""

    document_ids: Array
    hits: Array
    words: Array


class Search:
    def __init__(self, workspace: Workspace, connection: Connection, query: Query) -> None:
        self.workspace, self.connection, self.query = workspace, connection, query
        self.pattern = (
            read_cql(query.cql) if query.cql else read_phrase(query.phrase) if query.phrase else None
        )
        self.scope = find_scope(connection, query)
        self.lexicon = find_lexicon(workspace, query)
        self.meanings = find_meanings(workspace, self.lexicon, query)
        low = round((query.min_confidence or 0) * 1000)
        high = 1000 if query.max_confidence is None else round(query.max_confidence * 1000)
        self.confidence = None if (low, high) == (0, 1000) else (low, high)

    @property
    def title(self) -> str:
        query, titles = self.query, [meaning.title for meaning in self.meanings]
        pattern = [query.cql or f"“{query.phrase}”"] if self.pattern else []
        near = "".join(f" near {each.rpartition('=')[2]}" for each in query.near)
        return " · ".join(pattern + (titles[:1] if query.sense_key else titles)) + near

    @cached_property
    def blocks(self) -> Sequence[Block]:
        return read_blocks(self.workspace, self.connection, self.scope)

    @cached_property
    def labels(self) -> Labels:
        return get_labels(self.workspace, self.connection)

    @cached_property
    def label_ids(self) -> Array:
        """The labels that have all the meanings and occur in the collections."""
        used = select(label_counts.c.label_id).where(
            label_counts.c.label_id == labels.c.id,
            among(label_counts.c.collection_id, self.scope.collection_ids),
            label_counts.c.uses > 0,
        )
        conditions = (meaning.condition for meaning in self.meanings)
        return read_arrays(self.connection, [labels.c.id], *conditions, used.exists())[0]

    @cached_property
    def wanted(self) -> Array:
        """Whether each label has all the meanings."""
        return self._flags(self.label_ids if self.meanings else np.arange(1, self.labels.size))

    @cached_property
    def found(self) -> list[Found]:
        return list(self._find(self.confidence))

    def each_found(self) -> Iterable[Found]:
        """Tags are quick to find again, and may be too many to hold."""
        return self.found if self.query.needs_words else self._find(self.confidence)

    @property
    def unrated(self) -> int:
        """Further hits that a filter on confidence left out, because their tags have none."""
        if not self.confidence:
            return 0
        pairs = zip(self._find((UNRATED, UNRATED)), self.found, strict=True)
        return sum(len(np.setdiff1d(unrated.starts, found.starts)) for unrated, found in pairs)

    def grouping(self, by: str) -> Grouping:
        return get_grouping(self.workspace, self.connection, self.labels, by, self.query)

    def counts(self) -> Counts:
        ids = joined([block.document_ids for block in self.blocks])
        order = ids.argsort(kind="stable")
        order = order[self.scope.keeps(ids[order])]
        hits = [each.per_document() for each in self.each_found()]
        words = [block.words for block in self.blocks]
        return Counts(ids[order], joined(hits)[order], joined(words)[order])

    def type_uses(self, block: Block, confidence: tuple[int, int] | None = None) -> Array:
        """How many tokens each type has in the documents searched."""
        tokens, keeps = block.tokens, self.scope.keeps(block.document_ids)
        if confidence:
            tokens = tokens * block.rated(*confidence)
        if not keeps.all():
            tokens = tokens[np.repeat(keeps, np.diff(block.bounds))]
        return np.bincount(tokens, minlength=len(block.labels))

    def keyed(self, keys: Array) -> Iterator[tuple[Block, Array]]:
        """Where the hits' tags with a key are, in order. A hit counts once for a key, being one line."""
        for found in self.each_found():
            hits, positions = self._tags_in(found, self.confidence)
            its_keys = keys.take(found.block.labels_at(positions))
            if self.pattern:
                _, first = np.unique(hits * (int(keys.max()) + 1) + its_keys, return_index=True)
                first = first[positions[first].argsort(kind="stable")]
                positions, its_keys = positions[first], its_keys[first]
            yield found.block, positions[its_keys > 0]

    def label_uses(self, keys: Array | None) -> Array:
        """How many hits each label has, counting a hit once for each key; or with no keys, each tag."""
        return self._count_labels(keys) if self.pattern and keys is not None else self._tag_uses

    @cached_property
    def all_uses(self) -> Array:
        """How many tags each label has in the documents searched, whatever is searched for."""
        if self.scope.document_ids is None and not self.confidence:
            which = among(label_counts.c.collection_id, self.scope.collection_ids)
            ids, stored = read_arrays(self.connection, [label_counts.c.label_id, label_counts.c.uses], which)
            return sums(ids, stored, self.labels.size)
        uses = np.zeros(self.labels.size, int)
        for block in self.blocks:
            np.add.at(uses, block.labels, self.type_uses(block, self.confidence))
        uses[0] = 0
        return uses

    def untagged_uses(self, forms: int) -> Array:
        """How often each of so many forms stands outside any tag, in the documents searched."""
        uses = np.zeros(forms, int)
        for block in self.blocks:
            is_bare = (block.labels == 0) & (block.marks & JOINED == 0)
            np.add.at(uses, block.forms, self.type_uses(block) * is_bare)
        uses[0] = 0
        return uses

    def vocabulary(self) -> Vocabulary:
        """It has the forms of all the blocks searched."""
        for block in self.blocks:
            _ = block.numbered_forms
        return get_vocabulary(self.workspace)

    def lemmas(self) -> Names:
        """It has those of all the untagged words searched."""
        for block in self.blocks:
            _ = block.numbered_lemmas
        return get_vocabulary(self.workspace).lemmas

    def label_lemmas(self) -> Array:
        """Each label's number among `lemmas`."""
        column = self.labels.columns["lemma"]
        return np.asarray(self.lemmas().number(column.names.all())[column.of_labels])

    @cached_property
    def _tag_uses(self) -> Array:
        if not self.query.needs_words:
            return np.asarray(self.all_uses * self.wanted)
        found = [each.block.labels_at(self._tags_in(each, self.confidence)[1]) for each in self.found]
        return np.bincount(joined(found), minlength=self.labels.size)

    def _count_labels(self, keys: Array) -> Array:
        found = joined([block.labels_at(positions) for block, positions in self.keyed(keys)])
        return np.bincount(found, minlength=self.labels.size)

    def _flags(self, label_ids: Array) -> Array:
        flags = np.zeros(self.labels.size, bool)
        flags[label_ids] = True
        return flags

    def having(self, query: Query) -> Array:
        """Whether each label has the meaning that another query names."""
        conditions = (meaning.condition for meaning in find_meanings(self.workspace, self.lexicon, query))
        return self._flags(read_arrays(self.connection, [labels.c.id], *conditions)[0])

    def _find(self, confidence: tuple[int, int] | None) -> Iterator[Found]:
        found = self._matches(confidence)
        for written in self.query.near:
            found = self._near(found, written)
        return found

    def _matches(self, confidence: tuple[int, int] | None) -> Iterator[Found]:
        blocks = self.blocks
        matcher = self.pattern and Matcher(self.pattern, self)
        for block in blocks:
            if matcher:
                found = Found(block, *matcher.find(block))
                if self.meanings or confidence:
                    found = found.only(np.unique(self._tags_in(found, confidence)[0]))
            else:
                is_hit = block.of_tokens(self.wanted.take(block.labels))
                starts = np.flatnonzero(is_hit & block.rated(*confidence) if confidence else is_hit)
                found = Found(block, starts, block.tag_ends(starts))
            if self.scope.document_ids is not None:
                found = found.only(np.repeat(self.scope.keeps(block.document_ids), found.per_document()))
            yield found

    def _tags_in(self, found: Found, confidence: tuple[int, int] | None) -> tuple[Array, Array]:
        """The tags that start in hits and meet the conditions: which hit each is in, and where."""
        if not self.pattern:
            return np.arange(len(found.starts)), found.starts
        lengths = found.ends - found.starts
        hits = np.repeat(np.arange(len(lengths)), lengths)
        positions = np.arange(len(hits)) + (found.ends - lengths.cumsum())[hits]
        fits = self.wanted.take(found.block.labels_at(positions))
        if confidence:
            fits &= found.block.rated(*confidence)[positions]
        return hits[fits], positions[fits]

    def _near(self, everywhere: Iterable[Found], written: str) -> Iterator[Found]:
        match = _NEAR.fullmatch(written.strip())
        assert match
        left, right, kind, name = (
            int(match[1] or WINDOW),
            int(match[2] or WINDOW),
            match[3] or "lemma",
            match[4],
        )
        if not name.strip() or not left + right or max(left, right) > MAX_WINDOW:
            raise InputError(
                f"Write the collocate {written[:60]!r} as a lemma, or as in 2L0R:supersense=noun.group, "
                f"with up to {MAX_WINDOW} words on each side."
            )
        if kind == "lemma":
            of_labels, lemmas = self.label_lemmas(), self.lemmas()
            number = lemmas.find(name) or lemmas.find("_".join(name.lower().split())) or -1
        else:
            of_labels = self.having(Query().narrowed(GROUPINGS[kind], name))
        for found in everywhere:
            block = found.block
            is_meant = lemma_keys(block, of_labels) == number if kind == "lemma" else of_labels[block.labels]
            is_near = is_meant.take(block.tokens[found.around(left, right)]).any(axis=1)
            yield found.only(np.asarray(is_near))

    def beside(self, query: Query) -> "Search":
        """Another search in the same snapshot."""
        return Search(self.workspace, self.connection, query)


def lemma_keys(block: Block, of_labels: Array) -> Array:
    """For each type. A tagged word goes by its label, and any other that stands alone by its form."""
    is_alone = block.marks & (WORD | JOINED) == WORD
    return np.where(block.labels > 0, of_labels.take(block.labels), block.lemmas * is_alone)


def require_meaning(query: Query) -> None:
    if not query.names_meaning:
        raise InputError(
            "Say what to find: a word, lemma, sense key, synset, supersense, Roget head, frame, "
            "phrase or pattern."
        )


def answered(workspace: Workspace, query: Query, answer: Callable[[Search], T]) -> T:
    with opened(workspace, query, answer) as result:
        return result


@contextmanager
def opened(workspace: Workspace, query: Query, begin: Callable[[Search], T]) -> Iterator[T]:
    """Run `begin` in a snapshot, which stays open. If it lacks words, index them and start again."""
    fruitless = 0
    while fruitless < _MOST_FRUITLESS:
        with snapshot(workspace.database) as connection:
            if not workspace.database.is_sqlite:
                connection.exec_driver_sql(_POSTGRES_SETTINGS)
            try:
                result = begin(Search(workspace, connection, query))
            except UnindexedError as error:
                lacking = error.documents
            else:
                yield result
                return
        fruitless += not complete_index(workspace, lacking)
    raise NotReadyError("The words of these documents cannot be indexed yet. Try again.")
