"""Roget's Thesaurus and its links to one wordnet, read from the database."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Select, select

from lexdb.db.bulk import batched
from lexdb.db.database import Database
from lexdb.db.tables.thesaurus import roget_heads, roget_links, roget_words
from lexdb.text.thesaurus import HeadLink, RogetWord
from lexdb.types import POS_NAMES

_head, _link, _word = roget_heads.c, roget_links.c, roget_words.c


@dataclass(frozen=True)
class StoredThesaurus:
    """Implements `text.thesaurus.Thesaurus`."""

    database: Database
    resource_id: int
    checksum: str
    wordnet_id: int

    def titles(self) -> Mapping[str, str]:
        query = select(_head.number, _head.title).where(_head.resource_id == self.resource_id)
        with self.database.read() as connection:
            return {head.number: head.title for head in connection.execute(query.order_by(_head.id))}

    def words(self) -> Sequence[RogetWord]:
        query = (
            select(_head.number, _word.paragraph, _word.word_group, _word.lemma, _word.pos)
            .join_from(roget_words, roget_heads)
            .where(_head.resource_id == self.resource_id, _word.pos.in_(POS_NAMES))
            .order_by(*roget_words.primary_key)
        )
        with self.database.read() as connection:
            return list(map(RogetWord._make, connection.execute(query).all()))

    def heads_of(self, synsets: Collection[str]) -> Mapping[str, Sequence[HeadLink]]:
        query = (
            select(_link.synset, _head.number, _head.title, _link.score)
            .join_from(roget_links, roget_heads)
            .where(_link.wordnet_id == self.wordnet_id)
            .order_by(_link.score.desc(), _head.id)
        )
        links = defaultdict(list)
        with self.database.read() as connection:
            for batch in batched(set(synsets), 500):
                for synset, *link in connection.execute(query.where(_link.synset.in_(batch))).all():
                    links[synset].append(HeadLink(*link))
        return dict(links)

    def synsets_under(self, number: str) -> Mapping[str, float]:
        """The synsets linked to a head, with their scores, best first."""
        query = self.select_synsets(number).add_columns(_link.score)
        with self.database.read() as connection:
            rows = connection.execute(query.order_by(_link.score.desc(), _link.synset))
            return {row.synset: row.score for row in rows}

    def select_synsets(self, number: str) -> Select[str]:
        """The synsets linked to a head, as a subquery."""
        head = select(_head.id).where(_head.resource_id == self.resource_id, _head.number == number)
        return select(_link.synset).where(
            _link.head_id == head.scalar_subquery(), _link.wordnet_id == self.wordnet_id
        )
