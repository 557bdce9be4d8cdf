"""Storing one batch of an upload."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from lexdb.db.bulk import batched, insert_rows
from lexdb.db.portable import now
from lexdb.db.tables.documents import documents, originals, origins
from lexdb.formats.documents.records import Rejected, part_name
from lexdb.services.documents.metadata import store_metadata
from lexdb.services.ingest.given import GivenMetadata
from lexdb.services.ingest.identity import Candidate


@dataclass(frozen=True, slots=True)
class Accepted:
    id: int
    name: str
    size: int
    renamed_from: str | None = None  # its own name, which another document has


class _Twin(NamedTuple):
    id: int
    name: str
    state: str
    file: str
    metadata: Mapping[str, Any]

    @property
    def is_untagged(self) -> bool:
        """Sending such a file again is a way to retry it."""
        return self.state in ("failed", "cancelled")


class Store:
    def __init__(self, given: GivenMetadata) -> None:
        self._given = given
        self._numbers: Counter[str] = Counter()  # how many numbered forms of a name have been tried

    def add(
        self, connection: Connection, collection_id: int, batch: Sequence[Candidate]
    ) -> list[Accepted | Rejected]:
        twins = _twins(connection, collection_id, batch)
        keys = [_checksum(each, twins) for each in batch]
        new: dict[str, Candidate] = {}
        for key, each in zip(keys, batch, strict=True):
            if key not in twins or twins[key].is_untagged:
                new.setdefault(key, each)
        kept = {key for key in new if key in twins and twins[key].name == new[key].source.name}
        wanted = {key: each.source.name for key, each in new.items() if key not in kept}
        names = {key: twins[key].name for key in kept} | free_names(
            connection, collection_id, wanted, self._numbers
        )
        ids = self._insert(
            connection, collection_id, {key: new[key] for key in new if key not in twins}, names
        )
        if retried := [{"twin": twins[key].id, "name": names[key]} for key in new if key in twins]:
            connection.execute(update(documents).where(documents.c.id == bindparam("twin")), retried)
            connection.execute(
                delete(origins).where(origins.c.document_id.in_([row["twin"] for row in retried]))
            )
        ids |= {key: twin.id for key, twin in twins.items()}
        rows = ((ids[key], each.file, each.source.text_column, None, None) for key, each in new.items())
        insert_rows(connection, origins, rows)
        self._describe_again(
            connection, [(twins[key], each) for key, each in zip(keys, batch, strict=True) if key in twins]
        )

        outcomes: list[Accepted | Rejected] = []
        for key, each in zip(keys, batch, strict=True):
            own, name = each.source.name, names[key] if key in names else twins[key].name
            if new.get(key) is each:
                outcomes.append(
                    Accepted(ids[key], name, len(each.source.content), None if name == own else own)
                )
            else:
                outcomes.append(
                    Rejected(own, f"The collection already has this content, as {name}.", ids[key])
                )
        return outcomes

    def _insert(
        self,
        connection: Connection,
        collection_id: int,
        new: Mapping[str, Candidate],
        names: Mapping[str, str],
    ) -> dict[str, int]:
        if not new:
            return {}
        statement = insert(documents).values(
            collection_id=collection_id, state="queued", created_at=now(connection)
        )
        rows = [
            {
                "checksum": key,
                "name": names[key],
                "size": len(each.source.content),
                "metadata": self._given.laid_over(each.source.metadata, each),
            }
            for key, each in new.items()
        ]
        added = connection.execute(statement.returning(documents.c.checksum, documents.c.id), rows)
        ids: dict[str, int] = dict(added.all())
        insert_rows(connection, originals, ((ids[key], each.source.content) for key, each in new.items()))
        return ids

    def _describe_again(self, connection: Connection, again: Sequence[tuple[_Twin, Candidate]]) -> None:
        """Metadata that was forgotten the first time can come with the same files."""
        changed = {
            twin.id: metadata
            for twin, each in again
            if (metadata := self._given.laid_over(twin.metadata, each)) != twin.metadata
        }
        self._given.redescribed += len(changed)
        store_metadata(connection, changed)


def free_names(
    connection: Connection, collection_id: int, wanted: Mapping[str, str], numbers: Counter[str]
) -> dict[str, str]:
    """Each name, or one such as `report (2).pdf` if it is taken. `numbers` counts the forms tried."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    trying = dict(wanted)
    while trying:
        inside = select(documents.c.name).where(documents.c.collection_id == collection_id)
        taken.update(connection.scalars(inside.where(documents.c.name.in_(trying.values()))))
        for key, name in list(trying.items()):
            if name in taken:
                numbers[wanted[key]] += 1
                trying[key] = part_name(wanted[key], str(numbers[wanted[key]] + 1))
            else:
                taken.add(name)
                names[key] = trying.pop(key)
    return names


def _twins(connection: Connection, collection_id: int, batch: Sequence[Candidate]) -> dict[str, _Twin]:
    query = (
        select(*documents.c["checksum", "id", "name", "state"], origins.c.file, documents.c.metadata)
        .outerjoin(origins)
        .where(documents.c.collection_id == collection_id)
    )
    keys = (key for each in batch for key in (each.checksum, *each.own_checksums))
    return {
        row.checksum: _Twin._make(row[1:])
        for some in batched(keys, 5000)
        for row in connection.execute(query.where(documents.c.checksum.in_(some)))
    }


def _checksum(candidate: Candidate, twins: Mapping[str, _Twin]) -> str:
    if not twins or not candidate.versions:
        return candidate.checksum
    own, twin = candidate.own_checksums, twins.get(candidate.checksum)
    is_coincidence = twin is not None and twin.file not in candidate.versions
    return next((key for key in own if key in twins), own[0] if is_coincidence else candidate.checksum)
