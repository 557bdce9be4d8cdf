"""A wordnet with the senses added to it: users' own, and the supplement's."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from lexdb.db.database import Database
from lexdb.db.tables.corrections import added_senses
from lexdb.db.tables.wordnets import entries, senses, synsets
from lexdb.lang.en.modern import ModernSynset, modern_synsets
from lexdb.services.resources.supplement import MARK
from lexdb.services.resources.wordnet_reader import AnyRow, Entries, StoredLexicon
from lexdb.types import Pos, Sense, Synset

ADDED_PREFIX = "99"  # of an added synset's id: far past any offset in a wordnet's files

# A file that states no version of its own is given one from its content, which any edit changes.
_CONTENT_MARK = re.compile(r"(?:^|(?<=\+))[0-9a-f]{8}$")

_REVERSES = {"hypernym": "hyponym", "similar": "similar"}

_Entry = tuple[str, Pos]


@dataclass(frozen=True)
class AddedSense:
    """A user's is the only sense of a synset of its own."""

    number: int
    sense: Sense
    hypernym: str
    author: str | None = None
    created_at: float = 0
    examples: tuple[str, ...] = ()
    relation: str = "hypernym"  # or, for the supplement's adjectives and adverbs, "similar"


class ExtendedLexicon(StoredLexicon):
    """Answers for added senses wherever they are asked for by name.

    The `all_` methods leave them out, so that a model built from those holds whatever is added.
    """

    def __init__(
        self, database: Database, resource: AnyRow, base: StoredLexicon, *, with_supplement: bool
    ) -> None:
        super().__init__(database, resource)
        self.base = base
        self.has_supplement = with_supplement
        rows, modern = _read_added(database, base), modern_synsets() if with_supplement else ()
        ranks = _sense_counts(base, {row.lemma for row in rows}.union(*(each.words for each in modern)))
        # Another file may have been loaded as the same version, so a hypernym may be missing.
        supersenses = _supersenses(base, {row.hypernym for row in rows} | {each.hypernym for each in modern})
        self.own = [_own_sense(base, row, ranks) for row in rows]
        self.added = [
            *self.own,
            *(sense for each in modern for sense in _modern_senses(base, each, supersenses, ranks)),
        ]
        self._by_id = {each.sense.id: each.sense for each in self.added}
        self._by_synset: dict[str, list[AddedSense]] = {}
        self._by_entry: dict[_Entry, tuple[Sense, ...]] = defaultdict(tuple)
        for each in self.added:
            self._by_synset.setdefault(each.sense.synset, []).append(each)
            self._by_entry[each.sense.lemma, each.sense.pos] += (each.sense,)
        self.hypernyms: dict[str, str] = {}
        self.links: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for synset, (each, *_) in self._by_synset.items():
            if each.hypernym in supersenses or each.hypernym in self._by_synset:
                self.links[synset].append((each.relation, each.hypernym))
                self.links[each.hypernym].append((_REVERSES[each.relation], synset))
                if each.relation == "hypernym":
                    self.hypernyms[synset] = each.hypernym

    @property
    def concepts(self) -> StoredLexicon:
        return self.base.concepts

    def entries(self) -> Entries:
        # A copy, since tagging asks of it far too often for a look-up in two layers.
        with self._lock:
            if self._entries is None:
                self._entries = dict.fromkeys(self._by_entry, 0) | self.base.entries()
            return self._entries

    def irregular_forms(self) -> Mapping[_Entry, Sequence[str]]:
        return self.base.irregular_forms()

    def senses(self, entries: Collection[_Entry]) -> Mapping[_Entry, tuple[Sense, ...]]:
        listed = self.base.senses(entries)
        both = {entry: listed.get(entry, ()) + self._by_entry.get(entry, ()) for entry in entries}
        return {entry: senses for entry, senses in both.items() if senses}

    def senses_by_id(self, ids: Collection[str]) -> Mapping[str, Sense]:
        return {**self.base.senses_by_id(ids), **{id_: self._by_id[id_] for id_ in ids if id_ in self._by_id}}

    def senses_by_synset(self, ids: Collection[str]) -> Mapping[str, Sequence[Sense]]:
        added = {id_: [each.sense for each in self._by_synset[id_]] for id_ in ids if id_ in self._by_synset}
        return {**self.base.senses_by_synset(ids), **added}

    def synsets(self, ids: Collection[str]) -> Mapping[str, Synset]:
        added = {id_: _synset(self._by_synset[id_]) for id_ in ids if id_ in self._by_synset}
        return {**self.base.synsets(ids), **added}

    def synset_ids(self, ids: Collection[str]) -> set[str]:
        return self.base.synset_ids(ids) | (self._by_synset.keys() & ids)

    def related(self, ids: Collection[str]) -> Mapping[str, Sequence[tuple[str, str]]]:
        return {id_: (*pairs, *self.links.get(id_, ())) for id_, pairs in self.base.related(ids).items()}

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
    """Users' own senses, then the supplement's."""
    return lexicon.added if isinstance(lexicon, ExtendedLexicon) else ()


def has_supplement(lexicon: StoredLexicon) -> bool:
    return isinstance(lexicon, ExtendedLexicon) and lexicon.has_supplement


def added_by_users(lexicon: StoredLexicon) -> Sequence[AddedSense]:
    return lexicon.own if isinstance(lexicon, ExtendedLexicon) else ()


def added_links(lexicon: StoredLexicon, synset: str) -> Sequence[tuple[str, str]]:
    """The synset's (relation, target) pairs that have an added synset at either end."""
    return lexicon.links.get(synset, ()) if isinstance(lexicon, ExtendedLexicon) else ()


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


def _read_added(database: Database, base: StoredLexicon) -> list[AnyRow]:
    column = added_senses.c
    query = select(added_senses).where(column.inventory == base.inventory, column.removed_at.is_(None))
    with database.read() as connection:
        return [
            row for row in connection.execute(query.order_by(column.id)) if is_same_wordnet(base, row.version)
        ]


def _sense_counts(base: StoredLexicon, lemmas: Collection[str]) -> Counter[_Entry]:
    query = select(entries.c.lemma, entries.c.pos, func.count()).join_from(entries, senses)
    query = query.where(entries.c.resource_id == base.resource_id).group_by(entries.c.lemma, entries.c.pos)
    return Counter(
        {(lemma, pos): count for lemma, pos, count in base.matching(query, entries.c.lemma, lemmas)}
    )


def _supersenses(base: StoredLexicon, ids: Collection[str]) -> dict[str, str | None]:
    """Of those synsets that the wordnet has."""
    query = select(*synsets.c["identifier", "supersense"]).where(synsets.c.resource_id == base.resource_id)
    found = {row[0]: row[1] for row in base.matching(query, synsets.c.identifier, ids)}
    # A linked wordnet has more synsets than rows.
    return found | {id_: each.supersense for id_, each in base.synsets(set(ids) - found.keys()).items()}


def _own_sense(base: StoredLexicon, row: AnyRow, ranks: Counter[_Entry]) -> AddedSense:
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
    return AddedSense(row.id, sense, row.hypernym, row.author, row.created_at)


def _modern_senses(
    base: StoredLexicon, synset: ModernSynset, supersenses: Mapping[str, str | None], ranks: Counter[_Entry]
) -> Iterator[AddedSense]:
    examples = tuple(each.replace("[", "").replace("]", "") for each in synset.examples)
    relation = "hypernym" if synset.pos in "nv" else "similar"
    for lemma in synset.words:
        ranks[lemma, synset.pos] += 1
        sense = Sense(
            *(base.inventory, base.version, synset.key(lemma), synset.key(lemma), lemma, synset.pos),
            synset=synset.id,
            name=None,
            ili=None,
            gloss=synset.gloss + MARK,
            supersense=supersenses.get(synset.hypernym),
            form=lemma,
            rank=ranks[lemma, synset.pos],
        )
        yield AddedSense(synset.number, sense, synset.hypernym, examples=examples, relation=relation)


def _synset(members: Sequence[AddedSense]) -> Synset:
    sense, words = members[0].sense, tuple(each.sense.form for each in members)
    return Synset(
        sense.synset, sense.pos, None, None, sense.supersense, words, sense.gloss, members[0].examples
    )
