"""A wordnet with the senses that users have added to it."""

import re
from collections import ChainMap, Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, MutableMapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import cast

from sqlalchemy import Connection, select

from lexdb.db.database import Database
from lexdb.db.tables.corrections import added_senses
from lexdb.services.resources.wordnet_reader import AnyRow, StoredLexicon
from lexdb.types import Pos, Sense, Synset

ADDED_PREFIX = "99"  # of an added synset's id: far past any offset in a wordnet's files

# A file that states no version of its own is given one from its content, which any edit changes.
_CONTENT_MARK = re.compile(r"(?:^|(?<=\+))[0-9a-f]{8}$")

_Entry = tuple[str, Pos]


@dataclass(frozen=True)
class AddedSense:
    """The only sense of a synset of its own."""

    number: int
    sense: Sense
    hypernym: str
    author: str | None
    created_at: float

    @property
    def synset(self) -> Synset:
        sense = self.sense
        return Synset(sense.synset, sense.pos, None, None, sense.supersense, (sense.form,), sense.gloss, ())


class ExtendedLexicon(StoredLexicon):
    """Answers for added senses wherever they are asked for by name.

    The `all_` methods leave them out, so that a model built from those holds whatever is added.
    """

    def __init__(self, database: Database, resource: AnyRow, base: StoredLexicon) -> None:
        super().__init__(database, resource)
        self.base = base
        self.added = _read_added(database, base)
        self._by_synset = {each.sense.synset: each for each in self.added}
        self._by_entry: dict[_Entry, tuple[Sense, ...]] = defaultdict(tuple)
        self._related = defaultdict(list)
        # Another file may have been loaded as the same version.
        known = {*base.synsets({each.hypernym for each in self.added}), *self._by_synset}
        self.hypernyms = {each.sense.synset: each.hypernym for each in self.added if each.hypernym in known}
        for each in self.added:
            self._by_entry[each.sense.lemma, each.sense.pos] += (each.sense,)
        for synset, hypernym in self.hypernyms.items():
            self._related[synset].append(("hypernym", hypernym))
            self._related[hypernym].append(("hyponym", synset))

    @property
    def concepts(self) -> StoredLexicon:
        return self.base.concepts

    def entries(self) -> Mapping[_Entry, int]:
        listed = cast(MutableMapping[_Entry, int], self.base.entries())  # a ChainMap only reads it
        return ChainMap(listed, dict.fromkeys(self._by_entry, 0))

    def irregular_forms(self) -> Mapping[_Entry, Sequence[str]]:
        return self.base.irregular_forms()

    def senses(self, entries: Collection[_Entry]) -> Mapping[_Entry, tuple[Sense, ...]]:
        listed = self.base.senses(entries)
        both = {entry: listed.get(entry, ()) + self._by_entry.get(entry, ()) for entry in entries}
        return {entry: senses for entry, senses in both.items() if senses}

    def senses_by_id(self, ids: Collection[str]) -> Mapping[str, Sense]:
        added = {each.sense.id: each.sense for each in self.added if each.sense.id in ids}
        return {**self.base.senses_by_id(ids), **added}

    def senses_by_synset(self, ids: Collection[str]) -> Mapping[str, Sequence[Sense]]:
        added = {id_: (self._by_synset[id_].sense,) for id_ in ids if id_ in self._by_synset}
        return {**self.base.senses_by_synset(ids), **added}

    def synsets(self, ids: Collection[str]) -> Mapping[str, Synset]:
        added = {id_: self._by_synset[id_].synset for id_ in ids if id_ in self._by_synset}
        return {**self.base.synsets(ids), **added}

    def synset_ids(self, ids: Collection[str]) -> set[str]:
        return self.base.synset_ids(ids) | (self._by_synset.keys() & ids)

    def related(self, ids: Collection[str]) -> Mapping[str, Sequence[tuple[str, str]]]:
        return {id_: (*pairs, *self._related.get(id_, ())) for id_, pairs in self.base.related(ids).items()}

    def all_synsets(self) -> Iterator[Synset]:
        return self.base.all_synsets()

    def all_relations(self) -> Iterator[tuple[str, str, str]]:
        return self.base.all_relations()

    def read(self) -> AbstractContextManager[Connection]:  # type: ignore[override]
        return self.base.read()

    def one_connection(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return self.base.one_connection()


def without_additions(lexicon: StoredLexicon) -> StoredLexicon:
    return lexicon.base if isinstance(lexicon, ExtendedLexicon) else lexicon


def added_to(lexicon: StoredLexicon) -> Sequence[AddedSense]:
    return lexicon.added if isinstance(lexicon, ExtendedLexicon) else ()


def added_hypernyms(lexicon: StoredLexicon) -> Mapping[str, str]:
    """The hypernym of each added synset."""
    return lexicon.hypernyms if isinstance(lexicon, ExtendedLexicon) else {}


def added_synset(number: int, pos: str) -> str:
    return f"{ADDED_PREFIX}{number:06}-{pos}"


def is_same_wordnet(lexicon: StoredLexicon, version: str) -> bool:
    """Whether a version is the lexicon's own, or that of its file before or after an edit."""
    # Each language of the Open Multilingual Wordnet has the synsets of WordNet 3.0, whatever its source.
    unmarked = {_CONTENT_MARK.sub("", each) for each in (lexicon.version, version)}
    return len(unmarked) == 1 or lexicon.inventory.startswith("omw-")


def _read_added(database: Database, base: StoredLexicon) -> list[AddedSense]:
    column = added_senses.c
    query = select(added_senses).where(column.inventory == base.inventory, column.removed_at.is_(None))
    with database.read() as connection:
        rows = [
            row for row in connection.execute(query.order_by(column.id)) if is_same_wordnet(base, row.version)
        ]
    listed = base.senses({(row.lemma, row.pos) for row in rows})
    ranks = Counter({entry: len(senses) for entry, senses in listed.items()})
    added = []
    for row in rows:
        ranks[row.lemma, row.pos] += 1
        synset = added_synset(row.id, row.pos)
        sense = Sense(
            *(row.inventory, base.version, row.key or f"{row.lemma}@{synset}", row.key, row.lemma, row.pos),
            synset=synset,
            name=None,
            ili=None,
            gloss=row.gloss,
            supersense=row.supersense,
            form=row.form,
            rank=ranks[row.lemma, row.pos],
        )
        added.append(AddedSense(row.id, sense, row.hypernym, row.author, row.created_at))
    return added
