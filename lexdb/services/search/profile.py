"""Profiles: the uses of each sense, supersense or Roget head, alone or against a reference."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, func, select

from lexdb.db.portable import snapshot
from lexdb.db.tables.documents import collections, labels
from lexdb.db.tables.thesaurus import roget_heads, roget_links
from lexdb.errors import InputError
from lexdb.services.documents.collections import get_collection
from lexdb.services.documents.labels import read_labels
from lexdb.services.lexicon.queries import find_senses, tidy
from lexdb.services.paging import PAGE_SIZE, Page, page_of
from lexdb.services.resources.collection_names import IS_CORPUS
from lexdb.services.resources.thesaurus import get_thesaurus
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.search.keyness import Keyness, keyness
from lexdb.services.search.meanings import IS_THEME, concept_in, find_meanings, used_labels
from lexdb.services.search.query import Query
from lexdb.services.search.scope import Scope, among, find_scope
from lexdb.services.workspace import Workspace
from lexdb.types import Sense

# Each grouping, with the field of a query that finds a row's lines.
GROUPINGS = {"sense": "sense_key", "supersense": "supersense", "roget": "roget"}

_Uses = dict[str, dict[str, int]]  # by key, then by part of speech


@dataclass(frozen=True)
class Row:
    key: str  # a sense's id, a supersense or a head's number
    title: str
    uses: int
    share: float  # of the profile's `tags`
    sense: Sense | None
    keyness: Keyness | None

    def as_json(self) -> dict[str, Any]:
        record = {"key": self.key, "title": self.title, "uses": self.uses, "share": round(self.share, 6)}
        if sense := self.sense:
            record |= {"lemma": sense.lemma, "pos": sense.pos, "synset": sense.synset, "gloss": sense.gloss}
        if self.keyness:
            record |= {name: round(value, 3) for name, value in self.keyness._asdict().items()}
        return record


@dataclass(frozen=True)
class Profile(Page[Row]):
    total: int  # rows, on all pages
    tags: int  # that the query matches
    by_word_class: bool  # whether keyness compares each part of speech with itself


def get_profile(
    workspace: Workspace,
    query: Query,
    *,
    by: str = "sense",
    reference: str | None = None,
    rarer: bool = False,
    cursor: int | None = None,
    limit: int = PAGE_SIZE,
) -> Profile:
    """The commonest first; with a reference, those that are commoner here (or `rarer`), by log-likelihood.

    A word's profile also lists the senses that it never has here.
    """
    if by not in GROUPINGS:
        raise InputError(f"There is no profile by {by[:60]!r}. Choose from {', '.join(GROUPINGS)}.")
    scope = find_scope(workspace, query)
    counter = _Counter(workspace, scope, query, by)
    other = _reference(workspace, scope, reference, by) if reference else None
    unused = _senses_of_word(workspace, scope, query) if by == "sense" and not other else {}
    keys: dict[str, Keyness] = {}
    by_word_class = False
    with snapshot(workspace.database) as connection:
        if other and scope.document_ids is None:
            scope = replace(
                scope, collection_ids=[*set(scope.collection_ids).difference(other.collection_ids)]
            )
        uses, tags = counter.count(connection, scope)
        totals = dict.fromkeys(unused, 0) | {key: sum(counts.values()) for key, counts in uses.items()}
        if other:
            both = among(collections.c.id, [*scope.collection_ids, *other.collection_ids])
            by_word_class = bool(connection.scalar(select(func.count()).where(both, IS_CORPUS)))
            keys = _compare(connection, counter, uses, scope, other, by_word_class, rarer)
            order = sorted(keys, key=lambda key: (-keys[key].log_likelihood, key))
        else:
            order = sorted(totals if unused else sorted(totals), key=totals.__getitem__, reverse=True)
        page = page_of(order, cursor=cursor, limit=limit)
        senses = unused | _labelled(connection, page.items) if by == "sense" else {}
    titles = counter.titles | {
        key: (sense.form or sense.lemma).replace("_", " ") for key, sense in senses.items()
    }
    rows = [
        Row(key, titles.get(key, key), count, count / (tags or 1), senses.get(key), keys.get(key))
        for key, count in ((key, totals.get(key, 0)) for key in page.items)
    ]
    return Profile(rows, page.next, len(order), tags, by_word_class)


class _Counter:
    """Counts a query's tags by one grouping, in any scope."""

    def __init__(self, workspace: Workspace, scope: Scope, query: Query, by: str) -> None:
        self._by = by
        self._meanings = find_meanings(workspace, scope.lexicon, query)
        self._is_selective = query.names_meaning
        self.titles: dict[str, str] = {}
        if by == "roget":
            thesaurus = get_thesaurus(workspace)
            self.titles = dict(thesaurus.titles())
            self._linked = (
                IS_THEME
                & (roget_links.c.wordnet_id == thesaurus.wordnet_id)
                & (roget_links.c.synset == concept_in(get_lexicon(workspace)))
            )

    def count(self, connection: Connection, scope: Scope) -> tuple[_Uses, int]:
        """The uses of each key, and the number of tags. A tag may have no key, or several Roget heads."""
        counts = scope.counts(used_labels(connection, scope, self._meanings) if self._is_selective else None)
        query = select(func.sum(counts.c.uses)).join_from(counts, labels, labels.c.id == counts.c.label_id)
        if not self._is_selective:
            query = query.where(*(meaning.condition for meaning in self._meanings))
        grouped, key = query, labels.c.sense_id if self._by == "sense" else labels.c.supersense
        if self._by == "roget":
            grouped, key = (
                query.outerjoin(roget_links, self._linked).outerjoin(roget_heads),
                roget_heads.c.number,
            )
        rows = connection.execute(grouped.add_columns(key, labels.c.pos).group_by(key, labels.c.pos)).all()
        uses: _Uses = defaultdict(dict)
        for count, name, pos in rows:
            if name:
                uses[name][pos] = int(count)
        tags = connection.scalar(query) if self._by == "roget" else sum(row[0] for row in rows)
        return dict(uses), int(tags or 0)


def _reference(workspace: Workspace, scope: Scope, name: str, by: str) -> Scope:
    collection = get_collection(workspace, name)
    if scope.document_ids is None and list(scope.collection_ids) == [collection.id]:
        raise InputError(f"{collection.name!r} cannot be compared with itself. Choose another reference.")
    if by == "sense" and collection.language != scope.lexicon.language:
        raise InputError(f"{collection.name!r} is in another language. Compare supersenses or Roget themes.")
    return replace(scope, collection_ids=[collection.id], document_ids=None)


def _compare(
    connection: Connection,
    counter: _Counter,
    uses: _Uses,
    scope: Scope,
    other: Scope,
    by_word_class: bool,
    rarer: bool,
) -> dict[str, Keyness]:
    """Documents that are part of the reference are compared with the rest of it."""
    theirs, _ = counter.count(connection, other)
    sizes, their_sizes = _sizes(connection, scope), _sizes(connection, other)
    if scope.document_ids is not None and set(other.collection_ids) <= set(scope.collection_ids):
        shared = replace(scope, document_ids=scope.documents_in(connection, other))
        their_sizes -= _sizes(connection, shared)
        for key, counts in counter.count(connection, shared)[0].items():
            theirs[key] = Counter(theirs[key]) - Counter(counts)

    def strata(counts: Mapping[str, int]) -> Mapping[str, int]:
        # A corpus may be tagged in part: half of SemCor has only its verbs tagged.
        return counts if by_word_class else {"": sum(counts.values())}

    ours, others = strata(sizes), strata(their_sizes)
    found = {}
    for key in theirs if rarer else uses:
        result = keyness(strata(uses.get(key, {})), ours, strata(theirs.get(key, {})), others)
        if result and (result.log_ratio < 0 if rarer else result.log_ratio > 0):
            found[key] = result
    return found


def _sizes(connection: Connection, scope: Scope) -> Counter[str]:
    counts = scope.counts()
    query = select(labels.c.pos, func.sum(counts.c.uses)).join_from(
        counts, labels, labels.c.id == counts.c.label_id
    )
    return Counter({pos: int(uses) for pos, uses in connection.execute(query.group_by(labels.c.pos))})


def _senses_of_word(workspace: Workspace, scope: Scope, query: Query) -> dict[str, Sense]:
    """In the wordnet's order, if the query names a word and no other meaning."""
    word = query.word or query.lemma
    if not word or replace(query, word=None, lemma=None).names_meaning:
        return {}
    return {
        sense.id: sense
        for (lemma, pos), senses in find_senses(workspace, scope.lexicon, word).items()
        if query.pos in (None, pos) and (not query.lemma or lemma == tidy(query.lemma))
        for sense in senses
    }


def _labelled(connection: Connection, sense_ids: Sequence[str]) -> dict[str, Sense]:
    """Where wordnets share a sense key, the first that was used speaks for it."""
    first = select(func.min(labels.c.id)).where(labels.c.sense_id.in_(sense_ids)).group_by(labels.c.sense_id)
    return {sense.id: sense for sense in read_labels(connection, connection.scalars(first).all()).values()}
