"""What stands near a search's hits more often than chance would have it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from lexdb.db.packed_words import Array
from lexdb.errors import InputError
from lexdb.formats.exports.charts import Bar, bar_chart
from lexdb.formats.exports.records import as_json_lines
from lexdb.services.paging import PAGE_SIZE
from lexdb.services.search.blocks import Block
from lexdb.services.search.groupings import Named, get_grouping, name_keys
from lexdb.services.search.matches import (
    COLLOCATE_KINDS,
    MAX_WINDOW,
    WINDOW,
    Search,
    answered,
    lemma_keys,
    require_meaning,
)
from lexdb.services.search.query import Condition, Query
from lexdb.services.search.reports import Report, paged
from lexdb.services.search.statistics import association
from lexdb.services.workspace import Workspace

MEASURES = {"log_dice": "logDice", "mi": "MI", "log_likelihood": "Log-likelihood", "count": "Count"}
COLLOCATE_OPTIONS = {
    "window": Condition(int, f"Words on each side; {WINDOW} if left out", "N", limits=(1, MAX_WINDOW)),
    "side": Condition(str, "Both if left out", choices=("both", "left", "right")),
    "by": Condition(str, "What to count; lemmas if left out", choices=COLLOCATE_KINDS),
    "order": Condition(str, "By logDice if left out", choices=tuple(MEASURES)),
    "min_count": Condition(int, "The lowest count; if left out, 3 for MI and else 1", "N", limits=(1, 10**9)),
    "versus": Condition(str, "Another sense, whose collocates are listed too", "KEY"),
}
_CHARTED = 20


class Collocate(NamedTuple):
    named: Named
    lines: int  # the hits that have it near
    uses: int  # in all the text searched
    log_dice: float
    mi: float
    log_likelihood: float
    other_lines: int | None  # of the sense that it is set beside

    def as_json(self) -> dict[str, Any]:
        scores = {name: round(getattr(self, name), 3) for name in ("log_dice", "mi", "log_likelihood")}
        record = {
            "lemma": self.named.key,
            "count": self.lines,
            **scores,
            "uses": self.uses,
        } | self.named.as_json()
        return record if self.other_lines is None else record | {"other_count": self.other_lines}


@dataclass(frozen=True)
class Collocates(Report[Collocate]):
    hits: int
    words: int
    gloss: str | None
    query: Query
    left: int  # the window, in words
    right: int
    by: str
    order: str
    versus: "Collocates | None" = None

    columns = ("lemma", "count", "log_dice", "mi", "log_likelihood", "uses")

    def lines(self, row: Collocate) -> Query:
        near = f"{self.left}L{self.right}R:{self.by}={row.named.key}"
        return replace(self.query, near=(*self.query.near, near))

    def chart(self) -> str:
        """The first rows by their measure; for two senses, each one's under its gloss."""
        sides = [self, self.versus] if self.versus else [self]
        measure = "lines" if self.order == "count" else self.order
        bars = [
            Bar(row.named.caption, getattr(row, measure), heading=side.caption if self.versus else "")
            for side in sides
            for row in side.items[: _CHARTED // len(sides)]
        ]
        titles = " and ".join(dict.fromkeys(side.title for side in sides)) if self.versus else self.caption
        where = "on each side" if self.left == self.right else "to the left" if self.left else "to the right"
        size = max(self.left, self.right)
        axis = f"{MEASURES[self.order]}, within {size} word{'s' * (size > 1)} {where}"
        return bar_chart(f"Collocates of {titles}", axis, "Collocate", bars)

    @property
    def summary(self) -> str:
        other = f", and {self.versus.hits:,} of the other sense," if self.versus else ""
        return f"{self.title}. Hits: {self.hits:,}{other} in {self.words:,} words"

    @property
    def caption(self) -> str:
        return f"{self.title}: {self.gloss}" if self.gloss else self.title

    def as_json(self) -> dict[str, Any]:
        other = (
            {"versus_hits": self.versus.hits, "versus_rows": self.versus.as_json()["rows"]}
            if self.versus
            else {}
        )
        return super().as_json() | other

    def records(self) -> list[dict[str, Any]]:
        if not self.versus:
            return super().records()
        sides = (self, self.versus)
        return [
            row.as_json() | {"of": side.query.sense_key or side.title} for side in sides for row in side.items
        ]

    def written(self, format: str) -> Iterable[str]:
        return as_json_lines(self.records()) if format == "jsonl" else super().written(format)


def get_collocates(workspace: Workspace, query: Query, **options: Any) -> Collocates:
    """Takes `COLLOCATE_OPTIONS`. The best come first."""
    require_meaning(query)
    return answered(workspace, query, partial(_collocates, **options))


def _collocates(
    search: Search,
    window: int = WINDOW,
    side: str = "both",
    by: str = "lemma",
    order: str = "log_dice",
    min_count: int | None = None,
    versus: str | None = None,
    cursor: int | None = None,
    limit: int | None = PAGE_SIZE,
) -> Collocates:
    for name, value in {"window": window, "side": side, "by": by, "order": order}.items():
        COLLOCATE_OPTIONS[name].check(name, value)
    left, right = window * (side != "right"), window * (side != "left")
    searches = [search]
    if versus:
        if search.pattern:
            raise InputError(
                "Only senses can be set side by side. Search for one, not for a pattern.", "versus"
            )
        searches.append(search.beside(replace(search.query.meaningless(), sense_key=versus, pos=None)))
    keys = _Keys(search, by)
    uses, words = (
        keys.uses(),
        sum(int(b.words[search.scope.keeps(b.document_ids)].sum()) for b in search.blocks),
    )
    counts = [keys.near(each, left, right) for each in searches]

    def report(search: Search, together: Array, other: Array | None) -> Collocates:
        hits = sum(len(found.starts) for found in search.found)
        listed = np.flatnonzero(together >= (min_count or (3 if order == "mi" else 1)))
        scores = association(together[listed], hits, uses[listed], words)
        strength = together[listed] if order == "count" else getattr(scores, order)
        spelling = np.array([keys.names[key] for key in listed.tolist()], object).argsort().argsort()
        page, following = paged(np.lexsort((spelling, -together[listed], -strength)), cursor, limit)
        rows = [
            Collocate(
                named,
                int(together[key]),
                int(uses[key]),
                float(scores.log_dice[i]),
                float(scores.mi[i]),
                float(scores.log_likelihood[i]),
                None if other is None else int(other[key]),
            )
            for i, key, named in zip(page, listed[page], keys.named(listed[page].tolist()), strict=True)
        ]
        gloss = next((meaning.gloss for meaning in search.meanings if meaning.gloss), None)
        counted = left, right, by, order
        return Collocates(
            rows, following, len(listed), search.title, hits, words, gloss, search.query, *counted
        )

    if not versus:
        return report(search, counts[0], None)
    first, second = report(search, *counts), report(searches[1], *counts[::-1])
    return replace(first, next=first.next or second.next, versus=second)


class _Keys:
    """What words are counted as. Each layer has a key for each label."""

    def __init__(self, search: Search, by: str) -> None:
        self._search = search
        self._grouping = (
            None
            if by == "lemma"
            else get_grouping(search.workspace, search.connection, search.labels, by, Query())
        )
        self._layers = self._grouping.layers if self._grouping else [search.label_lemmas()]
        self.names: Sequence[str] = self._grouping.keys if self._grouping else search.lemmas().all()

    def uses(self) -> Array:
        uses = np.zeros(len(self.names), int)
        for block in self._search.blocks:
            of_types = self._search.type_uses(block)
            for keys in self._of_types(block):
                np.add.at(uses, keys, of_types)
        return uses

    def near(self, search: Search, left: int, right: int) -> Array:
        """How many hits have each key near. A hit counts once, as it is one line."""
        counts = np.zeros(len(self.names), int)
        for found in search.found:
            types = found.block.tokens[found.around(left, right)]
            for layer in self._of_types(found.block):
                keys = np.sort(layer.take(types), axis=1)
                keys[:, 1:] *= keys[:, 1:] != keys[:, :-1]
                np.add.at(counts, keys.ravel(), 1)
        counts[0] = 0
        return counts

    def _of_types(self, block: Block) -> list[Array]:
        return [
            each.take(block.labels) if self._grouping else lemma_keys(block, each) for each in self._layers
        ]

    def named(self, keys: Sequence[int]) -> list[Named]:
        if self._grouping:
            return name_keys(self._search.connection, self._search.labels, self._grouping, keys)
        return [Named(self.names[key], self.names[key].replace("_", " "), None) for key in keys]
