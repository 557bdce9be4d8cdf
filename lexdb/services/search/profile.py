"""Profiles: the uses of each sense, supersense, Roget head, frame or field, alone or against a reference."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np

from lexdb.db.packed_words import Array
from lexdb.errors import InputError
from lexdb.formats.exports.charts import Bar, bar_chart
from lexdb.services.lexicon.queries import find_senses, tidy
from lexdb.services.paging import PAGE_SIZE
from lexdb.services.search.comparing import describe, find_sides, is_corpus, never_tagged
from lexdb.services.search.groupings import GROUPINGS, Grouping, Named, name_keys, name_sense
from lexdb.services.search.keyness import Keyness, keyness
from lexdb.services.search.matches import Search, answered
from lexdb.services.search.numbers import joined, sums
from lexdb.services.search.query import Condition, Query
from lexdb.services.search.reports import Report, paged
from lexdb.services.workspace import Workspace
from lexdb.types import Sense

PROFILE_OPTIONS = {
    "by": Condition(str, "What to count; senses if left out", choices=tuple(GROUPINGS)),
    "reference": Condition(
        str, "A collection or corpus to compare with, which turns the profile into keyness", "NAME"
    ),
    "reference_metadata": Condition(
        str,
        "Compare with this part, of the reference or else the collection; repeatable",
        "FIELD=VALUE",
        repeatable=True,
    ),
    "rarer": Condition(bool, "List what is rarer here than in the reference"),
}
_WORDS_BEHIND = 5


@dataclass(frozen=True)
class Row:
    named: Named
    uses: int
    share: float  # of the profile's `tags`
    keyness: Keyness | None = None
    words: Sequence[tuple[str, int]] = ()  # the commonest lemmas, on the side where the row is commoner

    @property
    def key(self) -> str:
        return self.named.key

    @property
    def title(self) -> str:
        return self.named.title

    @property
    def sense(self) -> Sense | None:
        return self.named.sense

    def as_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {
            "key": self.key,
            "title": self.title,
            "uses": self.uses,
            "share": round(self.share, 6),
        }
        record |= self.named.as_json()
        if self.keyness:
            record |= {name: round(value, 3) for name, value in self.keyness._asdict().items()}
        if not self.sense:
            record["words"] = [{"lemma": lemma, "uses": uses} for lemma, uses in self.words]
        return record


@dataclass(frozen=True)
class Profile(Report[Row]):
    by: str
    tags: int  # that the query matches
    by_word_class: bool  # whether keyness compares each part of speech with itself
    here: Query
    there: Query | None

    columns = ("key", "title", "uses", "share")

    def lines(self, row: Row, side: Query | None = None) -> Query:
        return (side or self.here).narrowed(GROUPINGS[self.by], row.key)

    def records(self) -> list[dict[str, Any]]:
        return [
            row.as_json() | ({} if row.sense else {"words": ", ".join(f"{w} {n}" for w, n in row.words)})
            for row in self.items
        ]

    def chart(self) -> str:
        bars = [
            Bar(row.named.caption, row.keyness.log_likelihood if row.keyness else row.uses)
            for row in self.items
        ]
        kind = "Roget head" if self.by == "roget" else self.by.capitalize()
        return bar_chart(self.title, "Log-likelihood" if self.there else "Uses", kind, bars)


def get_profile(workspace: Workspace, query: Query, **options: Any) -> Profile:
    """Takes `PROFILE_OPTIONS`. The commonest come first or, with a reference, the most key.

    A word's profile also lists the senses that it never has here.
    """
    return answered(workspace, query, partial(_profile, **options))


def _profile(
    here: Search,
    by: str = "sense",
    reference: str | None = None,
    reference_metadata: Sequence[str] = (),
    rarer: bool = False,
    cursor: int | None = None,
    limit: int | None = PAGE_SIZE,
) -> Profile:
    grouping, there = here.grouping(by), None
    if reference or reference_metadata:
        here, there = find_sides(here, reference, reference_metadata, by)
    elif rarer:
        raise InputError("Rarer than where? Give a reference.", "reference")
    uses = _uses(here, grouping)
    totals, tags = uses.sum(axis=1), int(here.label_uses(None).sum())
    by_word_class = there is not None and (is_corpus(here) or is_corpus(there))
    unused: list[Named] = []
    scores: dict[int, Keyness] = {}
    title = describe(here.query)
    if there:
        scores = _compare(here, there, grouping, uses, by_word_class, rarer)
        order = sorted(scores, key=lambda key: (-scores[key].log_likelihood, grouping.keys[key]))
        title = f"{'Rarer' if rarer else 'Commoner'} in {title} than in {describe(there.query)}"
    else:
        senses = _senses_of_word(here) if by == "sense" else {}
        places = {key: place for place, key in enumerate(senses)}
        counts, keys = totals.tolist(), grouping.keys
        used = np.flatnonzero(totals).tolist()
        order = sorted(used, key=lambda key: (-counts[key], places.get(keys[key], len(places)), keys[key]))
        unused = [
            name_sense(senses[key])
            for key in sorted(places.keys() - {keys[k] for k in used}, key=places.__getitem__)
        ]
    # Past the keys that have uses come the word's other senses, numbered from -1 downwards.
    page, following = paged(np.array([*order, *range(-1, -1 - len(unused), -1)], int), cursor, limit)
    counted = [key for key in page if key > 0]
    behind = (
        {} if by == "sense" else dict(_words_behind(there if there and rarer else here, grouping, counted))
    )
    rows = [
        Row(named, int(totals[key]), totals[key] / (tags or 1), scores.get(key), behind.get(key, ()))
        for key, named in zip(
            counted, name_keys(here.connection, here.labels, grouping, counted), strict=True
        )
    ] + [Row(unused[-1 - key], 0, 0) for key in page if key < 0]
    title = f"{here.title}: {title}" if here.title else title
    total = len(order) + len(unused)
    return Profile(
        rows, following, total, title, by, tags, by_word_class, here.query, there.query if there else None
    )


def _uses(search: Search, grouping: Grouping) -> Array:
    """A row for each key, and a column for each part of speech."""
    pos = search.labels.columns["pos"]
    shape = len(grouping.keys), len(pos.names)
    uses = sum(
        sums(layer * shape[1] + pos.of_labels, search.label_uses(layer) * (layer > 0), shape[0] * shape[1])
        for layer in grouping.layers
    )
    return np.reshape(uses, shape)


def _compare(
    here: Search, there: Search, grouping: Grouping, uses: Array, by_word_class: bool, rarer: bool
) -> dict[int, Keyness]:
    pos, theirs = here.labels.columns["pos"], _uses(there, grouping)
    sizes, their_sizes = (sums(pos.of_labels, side.all_uses, len(pos.names)) for side in (here, there))
    is_listed = (theirs if rarer else uses).sum(axis=1) > 0
    if by_word_class and grouping.by == "sense":
        is_listed[grouping.layers[0][never_tagged(here if rarer else there)]] = False
    if not by_word_class:  # else it is needed: half of SemCor has only its verbs tagged
        uses, theirs, sizes, their_sizes = (
            a.sum(axis=-1, keepdims=True) for a in (uses, theirs, sizes, their_sizes)
        )

    def strata(counts: Sequence[int]) -> dict[str, int]:
        return {str(stratum): count for stratum, count in enumerate(counts) if count}

    ours, others = strata(sizes.tolist()), strata(their_sizes.tolist())

    @cache  # most keys share their counts with others
    def score(uses: tuple[int, ...], theirs: tuple[int, ...]) -> Keyness | None:
        result = keyness(strata(uses), ours, strata(theirs), others)
        return result if result and (result.log_ratio < 0 if rarer else result.log_ratio > 0) else None

    keys = np.flatnonzero(is_listed)
    results = map(score, map(tuple, uses[keys].tolist()), map(tuple, theirs[keys].tolist()))
    return {key: result for key, result in zip(keys.tolist(), results, strict=True) if result}


def _words_behind(
    search: Search, grouping: Grouping, keys: Sequence[int]
) -> Iterator[tuple[int, list[tuple[str, int]]]]:
    lemmas = search.labels.columns["lemma"]
    names = lemmas.names.all()
    pairs = [
        (layer.astype(int) * len(names) + lemmas.of_labels) * np.isin(layer, keys)
        for layer in grouping.layers
    ]
    distinct, of_labels = np.unique(joined(pairs), return_inverse=True)
    uses = sums(of_labels, joined([search.label_uses(each) for each in pairs]), len(distinct))
    for key in keys:
        own = slice(*distinct.searchsorted([key * len(names), (key + 1) * len(names)]))
        best = (-uses[own]).argsort(kind="stable")[:_WORDS_BEHIND]
        yield key, [(names[distinct[own][i] % len(names)], int(uses[own][i])) for i in best if uses[own][i]]


def _senses_of_word(search: Search) -> dict[str, Sense]:
    """In the wordnet's order, if the query names a word and no other meaning."""
    query = search.query
    word = query.word or query.lemma
    if not word or replace(query, word=None, lemma=None).names_meaning:
        return {}
    return {
        sense.id: sense
        for (lemma, pos), senses in find_senses(search.workspace, search.lexicon, word).items()
        if query.pos in (None, pos) and (not query.lemma or lemma == tidy(query.lemma))
        for sense in senses
    }
