"""One wordnet, read from the database."""

import re
import sys
import threading
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, Text, cast, func, select

from lexdb.db.bulk import batched
from lexdb.db.database import Database
from lexdb.db.tables import wordnets as tables
from lexdb.db.tables.resources import resources
from lexdb.errors import NotReadyError
from lexdb.types import Pos, Sense, Synset
from lexdb.types.frozen import quick_maker

AnyRow = Row[*tuple[Any, ...]]
_Query = Select[*tuple[Any, ...]]

Entries = dict[tuple[str, Pos], int]

_BETWEEN_LEMMAS = "\n\x1f"  # a line of a file cannot hold the first, nor XML the second
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

_make_sense = quick_maker(Sense)

_entry, _sense, _synset = tables.entries.c, tables.senses.c, tables.synsets.c
_target = tables.synsets.alias("target")

_SENSES = select(
    _sense.identifier,
    _sense.is_key,
    _entry.lemma,
    _entry.pos,
    _synset.identifier,
    _synset.name,
    _synset.ili,
    _synset.gloss,
    _synset.supersense,
    _sense.form,
    _sense.rank,
    _sense.tag_count,
    _synset.instance,
).select_from(tables.entries.join(tables.senses).join(tables.synsets))
# As three strings, which is several times quicker than a row for each entry.
_ENTRIES = select(
    func.aggregate_strings(_entry.lemma, _BETWEEN_LEMMAS),
    func.aggregate_strings(_entry.pos, ""),
    func.aggregate_strings(cast(_entry.tag_count, Text), " "),
)
_SYNSETS = select(
    _synset.identifier, _synset.pos, _synset.name, _synset.ili, _synset.supersense, _synset.gloss
).order_by(_synset.id)
_WORDS = (
    select(_synset.identifier, tables.words.c.form)
    .select_from(tables.synsets.join(tables.senses).join(tables.words))
    .order_by(tables.words.c.id)
)
_EXAMPLES = (
    select(_synset.identifier, tables.examples.c.text)
    .select_from(tables.synsets.join(tables.examples))
    .order_by(tables.examples.c.position)
)
_RELATIONS = (
    select(_synset.identifier, tables.relations.c.name, _target.c.identifier)
    .join_from(tables.synsets, tables.relations, tables.relations.c.source_id == _synset.id)
    .join(_target, tables.relations.c.target_id == _target.c.id)
    .order_by(tables.relations.c.id)
)


class StoredLexicon:
    """Implements `types.Lexicon`. It caches only what exists, so it never outgrows the wordnet."""

    def __init__(self, database: Database, resource: AnyRow) -> None:
        self.resource_id: int = resource.id
        self.inventory: str = resource.name
        self.version: str = resource.version
        self.selector = f"{resource.name}:{resource.version}"  # chooses this wordnet wherever `lang` is taken
        self.title: str = resource.title
        self.language: str = resource.language
        self.checksum: str = resource.checksum
        self._database = database
        self._lock = threading.Lock()
        self._thread = threading.local()
        self._entries: Entries | None = None
        self._irregular_forms: dict[tuple[str, Pos], tuple[str, ...]] | None = None
        self._senses: dict[tuple[str, Pos], tuple[Sense, ...]] = {}

    @property
    def concepts(self) -> "StoredLexicon":
        """The wordnet whose graph holds all of this one's synsets."""
        return self

    def entries(self) -> Entries:
        with self._lock:
            if self._entries is None:
                with self.read() as connection:
                    query = _ENTRIES.where(_entry.resource_id == self.resource_id)
                    lemmas, classes, counts = connection.execute(query).one()
                entries: Iterable[Any] = (
                    zip(lemmas.split(_BETWEEN_LEMMAS), classes, strict=True) if lemmas else ()
                )
                self._entries = dict(zip(entries, map(int, (counts or "").split()), strict=True))
            return self._entries

    def irregular_forms(self) -> Mapping[tuple[str, Pos], Sequence[str]]:
        if self._irregular_forms is not None:  # asked for with each new word, too often for the lock
            return self._irregular_forms
        with self._lock:
            if self._irregular_forms is None:
                form = tables.irregular_forms.c
                query = select(form.form, form.pos, form.lemma).where(form.resource_id == self.resource_id)
                rows = self._stream(query.order_by(form.id))
                self._irregular_forms = _grouped(((text, pos), lemma) for text, pos, lemma in rows)
            return self._irregular_forms

    def senses(self, entries: Collection[tuple[str, Pos]]) -> Mapping[tuple[str, Pos], tuple[Sense, ...]]:
        known = self.entries()
        wanted = [entry for entry in entries if entry in known]
        if missing := {entry[0] for entry in wanted if entry not in self._senses}:
            rows = self.matching(_SENSES.where(_entry.resource_id == self.resource_id), _entry.lemma, missing)
            found = sorted(map(self._as_sense, rows), key=attrgetter("rank"))  # quicker here than in SQL
            # Threads may fetch the same entry at once, but each stores only whole, equal tuples.
            self._senses.update(_grouped([((sense.lemma, sense.pos), sense) for sense in found]))
        return {entry: self._senses[entry] for entry in wanted}

    def senses_by_id(self, ids: Collection[str]) -> Mapping[str, Sense]:
        query = _SENSES.where(_sense.resource_id == self.resource_id)
        return {row[0]: self._as_sense(row) for row in self.matching(query, _sense.identifier, ids)}

    def synsets(self, ids: Collection[str]) -> Mapping[str, Synset]:
        if not ids:
            return {}
        with self.one_connection():
            rows, words, examples = (
                self.matching(self._own(query), _synset.identifier, ids)
                for query in (_SYNSETS, _WORDS, _EXAMPLES)
            )
        return {synset.id: synset for synset in _as_synsets(rows, words, examples)}

    def related(self, ids: Collection[str]) -> Mapping[str, Sequence[tuple[str, str]]]:
        """Each pair comes once, however many words it joins. Every id asked for has an answer."""
        pairs: dict[str, dict[tuple[str, str], None]] = {id_: {} for id_ in ids}
        for source, name, target in self.matching(self._own(_RELATIONS), _synset.identifier, ids):
            pairs[source][sys.intern(name), target] = None
        return {source: tuple(found) for source, found in pairs.items()}

    def synset_ids(self, ids: Collection[str]) -> set[str]:
        """Those of the ids that the wordnet has."""
        return {
            row[0] for row in self.matching(self._own(select(_synset.identifier)), _synset.identifier, ids)
        }

    def synsets_by_ili(self, ilis: Collection[str]) -> Mapping[str, Sequence[str]]:
        """The ids of the synsets that have each interlingual id."""
        query = select(_synset.ili, _synset.identifier, _synset.resource_id).order_by(_synset.id)
        # Filtering by resource in SQL leads SQLite to scan the whole wordnet.
        return _grouped(
            row[:2] for row in self.matching(query, _synset.ili, ilis) if row[2] == self.resource_id
        )

    def senses_by_synset(self, ids: Collection[str]) -> Mapping[str, Sequence[Sense]]:
        rows = self.matching(self._own(_SENSES).order_by(_sense.id), _synset.identifier, ids)
        return _grouped((sense.synset, sense) for sense in map(self._as_sense, rows))

    def all_senses(self) -> Iterator[Sense]:
        query = _SENSES.where(_sense.resource_id == self.resource_id).order_by(_sense.id)
        return map(self._as_sense, self._stream(query))

    def all_synsets(self) -> Iterator[Synset]:
        return _as_synsets(*(self._stream(self._own(query)) for query in (_SYNSETS, _WORDS, _EXAMPLES)))

    def all_relations(self) -> Iterator[tuple[str, str, str]]:
        """One triple for each pointer, so a triple repeats where it joins several pairs of words."""
        for source, name, target in self._stream(self._own(_RELATIONS)):
            yield source, sys.intern(name), target

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A connection whose answers are refused if this wordnet has gone, since they would be empty."""
        if held := getattr(self._thread, "connection", None):
            yield held
            return
        with self._database.read() as connection:
            yield connection
            if connection.scalar(select(resources.c.id).where(resources.c.id == self.resource_id)) is None:
                raise NotReadyError(f"{self.title} was reloaded or removed while in use. Try again.")

    @contextmanager
    def one_connection(self) -> Iterator[None]:
        """Within this, the thread's reads share one connection, which spares most of their round trips."""
        outer = getattr(self._thread, "connection", None)
        with self.read() as self._thread.connection:
            try:
                yield
            finally:
                self._thread.connection = outer

    def _own(self, query: _Query) -> _Query:
        return query.where(_synset.resource_id == self.resource_id)

    def _stream(self, query: _Query) -> Iterator[AnyRow]:
        with self.read() as connection, connection.execute(query.execution_options(yield_per=500)) as result:
            for rows in result.partitions():
                yield from rows

    def matching(self, query: _Query, column: ColumnElement[str], values: Iterable[str]) -> list[AnyRow]:
        batches = list(batched(sorted(filter(is_storable, set(values))), 500))
        if not batches:
            return []
        with self.read() as connection:
            return [
                row for batch in batches for row in connection.execute(query.where(column.in_(batch))).all()
            ]

    def _as_sense(self, row: AnyRow) -> Sense:
        id_, is_key, lemma, pos, synset, name, ili, gloss, supersense, form, rank, count, instance = row
        return _make_sense(
            self.inventory,
            self.version,
            id_,
            id_ if is_key else None,
            lemma,
            pos,
            synset,
            name,
            ili,
            gloss,
            supersense and sys.intern(supersense),
            lemma if form == lemma else form,  # one string where they are equal
            rank,
            count,
            instance,
        )


def is_storable(text: str) -> bool:
    """Whether the databases accept this text. What they do not can match nothing."""
    return not _UNSTORABLE.search(text)


def _as_synsets(
    rows: Iterable[AnyRow], word_rows: Iterable[AnyRow], example_rows: Iterable[AnyRow]
) -> Iterator[Synset]:
    words, examples = _grouped(word_rows), _grouped(example_rows)
    for id_, pos, name, ili, supersense, gloss in rows:
        yield Synset(id_, pos, name, ili, supersense, words.get(id_, ()), gloss, examples.get(id_, ()))


def _grouped(pairs: Iterable[Sequence[Any]]) -> dict[Any, tuple[Any, ...]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return {key: tuple(values) for key, values in groups.items()}
