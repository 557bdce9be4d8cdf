"""How often a search hits in each part of a collection, and which senses rise or fall along a field."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from lexdb.db.packed_words import Array
from lexdb.errors import InputError
from lexdb.formats.exports.charts import Bar, Point, Series, bar_chart, line_chart
from lexdb.services.paging import MAX_PAGE_SIZE, PAGE_SIZE
from lexdb.services.search.document_groups import BIN, Group, Groups, group_documents
from lexdb.services.search.groupings import GROUPINGS, Grouping, Named, name_keys
from lexdb.services.search.matches import Search, answered, require_meaning
from lexdb.services.search.numbers import sums, tallied
from lexdb.services.search.query import Condition, Query
from lexdb.services.search.reports import Report, paged, per_million
from lexdb.services.search.statistics import dispersion, poisson_interval, trend
from lexdb.services.workspace import Workspace

FREQUENCY_OPTIONS = {
    "by": Condition(str, "A field of the metadata, or collection; document if left out", "FIELD"),
    "bin": BIN,
    "split": Condition(str, "Also count each of the commonest of these", choices=tuple(GROUPINGS)),
}
TREND_OPTIONS = {
    "by": Condition(str, "A field of numbers or dates; year if left out", "FIELD"),
    "bin": BIN,
    "split": Condition(str, "What rises or falls; senses if left out", choices=tuple(GROUPINGS)),
    "falling": Condition(bool, "List what falls, instead of what rises"),
}
MOST_SERIES = 6
FEWEST_FOR_A_TREND = 5


@dataclass(frozen=True)
class Frequency:
    group: Group
    hits: int
    words: int
    low: float  # per million: the ends of the 95% interval
    high: float
    documents: int
    documents_with_hits: int
    dispersion: float | None
    split: Sequence[tuple[Named, int]]

    @property
    def per_million(self) -> float:
        return per_million(self.hits, self.words)

    def as_json(self) -> dict[str, Any]:
        record = {"value": self.group.value} | {name: getattr(self, name) for name in Frequencies.columns[1:]}
        if self.split:
            record["split"] = [
                {
                    "key": named.key,
                    "title": named.title,
                    "hits": hits,
                    "per_million": per_million(hits, self.words),
                }
                for named, hits in self.split
            ]
        return record


@dataclass(frozen=True)
class Frequencies(Report[Frequency]):
    by: str
    hits: int
    words: int
    per_million: float
    dispersion: float | None  # over all the documents
    series: Sequence[Named]

    columns = (
        "value",
        "hits",
        "words",
        "per_million",
        "low",
        "high",
        "documents",
        "documents_with_hits",
        "dispersion",
    )

    @property
    def summary(self) -> str:
        spread = "" if self.dispersion is None else f". DP: {self.dispersion:.2f}"
        rate = f"{self.per_million:,.1f} per million"
        return f"{self.title}. Hits: {self.hits:,} in {self.words:,} words, {rate}{spread}"

    def records(self) -> list[dict[str, Any]]:
        records = [row.as_json() for row in self.items]
        for record in records:
            for each in record.pop("split", ()):
                record |= {f"{each['key']} {name}": each[name] for name in ("hits", "per_million")}
        return records

    def chart(self) -> str:
        """A line for numbers and dates, and else a bar for each value."""
        axis = "Hits per million words"
        placed = [(row.group.position, row) for row in self.items if row.group.position is not None]
        if len(placed) < 2:
            bars = [Bar(row.group.title, row.per_million, row.low, row.high) for row in self.items]
            return bar_chart(self.title, f"{axis}, with 95% intervals", self.by, bars)
        if not self.series:
            points = [Point(x, row.per_million, row.low, row.high) for x, row in placed]
            return line_chart(self.title, self.by, f"{axis}, with 95% intervals", [Series("", points)])
        lines = [
            Series(named.caption, [Point(x, per_million(row.split[i][1], row.words)) for x, row in placed])
            for i, named in enumerate(self.series)
        ]
        return line_chart(self.title, self.by, axis, lines)


class Trend(NamedTuple):
    named: Named
    hits: int
    slope: float  # in hits per million words, for each unit of the field or each year
    z: float
    points: Sequence[Point]

    def as_json(self) -> dict[str, Any]:
        return self.named.as_json() | {
            "hits": self.hits,
            "slope": float(f"{self.slope:.6g}"),
            "z": round(self.z, 3),
        }


@dataclass(frozen=True)
class Trends(Report[Trend]):
    by: str
    split: str
    periods: int
    query: Query  # kept to the documents that have a place on the axis

    columns = ("key", "title")

    def chart(self) -> str:
        lines = [Series(row.named.caption, row.points) for row in self.items[:MOST_SERIES]]
        return line_chart(self.title, self.by, "Hits per million words", lines)


def get_frequencies(workspace: Workspace, query: Query, **options: Any) -> Frequencies:
    """Takes `FREQUENCY_OPTIONS`. Groups with no hit are listed too."""
    require_meaning(query)
    return answered(workspace, query, partial(_frequencies, **options))


def get_trends(workspace: Workspace, query: Query, **options: Any) -> Trends:
    """Takes `TREND_OPTIONS`. The steadiest rise or fall comes first."""
    return answered(workspace, query, partial(_trends, **options))


def _frequencies(
    search: Search,
    by: str = "document",
    bin: str | None = None,
    split: str | None = None,
    cursor: int | None = None,
    limit: int | None = MAX_PAGE_SIZE,
) -> Frequencies:
    ids, hits, words = search.counts()
    groups = group_documents(search, ids, by, bin)
    of, size = groups.of_documents, len(groups.listed)
    page, following = paged(np.arange(size), cursor, limit)
    its_hits, its_words, members, holders = (
        sums(of, each, size)[page] for each in (hits, words, hits >= 0, hits > 0)
    )
    spread, (lows, highs) = dispersion(hits, words, of, size)[page], poisson_interval(its_hits)
    series: list[Named] = []
    table = np.zeros((0, size), int)
    if split:
        grouping = search.grouping(split)
        cells = _cells(search, grouping, ids, groups)
        totals = sums(cells.keys, cells.hits, len(grouping.keys))
        chosen = [key for key in (-totals).argsort(kind="stable")[:MOST_SERIES].tolist() if totals[key]]
        series, table = (
            name_keys(search.connection, search.labels, grouping, chosen),
            cells.table(chosen, size),
        )
    rows = [
        Frequency(
            groups.listed[index],
            int(its_hits[i]),
            int(its_words[i]),
            low=per_million(float(lows[i]), int(its_words[i])),
            high=per_million(float(highs[i]), int(its_words[i])),
            documents=int(members[i]),
            documents_with_hits=int(holders[i]),
            dispersion=_rounded(spread[i]) if members[i] > 1 else None,
            split=list(zip(series, table[:, index].tolist(), strict=True)),
        )
        for i, index in enumerate(page)
    ]
    whole = int(hits.sum()), int(words.sum())
    overall = _rounded(dispersion(hits, words, of * 0, 1)[0]) if len(ids) > 1 else None
    return Frequencies(
        rows, following, size, search.title, groups.name, *whole, per_million(*whole), overall, series
    )


def _trends(
    search: Search,
    by: str = "year",
    bin: str | None = None,
    split: str = "sense",
    falling: bool = False,
    cursor: int | None = None,
    limit: int | None = PAGE_SIZE,
) -> Trends:
    ids, _, words = search.counts()
    groups = group_documents(search, ids, by, bin)
    sizes = sums(groups.of_documents, words, len(groups.listed))
    # Groups with a position come first.
    places = np.array([group.position for group in groups.listed if group.position is not None], float)
    is_used = sizes[: len(places)] > 0
    if len(set(places[is_used])) < 2:
        raise InputError(f"A trend needs two or more numbers or dates, which {by!r:.60} lacks here.", "by")
    grouping = search.grouping(split)
    cells = _cells(search, grouping, ids, groups)
    cells = _Cells(*(column[cells.groups < len(places)] for column in cells))
    count = len(grouping.keys)
    hits, (slopes, scores) = (
        sums(cells.keys, cells.hits, count),
        trend(*cells, places, sizes[: len(places)], count),
    )
    strengths = -scores if falling else scores
    listed = np.flatnonzero((hits >= FEWEST_FOR_A_TREND) & (strengths > 1e-9))
    page, following = paged(listed[(-strengths[listed]).argsort(kind="stable")], cursor, limit)
    charted = cells.table(page[:MOST_SERIES], len(places))
    points = [
        [
            Point(x, per_million(n, size))
            for x, n, size in zip(places.tolist(), its, sizes.tolist(), strict=False)
            if size
        ]
        for its in charted.tolist()
    ]
    rows = [
        Trend(
            named, int(hits[key]), 1e6 * slopes[key], float(scores[key]), points[i] if i < len(points) else ()
        )
        for i, (key, named) in enumerate(
            zip(page, name_keys(search.connection, search.labels, grouping, page), strict=True)
        )
    ]
    query = search.query
    if groups.listed[len(places) :]:
        query = groups.placed(query)
    title = (
        f"{search.title or 'What'}{': what' if search.title else ''} {'falls' if falling else 'rises'} most"
    )
    return Trends(rows, following, len(listed), title, groups.name, split, int(is_used.sum()), query)


class _Cells(NamedTuple):
    """The hits of each key in each group, where it has any."""

    keys: Array
    groups: Array
    hits: Array

    def table(self, keys: Sequence[int], size: int) -> Array:
        rows = [sums(self.groups[self.keys == key], self.hits[self.keys == key], size) for key in keys]
        return np.reshape(rows, (len(keys), size)).astype(int)


def _cells(search: Search, grouping: Grouping, ids: Array, groups: Groups) -> _Cells:
    size = max(len(groups.listed), 1)

    def of_blocks() -> Iterator[Array]:
        for layer in grouping.layers:
            for block, positions in search.keyed(layer):
                its_groups = groups.of_documents[ids.searchsorted(block.document_ids).clip(max=len(ids) - 1)]
                of_hits = np.repeat(its_groups, np.diff(positions.searchsorted(block.bounds)))
                yield layer.take(block.labels_at(positions)).astype(int) * size + of_hits

    cells, hits = tallied(of_blocks())
    return _Cells(cells // size, cells % size, hits)


def _rounded(share: float) -> float | None:
    return None if np.isnan(share) else round(float(share), 4)
