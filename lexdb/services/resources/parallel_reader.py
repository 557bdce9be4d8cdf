"""Reading a word-aligned corpus that has an English side."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from sqlalchemy import Text, cast, func, select

from lexdb.db.bulk import batched
from lexdb.db.database import Database
from lexdb.db.tables.corpora import sentence_pairs, word_links
from lexdb.errors import NotReadyError
from lexdb.text.corpora import AlignedPair

_PAIRS_PER_QUERY = 2000


@dataclass(frozen=True)
class StoredParallelCorpus:
    database: Database
    resource_id: int
    name: str
    title: str
    language: str
    checksum: str
    size: int  # in pairs
    english_first: bool

    @property
    def fingerprint(self) -> str:
        # One file may be loaded with its languages either way round.
        return f"{self.checksum} {self.language} {self.english_first}"

    def pairs(self) -> Iterator[AlignedPair]:
        for positions in batched(range(self.size), _PAIRS_PER_QUERY):
            yield from self.at(positions).values()

    def at(self, positions: Collection[int]) -> dict[int, AlignedPair]:
        """The pairs at up to a few thousand positions, in reading order."""
        pair, link = sentence_pairs.c, word_links.c
        # One row a pair: a row for each link would take twice as long to fetch.
        numbers = cast(link.source_position, Text) + " " + cast(link.target_position, Text)
        links = select(func.aggregate_strings(numbers, " ")).where(link.pair_id == pair.id).scalar_subquery()
        query = (
            select(pair.position, pair.source, pair.target, links)
            .where(pair.resource_id == self.resource_id, pair.position.in_(positions))
            .order_by(pair.position)
        )
        with self.database.read() as connection:
            rows = connection.execute(query).all()
        if positions and not rows:
            raise NotReadyError(f"{self.title} was reloaded or removed while in use. Try again.")
        return {position: self._pair(*columns) for position, *columns in rows}

    def _pair(self, source: str, target: str, links: str | None) -> AlignedPair:
        numbers = list(map(int, (links or "").split()))
        left, right = numbers[::2], numbers[1::2]
        if not self.english_first:
            source, target, left, right = target, source, right, left
        return AlignedPair(source.split(" "), target.split(" "), sorted(zip(left, right, strict=True)))
